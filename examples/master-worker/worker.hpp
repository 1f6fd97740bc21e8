// A master on rank 0 has primes counted by workers, which are objects on the other ranks.
#pragma once

#include <vector>

constexpr int WORKERS = 3;
constexpr int JOBS = 18;
constexpr int NUMBERS_PER_JOB = 500000;
constexpr int NUMBERS = JOBS * NUMBERS_PER_JOB;

// The tags of the messages.
enum Call { CREATE, START, DESTROY, DISMISS, REPLY };

class Worker {
 public:
  virtual ~Worker() = default;
  virtual void start(int job) = 0;
  virtual int result() = 0;
};

// Does the work. It is costly to make, as it first sieves all the numbers that a job may be about.
class PrimeCounter : public Worker {
 public:
  PrimeCounter();
  ~PrimeCounter() override;
  void start(int job) override;
  int result() override;

 private:
  std::vector<bool> composite;
  int primes = 0;
};

// Stands for a PrimeCounter on another rank, which lives as long as it does. Each call is a message.
class RemoteWorker : public Worker {
 public:
  explicit RemoteWorker(int rank);
  RemoteWorker(const RemoteWorker &) = delete;
  ~RemoteWorker() override;
  void start(int job) override;
  int result() override;

 private:
  int rank;
};

// Rank 0: returns how many primes all the jobs found.
int run_master();
