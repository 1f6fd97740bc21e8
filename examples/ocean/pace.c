#define _GNU_SOURCE
#include "pace.h"

#include <errno.h>
#include <mpi.h>
#include <sched.h>
#include <time.h>

/* The ranks together ask for this share of the cores, which leaves room for other programs. */
static const double LOAD = 0.3;

static double seconds(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return now.tv_sec + 1e-9 * now.tv_nsec;
}

struct pace pace_for(int ranks) {
  cpu_set_t allowed;
  CPU_ZERO(&allowed);
  CPU_SET(0, &allowed);
  sched_getaffinity(0, sizeof allowed, &allowed);
  MPI_Allreduce(MPI_IN_PLACE, &allowed, sizeof allowed, MPI_BYTE, MPI_BOR, MPI_COMM_WORLD);
  int cores = CPU_COUNT(&allowed);
  return (struct pace){.slowdown = ranks > cores ? ranks / (LOAD * cores) : 1};
}

void start_work(struct pace *pace) {
  pace->wall = seconds(CLOCK_MONOTONIC);
  pace->processor = seconds(CLOCK_THREAD_CPUTIME_ID);
}

void finish_work(struct pace *pace) {
  if (pace->slowdown == 1) return;
  double used = seconds(CLOCK_THREAD_CPUTIME_ID) - pace->processor;
  double due = pace->wall + pace->slowdown * used - pace->overdue;
  struct timespec until = {(time_t)due, (long)(1e9 * (due - (time_t)due))};
  while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL) == EINTR) continue;
  pace->overdue = seconds(CLOCK_MONOTONIC) - due;
}
