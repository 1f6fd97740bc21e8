/* Records the creation of threads, and the waits for their ends. */
#include "probe.h"

#include <pthread.h>
#include <stdlib.h>

struct start {
  void *(*routine)(void *);
  void *argument;
  unsigned number; /* 0 for a thread that isn't recorded, such as one of MPI's own. */
};

static void *run_thread(void *data) {
  struct start start = *(struct start *)data;
  if (start.number) {
    begin_thread(start.number);
  } else {
    local.is_ignored = true;
  }
  free(data);
  return start.routine(start.argument);
}

EXPORT int pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*routine)(void *), void *argument) {
  uintptr_t site = take_site(CALLER);
  struct start *start = process_records() ? malloc(sizeof *start) : NULL;
  if (!start) return NEXT(pthread_create)(thread, attributes, routine, argument);
  bool records = is_recording();
  uint64_t time = now();
  if (records) enter((struct callee){ROLE_THREAD, "pthread_create", 0, site}, HERE, time);
  unsigned number = records ? ADD(process.threads, 1) : 0;
  *start = (struct start){routine, argument, number};
  int error = NEXT(pthread_create)(thread, attributes, run_thread, start);
  if (error) free(start);
  /* A detached thread may have freed *thread by now, so the number stands for it. */
  if (records && !error && is_in_traced_call()) note_sync(time, SYNC_CREATE, number);
  if (records) leave(HERE, now());
  return error;
}

#define JOIN(name, parameters, arguments)                                  \
  EXPORT int name parameters {                                             \
    uintptr_t site = take_site(CALLER);                                    \
    if (!is_recording()) return NEXT(name) arguments;                      \
    enter((struct callee){ROLE_THREAD_JOIN, #name, 0, site}, HERE, now()); \
    int error = NEXT(name) arguments;                                      \
    uint64_t end = now();                                                  \
    if (!error && is_in_traced_call()) note_sync(end, SYNC_JOIN, thread);  \
    leave(HERE, end);                                                      \
    return error;                                                          \
  }
JOIN(pthread_join, (pthread_t thread, void **result), (thread, result))
JOIN(pthread_timedjoin_np, (pthread_t thread, void **result, const struct timespec *limit),
     (thread, result, limit))

/* The C++ libraries make these calls for the user, whose line is the one to show. */
#define FOR_THE_USER(name)                                  \
  EXPORT void name(void *first, void *second, void *third); \
  void name(void *first, void *second, void *third) {       \
    __typeof__(&name) next = NEXT(name);                    \
    local.site = CALLER;                                    \
    next(first, second, third);                             \
    local.site = 0;                                         \
  }
FOR_THE_USER(_ZNSt6thread15_M_start_threadESt10unique_ptrINS_6_StateESt14default_deleteIS1_EEPFvvE)
FOR_THE_USER(_ZNSt6thread4joinEv)
FOR_THE_USER(_ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE)
FOR_THE_USER(_ZNSt18condition_variable10notify_oneEv)
FOR_THE_USER(_ZNSt18condition_variable10notify_allEv)
FOR_THE_USER(_ZNSt3__16thread4joinEv)
FOR_THE_USER(_ZNSt3__15mutex4lockEv)
FOR_THE_USER(_ZNSt3__118condition_variable4waitERNS_11unique_lockINS_5mutexEEE)
