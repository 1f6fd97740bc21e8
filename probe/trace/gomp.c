/* Records OpenMP under gcc's libgomp, which has no OMPT, by wrapping the calls that gcc emits. */
#include "openmp.h"

#include <string.h>

typedef void (*body)(void *);
typedef void (*copier)(void *, void *);

static __thread uint64_t team_key;

/* LLVM's runtime has these functions too, and reports through OMPT. It finds the user's line by
 * the return address, so ours must reach it by tail calls. Of privately loaded runtimes there may
 * be several, and a body that we call could not be told which is its own. */
static bool is_wrapped(void) {
  static int answer;
  if (UNLIKELY(!LOAD(answer))) {
    STORE(answer,
          find_global("GOMP_barrier", NULL) && !find_global("__kmpc_fork_call", NULL) ? 1 : -1);
  }
  return LOAD(answer) > 0 && is_recording();
}

EXPORT void GOMP_barrier(void);
int omp_get_thread_num(void), omp_get_cancellation(void);

static void end_barrier(uintptr_t place) {
  uint64_t end = now();
  if (team_key) note_sync(end, SYNC_BARRIER, team_key);
  leave(place, end);
}

struct team {
  void *first_word; /* libgomp finds a region's reductions here. */
  body function;
  void *data;
  uintptr_t site;
  uint64_t key;
};

/* The barrier that ends a region is out of our sight, so the team meets at one of ours just before.
 * Threads of a cancelled region would never come. */
static void run_share(void *data) {
  const struct team team = *(struct team *)data;
  uint64_t outer = team_key, start = now();
  team_key = team.key;
  enter((struct callee){ROLE_OMP_PARALLEL, "omp parallel", 0, team.site}, HERE, start);
  if (NEXT(omp_get_thread_num)() != 0) mark_worker();
  note_sync(start, SYNC_TEAM, team.key);
  team.function(team.data);
  if (!NEXT(omp_get_cancellation)()) {
    enter((struct callee){ROLE_OMP_BARRIER, "omp implicit barrier", 0, team.site}, HERE - 1, now());
    NEXT(GOMP_barrier)();
    end_barrier(HERE - 1);
  }
  leave(HERE, now());
  team_key = outer;
}

static struct team fork_team(body function, void *data, uintptr_t site) {
  struct team team = {NULL, function, data, site, openmp_new_key()};
  note_sync(now(), SYNC_FORK, team.key);
  return team;
}

#define LIST(...) __VA_ARGS__
#define PARALLEL(name, parameters, arguments)                                               \
  EXPORT void name(body function, void *data, LIST parameters);                             \
  static __attribute__((noinline)) void record_##name(                                      \
      __typeof__(&name) next, uintptr_t site, body function, void *data, LIST parameters) { \
    struct team team = fork_team(function, data, site);                                     \
    next(run_share, &team, LIST arguments);                                                 \
  }                                                                                         \
  void name(body function, void *data, LIST parameters) {                                   \
    if (is_wrapped()) {                                                                     \
      record_##name(NEXT(name), CALLER, function, data, LIST arguments);                    \
    } else {                                                                                \
      NEXT(name)(function, data, LIST arguments);                                           \
    }                                                                                       \
  }
#define CHUNKED_LOOP(name)                                                                        \
  PARALLEL(name, (unsigned threads, long start, long end, long step, long chunk, unsigned flags), \
           (threads, start, end, step, chunk, flags))
#define RUNTIME_LOOP(name)                                                            \
  PARALLEL(name, (unsigned threads, long start, long end, long step, unsigned flags), \
           (threads, start, end, step, flags))
PARALLEL(GOMP_parallel, (unsigned threads, unsigned flags), (threads, flags))
PARALLEL(GOMP_parallel_sections, (unsigned threads, unsigned count, unsigned flags),
         (threads, count, flags))
CHUNKED_LOOP(GOMP_parallel_loop_static)
CHUNKED_LOOP(GOMP_parallel_loop_dynamic)
CHUNKED_LOOP(GOMP_parallel_loop_guided)
CHUNKED_LOOP(GOMP_parallel_loop_nonmonotonic_dynamic)
CHUNKED_LOOP(GOMP_parallel_loop_nonmonotonic_guided)
RUNTIME_LOOP(GOMP_parallel_loop_runtime)
RUNTIME_LOOP(GOMP_parallel_loop_nonmonotonic_runtime)
RUNTIME_LOOP(GOMP_parallel_loop_maybe_nonmonotonic_runtime)

EXPORT unsigned GOMP_parallel_reductions(body, void *, unsigned, unsigned);
unsigned GOMP_parallel_reductions(body function, void *data, unsigned threads, unsigned flags) {
  if (!is_wrapped()) {
    return NEXT(GOMP_parallel_reductions)(function, data, threads, flags);
  }
  struct team team = fork_team(function, data, CALLER);
  team.first_word = *(void **)data;
  return NEXT(GOMP_parallel_reductions)(run_share, &team, threads, flags);
}

#define BARRIER(name, shown)                                                 \
  EXPORT void name(void);                                                    \
  void name(void) {                                                          \
    if (!is_wrapped()) {                                                     \
      NEXT(name)();                                                          \
      return;                                                                \
    }                                                                        \
    enter((struct callee){ROLE_OMP_BARRIER, shown, 0, CALLER}, HERE, now()); \
    NEXT(name)();                                                            \
    end_barrier(HERE);                                                       \
  }
BARRIER(GOMP_barrier, "omp barrier")
BARRIER(GOMP_loop_end, "omp implicit barrier")
BARRIER(GOMP_sections_end, "omp implicit barrier")

