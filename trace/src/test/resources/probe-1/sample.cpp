// The two .hex files are this program's trace in format 1, built with --instrument and run on two
// ranks. Each line of theirs is an offset and the bytes there; all other bytes are zero.
#include <mpi.h>
#include <pthread.h>

#include "optweave.h"

struct Counter {
  long sum = 0;
  __attribute__((noinline)) void add(long x) { sum += x; }
} counter;

void *help(void *) {
  counter.add(1);
  counter.add(2);
  return nullptr;
}

int main() {
  int rank, data[4] = {};
  MPI_Request request;
  pthread_t thread;
  MPI_Init(nullptr, nullptr);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  optweave_metadata_number("cells", 100 + rank);
  optweave_phase_begin("exchange");
  MPI_Irecv(data, 2, MPI_INT, MPI_ANY_SOURCE, 7, MPI_COMM_WORLD, &request);
  MPI_Send(data + 2, 2, MPI_INT, 1 - rank, 7, MPI_COMM_WORLD);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  optweave_phase_end("exchange");
  MPI_Bcast(data, 3, MPI_INT, 1, MPI_COMM_WORLD);
  if (rank == 0) pthread_create(&thread, nullptr, help, nullptr), pthread_join(thread, nullptr);
  MPI_Finalize();
}
