/* Ties the time stamp counter to CLOCK_MONOTONIC, which samples use too. A thread ties it afresh
 * every 0.1 ms or so, which keeps the two within some tens of nanoseconds. */
#include "clock.h"

#include <fcntl.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static uint64_t nanos_of(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time); /* The vDSO leaves the vector registers alone. */
  return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

uint64_t clock_monotonic(void) { return nanos_of(CLOCK_MONOTONIC); }

uint64_t clock_wall(void) { return nanos_of(CLOCK_REALTIME); }

static size_t read_small_file(const char *path, char *text, size_t room) {
  int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return 0;
  ssize_t size = read(file, text, room);
  close(file);
  return size < 0 ? 0 : (size_t)size;
}

uint64_t clock_identity(void) {
  char text[256];
  size_t size = read_small_file("/proc/sys/kernel/random/boot_id", text, 64);
  size += read_small_file("/proc/self/timens_offsets", text + size, sizeof text - size);
  uint64_t hash = 0;
  for (size_t i = 0; i < size; i++) hash = mix(hash, (unsigned char)text[i]);
  return hash;
}

#ifdef __x86_64__
enum { VALID_TICKS = 1 << 18, MOST_TICKS_TO_READ = 1000, NANOS_TO_CALIBRATE = 2000000 };

static struct clock origin;

/* False if the thread was interrupted between the two clocks. */
static bool read_both(struct clock *clock) {
  uint64_t before = __builtin_ia32_rdtsc();
  clock->nanos = clock_monotonic();
  uint64_t spent = __builtin_ia32_rdtsc() - before;
  clock->ticks = before + spent / 2;
  return spent < MOST_TICKS_TO_READ;
}

/* Where the kernel keeps time by the counter, it is steady and the same on all processors. */
void clock_start(void) {
  char source[16];
  const char *path = "/sys/devices/system/clocksource/clocksource0/current_clocksource";
  if (read_small_file(path, source, sizeof source) != 4 || memcmp(source, "tsc\n", 4) != 0) return;
  for (int tries = 0; tries < 5 && !origin.valid_ticks; tries++) {
    origin.valid_ticks = read_both(&origin);
  }
}

uint64_t clock_read(struct clock *clock) {
  clock->valid_ticks = 0;
  if (!origin.valid_ticks) return clock_monotonic();
  if (read_both(clock) && clock->nanos - origin.nanos > NANOS_TO_CALIBRATE) {
    uint64_t nanos = clock->nanos - origin.nanos, ticks = clock->ticks - origin.ticks;
    for (; nanos >> 32; nanos >>= 1) ticks >>= 1;
    clock->rate = (nanos << 32) / (ticks | 1);
    clock->valid_ticks = VALID_TICKS;
  }
  return clock->nanos;
}
#else
void clock_start(void) {}

uint64_t clock_read(struct clock *clock) {
  (void)clock;
  return clock_monotonic();
}
#endif
