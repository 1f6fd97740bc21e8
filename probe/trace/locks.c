/* Records waits for locks, conditions, semaphores and barriers. Getting a lock that is free is no
 * wait, and leaves nothing. */
#include "probe.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>

/* Older versions of the condition functions have another layout, and dlsym may prefer them. */
#define CONDITION(name) NEXT_VERSION(name, "GLIBC_2.3.2")

/* Locks can share a count, which costs no more than a needless note. */
static struct {
  int count;
} __attribute__((aligned(64))) waiters[4096];

static int *waiters_of(const void *lock) {
  return &waiters[(mix(0, (uintptr_t)lock) >> 32) % COUNT(waiters)].count;
}

void add_waiter(const void *lock, int change) { ADD(*waiters_of(lock), change); }

/* The call takes no time, as it is written before it is made. It is there for its site. */
void note_if_awaited(const char *name, const void *lock, enum sync sync, uintptr_t site) {
  if (LOAD(*waiters_of(lock)) <= 0 || !is_recording()) return;
  uint64_t time = now();
  enter((struct callee){ROLE_THREAD, name, 0, site}, HERE, time);
  if (is_in_traced_call()) note_sync(time, sync, (uintptr_t)lock);
  leave(HERE, time);
}

/* Returns what the call returns, which is 0 if the wait was rewarded. */
#define WAIT(role, name, site, lock, sync, call)                               \
  do {                                                                         \
    add_waiter(lock, 1);                                                       \
    enter((struct callee){role, #name, 0, site}, HERE, now());                 \
    int result = call;                                                         \
    uint64_t end = now();                                                      \
    add_waiter(lock, -1);                                                      \
    if (!result && is_in_traced_call()) note_sync(end, sync, (uintptr_t)lock); \
    leave(HERE, end);                                                          \
    return result;                                                             \
  } while (0)

#define LOCK(name, try, parameters, arguments)                             \
  EXPORT int name parameters {                                             \
    uintptr_t site = take_site(CALLER);                                    \
    if (!is_recording()) return NEXT(name) arguments;                      \
    int tried = NEXT(try)(lock);                                           \
    if (tried == 0 || tried == EOWNERDEAD) return tried;                   \
    WAIT(ROLE_LOCK, name, site, lock, SYNC_ACQUIRE, NEXT(name) arguments); \
  }
LOCK(pthread_mutex_timedlock, pthread_mutex_trylock,
     (pthread_mutex_t * lock, const struct timespec *limit), (lock, limit))
LOCK(pthread_rwlock_rdlock, pthread_rwlock_tryrdlock, (pthread_rwlock_t * lock), (lock))
LOCK(pthread_rwlock_wrlock, pthread_rwlock_trywrlock, (pthread_rwlock_t * lock), (lock))

static struct {
  __typeof__(&pthread_mutex_lock) lock, try, unlock;
  __typeof__(&sem_post) post; /* A signal handler may post, and can't look a function up. */
} next;

/* Looking up can allocate, and an allocator can lock. There is only one thread by then, at the
 * latest in our constructor, so such a lock isn't needed. */
static bool is_ready(void) {
  static bool is_looking;
  if (UNLIKELY(!next.post) && !is_looking) {
    is_looking = true;
    next.lock = NEXT(pthread_mutex_lock);
    next.try = NEXT(pthread_mutex_trylock);
    next.unlock = NEXT(pthread_mutex_unlock);
    next.post = NEXT(sem_post);
  }
  return next.post;
}

__attribute__((constructor)) static void get_ready(void) { is_ready(); }

static __attribute__((noinline)) int wait_for_mutex(pthread_mutex_t *lock, uintptr_t site) {
  if (!is_recording()) return next.lock(lock);
  WAIT(ROLE_LOCK, pthread_mutex_lock, site, lock, SYNC_ACQUIRE, next.lock(lock));
}

EXPORT int pthread_mutex_lock(pthread_mutex_t *lock) {
  if (!is_ready()) return 0;
  int tried = next.try(lock);
  return tried == 0 || tried == EOWNERDEAD ? tried : wait_for_mutex(lock, take_site(CALLER));
}

EXPORT int pthread_mutex_unlock(pthread_mutex_t *lock) {
  if (!is_ready()) return 0;
  if (UNLIKELY(LOAD(*waiters_of(lock)))) note_if_awaited(__func__, lock, SYNC_RELEASE, CALLER);
  return next.unlock(lock);
}

EXPORT int pthread_rwlock_unlock(pthread_rwlock_t *lock) {
  note_if_awaited(__func__, lock, SYNC_RELEASE, CALLER);
  return NEXT(pthread_rwlock_unlock)(lock);
}

#define CONDITION_WAIT(name, parameters, arguments)                                    \
  EXPORT int name parameters {                                                         \
    uintptr_t site = take_site(CALLER);                                                \
    if (!is_recording()) return CONDITION(name) arguments;                             \
    note_if_awaited("pthread_mutex_unlock", lock, SYNC_RELEASE, site);                 \
    WAIT(ROLE_CONDITION, name, site, condition, SYNC_WAKE, CONDITION(name) arguments); \
  }
CONDITION_WAIT(pthread_cond_wait, (pthread_cond_t * condition, pthread_mutex_t *lock),
               (condition, lock))
CONDITION_WAIT(pthread_cond_timedwait,
               (pthread_cond_t * condition, pthread_mutex_t *lock, const struct timespec *limit),
               (condition, lock, limit))

#if __GLIBC_PREREQ(2, 30)
CONDITION_WAIT(pthread_cond_clockwait,
               (pthread_cond_t * condition, pthread_mutex_t *lock, clockid_t clock,
                const struct timespec *limit),
               (condition, lock, clock, limit))
LOCK(pthread_mutex_clocklock, pthread_mutex_trylock,
     (pthread_mutex_t * lock, clockid_t clock, const struct timespec *limit), (lock, clock, limit))
#endif

EXPORT int pthread_cond_signal(pthread_cond_t *condition) {
  note_if_awaited(__func__, condition, SYNC_SIGNAL, take_site(CALLER));
  return CONDITION(pthread_cond_signal)(condition);
}

EXPORT int pthread_cond_broadcast(pthread_cond_t *condition) {
  note_if_awaited(__func__, condition, SYNC_SIGNAL, take_site(CALLER));
  return CONDITION(pthread_cond_broadcast)(condition);
}

EXPORT int sem_wait(sem_t *semaphore) {
  if (!is_recording()) return NEXT(sem_wait)(semaphore);
  pthread_testcancel(); /* sem_wait is a cancellation point even when it needn't wait. */
  int error = errno;
  if (sem_trywait(semaphore) == 0) return 0;
  errno = error;
  WAIT(ROLE_CONDITION, sem_wait, CALLER, semaphore, SYNC_WAKE, NEXT(sem_wait)(semaphore));
}

EXPORT int sem_post(sem_t *semaphore) {
  note_if_awaited(__func__, semaphore, SYNC_SIGNAL, CALLER);
  is_ready();
  return next.post(semaphore);
}

EXPORT int pthread_barrier_wait(pthread_barrier_t *barrier) {
  if (!is_recording()) return NEXT(pthread_barrier_wait)(barrier);
  enter((struct callee){ROLE_THREAD_BARRIER, "pthread_barrier_wait", 0, CALLER}, HERE, now());
  int result = NEXT(pthread_barrier_wait)(barrier);
  uint64_t end = now();
  note_sync(end, SYNC_BARRIER, (uintptr_t)barrier);
  leave(HERE, end);
  return result;
}
