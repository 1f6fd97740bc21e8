// A thread waits for a lock and then on a condition, and the main thread waits for its end.
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

static pthread_mutex_t contended = PTHREAD_MUTEX_INITIALIZER, unwanted = PTHREAD_MUTEX_INITIALIZER;
static std::mutex guard;
static std::condition_variable changed;
static int stage;

static void nap() { std::this_thread::sleep_for(std::chrono::milliseconds(5)); }

int main() {
  for (int i = 0; i < 1000; i++) pthread_mutex_lock(&unwanted), pthread_mutex_unlock(&unwanted);
  pthread_mutex_lock(&contended);
  std::thread other([] {
    pthread_setname_np(pthread_self(), "other");
    pthread_mutex_lock(&contended);
    pthread_mutex_unlock(&contended);
    std::unique_lock<std::mutex> held(guard);
    stage = 1;
    while (stage != 2) changed.wait(held);
  });
  // glibc's mark of a mutex that somebody waits for.
  while (__atomic_load_n(&contended.__data.__lock, __ATOMIC_SEQ_CST) != 2) nap();
  pthread_mutex_unlock(&contended);
  for (bool waits = false; !waits; nap()) {
    if (!guard.try_lock()) continue;
    if ((waits = stage == 1)) stage = 2, changed.notify_one();
    guard.unlock();
  }
  other.join();
}
