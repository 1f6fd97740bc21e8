// Calls whose arguments and results fill every kind of register, and calls that are left by a
// throw and by a jump. The first line of output has the two objects' addresses.
#include <csetjmp>
#include <cstdio>
#define CALLED __attribute__((noinline))

struct Big {
  long words[4];
};
struct Shape {
  long sides;
  CALLED long grow() { return ++sides; }
  CALLED Big outline() { return {{sides}}; }
};
Shape shapes[2];
std::jmp_buf target;
volatile int one = 1;

CALLED double blend(long a, long b, long c, long d, long e, long f, double g, double h, double i) {
  return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + g / h - i;
}
__attribute__((target_clones("avx2", "default"))) int chosen(int x) { return x + one; }
CALLED long double wide(long double x) { return x / 3; }
CALLED __int128 both(long x) { return (__int128)x << 64 | 7; }
CALLED void after() { one = 1; }
CALLED void thrower() {
  if (one) throw 1;
}
CALLED void jumper() {
  if (one) std::longjmp(target, 1);
}
CALLED void through(void (*function)()) { function(), one = 1; }
CALLED long deep(long n) {
  long below = n ? deep(n - 1) : 0;
  return below + one;
}

int main() {
  std::printf("%p %p\n", (void *)&shapes[0], (void *)&shapes[1]);
  shapes[0].grow();
  long sides = shapes[1].outline().words[0];
  double sum = 0;
  for (int n = 0; n < 3000; n++) sum += blend(n, one, one + 1, one + 2, one + 3, one + 4, n, one + 1., sum / 8);
  std::printf("%ld %f %Lf %ld %ld\n", sides, sum, wide(one), (long)(both(one + 4) >> 64), deep(chosen(299)));
  try {
    through(thrower);
  } catch (int) {
    after();
  }
  if (!setjmp(target)) through(jumper);
  after();
}
