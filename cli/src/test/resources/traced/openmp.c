/* Two regions of three threads. The second has 5 tasks, and 4 more of a taskloop. */
#include <omp.h>
#include <stdio.h>
#include <unistd.h>

int main(void) {
  long sum = 0, reduced = 0;
  int is_inside = 0;
#pragma omp parallel for num_threads(3) schedule(dynamic) reduction(+ : sum)
  for (int i = 0; i < 30; i++) sum += i;
#pragma omp parallel num_threads(3)
  {
    while (omp_get_thread_num() != 0 && !__atomic_load_n(&is_inside, __ATOMIC_SEQ_CST)) usleep(100);
    for (int turn = 0; turn < 20; turn++) {
#pragma omp critical
      {
        __atomic_store_n(&is_inside, 1, __ATOMIC_SEQ_CST);
        usleep(500);
      }
    }
#pragma omp barrier
#pragma omp single
    {
      for (int i = 1; i <= 5; i++) {
        long padded[9] __attribute__((aligned(64))) = {i};
#pragma omp task firstprivate(padded) if (i > 1)
        __atomic_add_fetch(&sum, 1000 * padded[0], __ATOMIC_SEQ_CST);
      }
#pragma omp taskwait
#pragma omp taskloop num_tasks(4) reduction(+ : reduced)
      for (int i = 0; i < 8; i++) reduced += i;
    }
  }
  printf("%ld %ld\n", sum, reduced);
}
