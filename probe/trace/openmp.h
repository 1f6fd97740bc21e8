/* What the two OpenMP runtimes' recorders share. */
#ifndef OPTWEAVE_OPENMP_H
#define OPTWEAVE_OPENMP_H
#include "probe.h"

/* Names a parallel region or a task within the process. */
uint64_t openmp_new_key(void);

/* The same for a task, whose creation this notes. It is 0 for one too many to note. */
uint64_t openmp_create_task(void);
void openmp_begin_task(uint64_t key, uintptr_t site, uintptr_t place, uint64_t time);

/* A lock can't be tried first, so a wait is recorded after the fact, if it was one. */
uint64_t openmp_await(const void *lock);
void openmp_acquire(const char *name, const void *lock, uintptr_t site, uint64_t start);

#endif
