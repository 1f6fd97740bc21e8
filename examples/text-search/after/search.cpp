#include "../search.hpp"

[[gnu::noinline]] void Searcher::search() {
  for (int number = share; number < TEXTS && !findings.are_enough(); number += shares) {
    Text text(number);
    if (text.holds(WORD)) findings.add(number);
  }
}

int main() {
  Findings findings;
  Worker workers[WORKERS] = {{findings, 0, WORKERS + 1}, {findings, 1, WORKERS + 1}, {findings, 2, WORKERS + 1}};
  std::thread threads[WORKERS];
  for (int i = 0; i < WORKERS; i++) threads[i] = workers[i].start();
  Searcher(findings, WORKERS, WORKERS + 1).search();
  for (std::thread &thread : threads) thread.join();
  findings.print();
}
