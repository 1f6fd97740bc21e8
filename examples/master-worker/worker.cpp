#include "worker.hpp"

#include <mpi.h>

PrimeCounter::PrimeCounter() : composite(NUMBERS) {
  composite[0] = composite[1] = true;
  for (int prime = 2; prime * prime < NUMBERS; prime++) {
    if (composite[prime]) continue;
    for (int multiple = prime * prime; multiple < NUMBERS; multiple += prime) composite[multiple] = true;
  }
}

PrimeCounter::~PrimeCounter() = default;

void PrimeCounter::start(int job) {
  primes = 0;
  for (int number = job * NUMBERS_PER_JOB; number < (job + 1) * NUMBERS_PER_JOB; number++) {
    primes += !composite[number];
  }
}

int PrimeCounter::result() { return primes; }

RemoteWorker::RemoteWorker(int rank) : rank(rank) {
  MPI_Send(nullptr, 0, MPI_INT, rank, CREATE, MPI_COMM_WORLD);
  MPI_Recv(nullptr, 0, MPI_INT, rank, REPLY, MPI_COMM_WORLD, MPI_STATUS_IGNORE);  // Until it exists.
}

RemoteWorker::~RemoteWorker() { MPI_Send(nullptr, 0, MPI_INT, rank, DESTROY, MPI_COMM_WORLD); }

void RemoteWorker::start(int job) { MPI_Send(&job, 1, MPI_INT, rank, START, MPI_COMM_WORLD); }

int RemoteWorker::result() {
  int primes;
  MPI_Recv(&primes, 1, MPI_INT, rank, REPLY, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  return primes;
}
