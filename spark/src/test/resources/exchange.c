/* Ranks that wait for one another in every way that the analysis knows. */
#include <mpi.h>
#include <pthread.h>
#include <time.h>

static int rank, size, in[64], out[64];

static void work(int microseconds) {
  for (clock_t start = clock(); clock() - start < microseconds * (CLOCKS_PER_SEC / 1e6);) {
  }
}

static void *helper(void *unused) {
  work(3000);
  return unused;
}

/* The last rank's wait has its root in the first. */
static void pipeline(void) {
  if (rank == 0)
    work(50000);
  else
    MPI_Recv(in, 1, MPI_INT, rank - 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  if (rank + 1 < size) MPI_Send(out, 1, MPI_INT, rank + 1, 0, MPI_COMM_WORLD);
}

static void ring(int step) {
  MPI_Request requests[4];
  int left = (rank + size - 1) % size, right = (rank + 1) % size;
  MPI_Irecv(in, 8, MPI_INT, left, step % 3, MPI_COMM_WORLD, &requests[0]);
  MPI_Irecv(in + 8, 8, MPI_INT, right, 7, MPI_COMM_WORLD, &requests[1]);
  MPI_Issend(out, 4, MPI_INT, left, 7, MPI_COMM_WORLD, &requests[2]);
  MPI_Isend(out, 8, MPI_INT, right, step % 3, MPI_COMM_WORLD, &requests[3]);
  MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
}

static void collectives(MPI_Comm half, int step) {
  MPI_Bcast(out, 1, MPI_INT, step % size, MPI_COMM_WORLD);
  MPI_Reduce(out, in, 1, MPI_INT, MPI_SUM, step % size, MPI_COMM_WORLD);
  MPI_Scan(out, in, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  MPI_Allreduce(out, in, 1, MPI_INT, MPI_SUM, half);
  MPI_Barrier(MPI_COMM_WORLD);
}

int main(int argc, char **argv) {
  MPI_Comm half;
  pthread_t thread;
  int level;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &level);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Comm_split(MPI_COMM_WORLD, rank % 2, rank, &half);
  pipeline();
  pthread_create(&thread, NULL, helper, NULL);
  pthread_join(thread, NULL);
  for (int step = 0; step < 140; step++) {
    work((rank * 7 + step * 3) % 5 * 100);
    ring(step);
    collectives(half, step);
  }
  MPI_Finalize();
}
