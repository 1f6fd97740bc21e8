#include <mpi.h>

#include <cstdio>
#include <memory>

#include "../common/nap.h"
#include "worker.hpp"

// Carries out the master's calls until it is dismissed.
static void serve() {
  std::unique_ptr<Worker> worker;
  for (;;) {
    int job;
    MPI_Status call;
    MPI_Recv(&job, 1, MPI_INT, 0, MPI_ANY_TAG, MPI_COMM_WORLD, &call);
    if (call.MPI_TAG == CREATE) {
      worker = std::make_unique<PrimeCounter>();
      MPI_Send(nullptr, 0, MPI_INT, 0, REPLY, MPI_COMM_WORLD);
    } else if (call.MPI_TAG == START) {
      worker->start(job);
      int primes = worker->result();
      MPI_Send(&primes, 1, MPI_INT, 0, REPLY, MPI_COMM_WORLD);
    } else if (call.MPI_TAG == DESTROY) {
      worker.reset();
    } else {
      return;
    }
  }
}

int main(int argc, char **argv) {
  int rank, ranks;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  if (ranks != 1 + WORKERS) {
    if (rank == 0) std::fprintf(stderr, "run it on %d ranks\n", 1 + WORKERS);
  } else if (rank == 0) {
    std::printf("%d primes below %d\n", run_master(), NUMBERS);
    for (int other = 1; other < ranks; other++) MPI_Send(nullptr, 0, MPI_INT, other, DISMISS, MPI_COMM_WORLD);
  } else {
    serve();
  }
  MPI_Finalize();
  return ranks != 1 + WORKERS;
}
