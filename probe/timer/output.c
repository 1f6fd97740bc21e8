/* The file of one process. A full disk ends the sampling, and never the program. */
#include "timer.h"

#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* Programs count on the numbers of their low descriptors. */
enum { HIGH_DESCRIPTOR = 700 };

static char path[PATH_MAX];
static int file = -1, has_failed;
static uint64_t written, most_bytes;

/* A program may close our descriptor and get its number for a file of its own. The signal for
 * asynchronous I/O, which we never ask for, marks it as ours. */
static int is_ours(void) { return file >= 0 && syscall(SYS_fcntl, file, F_GETSIG) == SIGURG; }

static int append(const void *bytes, size_t size) {
  if (has_failed || !is_ours()) return 0;
  /* Passing the limit on a file's size would kill the program. */
  if (__atomic_add_fetch(&written, size, __ATOMIC_RELAXED) > most_bytes ||
      syscall(SYS_write, file, bytes, size) != (long)size)
    has_failed = 1;
  return !has_failed;
}

void output_begin(const char *stem) {
  if (is_ours()) close(file); /* The parent's. */
  file = -1;
  written = 0;
  struct rlimit limit;
  most_bytes = getrlimit(RLIMIT_FSIZE, &limit) == 0 ? limit.rlim_cur : UINT64_MAX;
  /* One process has a file for each program that it executes. */
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  has_failed = snprintf(path, sizeof path, "%s.%d-%lld%09ld.timer", stem, getpid(),
                        (long long)now.tv_sec, now.tv_nsec) >= (int)sizeof path;
}

int output_exists(void) { return written > 0; }

int output_open(void) {
  if (has_failed || is_ours()) return !has_failed;
  int low = (int)syscall(SYS_openat, AT_FDCWD, path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
  if (low < 0) return 0;
  int high = (int)syscall(SYS_fcntl, low, F_DUPFD_CLOEXEC, HIGH_DESCRIPTOR);
  if (high >= 0) syscall(SYS_close, low);
  syscall(SYS_fcntl, high >= 0 ? high : low, F_SETSIG, SIGURG);
  file = high >= 0 ? high : low;
  struct header header = {"OWTIMER", 1, MACHINE, (uint32_t)syscall(SYS_getpid)};
  return output_exists() || append(&header, sizeof header);
}

int output_write(const struct record *record) { return append(record, record->size); }
