/* Monotonic time from the time stamp counter, which is read in a third of the time. */
#ifndef OPTWEAVE_CLOCK_H
#define OPTWEAVE_CLOCK_H
#include "probe.h"

/* The rate is nanoseconds a tick, times 2^32. */
INLINE uint64_t clock_now(struct clock *clock) {
#ifdef __x86_64__
  if (clock->valid_ticks) {
    uint64_t ticks = __builtin_ia32_rdtsc() - clock->ticks;
    if (ticks < clock->valid_ticks) return clock->nanos + (ticks * clock->rate >> 32);
  }
#endif
  return clock_read(clock);
}

#endif
