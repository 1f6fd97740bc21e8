#include <algorithm>
#include <vector>

struct Shape {
  virtual double area() const = 0;
};

struct Square : Shape {
  Square(double s, // [a]
         int t)
      : side(s), // [a]
        tag(t) {}
  double area() const override { return side * side; } // [a]
  double side;
  int tag;
};

double virtuals() { // [a]
  double s = 2; // [a]
  int t = 7;
  Square square(s, t); // [a]
  const Shape &shape = square; // [a]
  double area = shape.area(); // [a]
  return area; // [a:area]
}

template <class T> void add(T &sum, T term) { // [b]
  sum += term; // [b]
}

int references() { // [b]
  int kept = 1; // [b]
  int other = 2;
  add(kept, 3); // [b]
  add(other, 4);
  return kept; // [b:kept]
}

double containers(int n) { // [c]
  std::vector<double> u(n); // [c]
  std::vector<double> v(n);
  for (unsigned i = 0; i < u.size(); i++) // [c]
    u[i] = i; // [c]
  for (double &x : v)
    x = u[0];
  double sum = 0; // [c]
  std::for_each(u.begin(), u.end(), [&](double x) { // [c]
    sum += x; // [c]
  });
  return sum; // [c:sum]
}

int lambdas() { // [d]
  int total = 0; // [d]
  int step = 2; // [d]
  auto bump = [&](int by) { // [d]
    total += by; // [d]
  };
  bump(step); // [d]
  step = 9;
  return total; // [d:total]
}

static void check(int x) { // [e]
  if (x < 0) // [e]
    throw x; // [e]
}

int exceptions(int x) { // [e]
  int code = 0; // [e]
  try {
    check(x); // [e]
  } catch (int thrown) { // [e]
    code = thrown; // [e]
  }
  return code; // [e:code]
}
