// Each object's calls are counted in the comment beside it, constructor and destructor included.
#include <new>
#define CALLED __attribute__((noinline))

volatile long effect;

struct Big {
  long words[8];
};

struct Base {
  long sum;
  CALLED Base() : sum(effect) {}
  CALLED void add(long x) { effect = sum += x; }
};

template <class T> struct Account : Base {
  CALLED Account() { effect = sum = 1; }
  CALLED ~Account() { effect = sum; }
  CALLED Big statement() const { return Big{{sum, effect}}; }
  CALLED static void audit(Account* account) { effect = account->sum; }
};

struct Plain {
  long value;
  CALLED void touch() { effect = ++value; }
};

int main() {
  alignas(Account<int>) char place[sizeof(Account<int>)];
  for (int round = 1; round <= 2; round++) {
    auto* account = new (place) Account<int>; // 5, then 7
    Big copies[2];
    for (int i = 0; i < round; i++) {
      account->add(i);
      copies[i] = account->statement();
      effect = copies[i].words[0];
    }
    Account<int>::audit(account);
    account->~Account();
  }
  auto* plain = new (place) Plain{effect}; // 3
  for (int i = 0; i < 3; i++) plain->touch();
}
