/* MPI waits by spinning, which suits ranks that have a core each. The examples must also run on a
 * laptop. Open MPI calls sched_yield as it spins, if mpi_yield_when_idle is set; this one sleeps, so
 * that a waiting rank leaves the cores to those that work. Include it in one file of a program. */
#include <sched.h>
#include <time.h>

__attribute__((no_instrument_function)) int sched_yield(void) {
  const struct timespec nap = {0, 300000};
  return nanosleep(&nap, NULL);
}
