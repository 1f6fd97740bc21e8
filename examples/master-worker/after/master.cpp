#include "../worker.hpp"

int run_master() {
  int primes = 0;
  RemoteWorker workers[WORKERS] = {RemoteWorker(1), RemoteWorker(2), RemoteWorker(3)};
  for (int job = 0; job < JOBS;) {
    for (Worker &worker : workers) worker.start(job++);
    for (Worker &worker : workers) primes += worker.result();
  }
  return primes;
}