#define TASK_WAIT(name, shown)                                                 \
  EXPORT void name(void);                                                      \
  void name(void) {                                                            \
    if (!is_wrapped()) {                                                       \
      NEXT(name)();                                                            \
      return;                                                                  \
    }                                                                          \
    enter((struct callee){ROLE_OMP_TASK_WAIT, shown, 0, CALLER}, HERE, now()); \
    NEXT(name)();                                                              \
    leave(HERE, now());                                                        \
  }
TASK_WAIT(GOMP_taskwait, "omp taskwait")
TASK_WAIT(GOMP_taskgroup_end, "omp taskgroup")

/* libgomp copies a task's data to wherever the task will run. Ours goes in front of the user's. */
struct task {
  long loop[3]; /* A taskloop's bounds and reductions, which libgomp expects at the start. */
  body function;
  copier copy;
  void *data;
  long offset, size;
  uintptr_t site;
  uint64_t key;
  bool is_loop;
};

static void copy_task(void *target, void *source) {
  const struct task *task = source;
  memcpy(target, task, sizeof *task);
  if (task->copy) {
    task->copy((char *)target + task->offset, task->data);
  } else if (task->size) {
    memcpy((char *)target + task->offset, task->data, (size_t)task->size);
  }
}

static void run_task(void *data) {
  const struct task *task = data;
  if (task->is_loop) memcpy((char *)data + task->offset, task->loop, 2 * sizeof *task->loop);
  openmp_begin_task(task->key, task->site, HERE, now());
  task->function((char *)data + task->offset);
  leave(HERE, now());
}

static struct task wrap_task(body function, void *data, copier copy, long size, long *alignment,
                             uintptr_t site) {
  if (*alignment < (long)__alignof__(struct task)) *alignment = __alignof__(struct task);
  long offset = ((long)sizeof(struct task) + *alignment - 1) & -*alignment;
  return (struct task){{0}, function, copy, data, offset, size, site, openmp_create_task(), false};
}

#define TASK_PARAMETERS body function, void *data, copier copy, long size, long alignment
EXPORT void GOMP_task(TASK_PARAMETERS, bool, unsigned, void **, int, void *);

static __attribute__((noinline)) void record_task(__typeof__(&GOMP_task) next, uintptr_t site,
                                                  TASK_PARAMETERS, bool defers, unsigned flags,
                                                  void **depend, int priority) {
  struct task task = wrap_task(function, data, copy, size, &alignment, site);
  next(run_task, &task, copy_task, task.offset + size, alignment, defers, flags, depend, priority,
       NULL);
}

void GOMP_task(TASK_PARAMETERS, bool defers, unsigned flags, void **depend, int priority,
               void *detach) {
  enum { IS_DETACHED = 1 << 13 }; /* libgomp writes such a task's handle into the user's data. */
  if (is_wrapped() && !(flags & IS_DETACHED)) {
    record_task(NEXT(GOMP_task), CALLER, function, data, copy, size, alignment, defers, flags,
                depend, priority);
  } else {
    NEXT(GOMP_task)(function, data, copy, size, alignment, defers, flags, depend, priority, detach);
  }
}

#define TASK_LOOP(name)                                                                            \
  EXPORT void name(TASK_PARAMETERS, unsigned, unsigned long, int, long, long, long);               \
  void name(TASK_PARAMETERS, unsigned flags, unsigned long tasks, int priority, long start,        \
            long end, long step) {                                                                 \
    if (!is_wrapped()) {                                                                           \
      NEXT(name)(function, data, copy, size, alignment, flags, tasks, priority, start, end, step); \
      return;                                                                                      \
    }                                                                                              \
    struct task task = wrap_task(function, data, copy, size, &alignment, CALLER);                  \
    task.is_loop = true;                                                                           \
    memcpy(task.loop, data, (size_t)size < sizeof task.loop ? (size_t)size : sizeof task.loop);    \
    enter((struct callee){ROLE_OMP_TASK_WAIT, "omp taskloop", 0, CALLER}, HERE, now());            \
    NEXT(name)(run_task, &task, copy_task, (task.offset + size + alignment - 1) & -alignment,      \
               alignment, flags, tasks, priority, start, end, step);                               \
    leave(HERE, now());                                                                            \
  }
TASK_LOOP(GOMP_taskloop)
TASK_LOOP(GOMP_taskloop_ull)

#define LOCK(set, unset, shown, parameter, argument, lock)                        \
  EXPORT void set(parameter), unset(parameter);                                   \
  void set(parameter) {                                                           \
    if (!is_wrapped()) {                                                          \
      NEXT(set)(argument);                                                        \
      return;                                                                     \
    }                                                                             \
    uint64_t start = openmp_await(lock);                                          \
    NEXT(set)(argument);                                                          \
    openmp_acquire(shown, lock, CALLER, start);                                   \
  }                                                                               \
  void unset(parameter) {                                                         \
    if (is_wrapped()) note_if_awaited("omp release", lock, SYNC_RELEASE, CALLER); \
    NEXT(unset)(argument);                                                        \
  }
static char unnamed;
LOCK(GOMP_critical_start, GOMP_critical_end, "omp critical", void, , &unnamed)
LOCK(GOMP_critical_name_start, GOMP_critical_name_end, "omp critical", void *lock, lock, lock)
LOCK(omp_set_lock, omp_unset_lock, "omp lock", void *lock, lock, lock)
LOCK(omp_set_lock_, omp_unset_lock_, "omp lock", void *lock, lock, lock)
LOCK(omp_set_nest_lock, omp_unset_nest_lock, "omp lock", void *lock, lock, lock)
LOCK(omp_set_nest_lock_, omp_unset_nest_lock_, "omp lock", void *lock, lock, lock)
