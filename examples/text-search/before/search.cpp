#include "../search.hpp"

[[gnu::noinline]] void Searcher::search() {
  for (int number = share; number < TEXTS; number += shares) {
    Text text(number);
    if (text.holds(WORD)) findings.add(number);
  }
}

int main() {
  Findings findings;
  Worker workers[WORKERS] = {{findings, 0, WORKERS}, {findings, 1, WORKERS}, {findings, 2, WORKERS}};
  std::thread threads[WORKERS];
  for (int i = 0; i < WORKERS; i++) threads[i] = workers[i].start();
  for (std::thread &thread : threads) thread.join();
  findings.print();
}
