#include "openmp.h"

enum { MOST_NOTED_TASKS = 20000, LEAST_WAIT_NANOS = 1000 };

uint64_t openmp_new_key(void) {
  static uint64_t last;
  return ADD(last, 1);
}

uint64_t openmp_create_task(void) {
  static __thread unsigned noted;
  if (process.throttles && noted >= MOST_NOTED_TASKS) return 0;
  noted++;
  uint64_t key = openmp_new_key();
  note_sync(now(), SYNC_TASK_CREATE, key);
  return key;
}

void openmp_begin_task(uint64_t key, uintptr_t site, uintptr_t place, uint64_t time) {
  enter((struct callee){ROLE_OMP_TASK, "omp task", 0, site}, place, time);
  if (key && is_in_traced_call()) note_sync(time, SYNC_TASK_BEGIN, key);
}

uint64_t openmp_await(const void *lock) {
  add_waiter(lock, 1);
  return now();
}

void openmp_acquire(const char *name, const void *lock, uintptr_t site, uint64_t start) {
  uint64_t end = now();
  add_waiter(lock, -1);
  if (end < start + LEAST_WAIT_NANOS) return;
  enter((struct callee){ROLE_OMP_LOCK, name, 0, site}, HERE, start);
  note_sync(end, SYNC_ACQUIRE, (uintptr_t)lock);
  leave(HERE, end);
}
