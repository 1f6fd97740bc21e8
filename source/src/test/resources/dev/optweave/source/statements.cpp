// Loops in awkward company. for (;;) {
#define REPEAT(n) \
  for (int r = 0; r < n; r++) {
#define TWICE(x) do { x; x; } while (0)
int f(int), g(const char*);
/* while (1) { */
struct Table {
  int cells[4]{1, 2, 3, 4};
  Table() : cells{4, 3, 2, 1} { for (int& cell : cells) cell++; }
  template <class T> auto sum(T) const -> int {
    int n = 0;
    for (auto cell : cells) [[likely]] { n += cell; }
    return n;
  }
};

void literals(int n) {
  while (g("for (;;) { \" ")) g(R"x(} )" while (1) {
  )x");
  for (int i = 0; i < 1'000; i++) f('}'), f('\''), f(u8'{');
  // A comment that goes on \
  while (n) {
  whi\
le (n--) /* ; */ f(n);
  g("größe"); for (;;) break;
}

void braceless(int n) {
  for (int i = 0; i < n; i++)
    if (f(i))
      while (f(n)) n--;
    else if constexpr (sizeof n > 2)
      do n++; while (f(n));
    else
      for (;;) switch (n) { case 1: for (;;) break; default: return; }
  if (n)
    for (;;)
      if (f(1)) break;
      else continue;
  else
    while (n) again: if (f(n)) goto again;
  for (;;) try { f(1); } catch (int) { while (f(2)); } catch (...) { break; }
  while (n)
    _Pragma("unroll") for (int i = 0; i < 4; i++) f(i);
  do do f(1); while (f(2)); while (f(3));
  do while (f(1)) f(2); while (f(3));
  switch (n) case 2: while (f(n)) {}
  while (f(n));
}

void nested(int n) {
  for (auto step = [&] { while (f(n)) n--; return n; }; step();) f(n);
  while (n) n = [&](int k) { for (;;) { if (f(k)) return k; } }(n);
  for (int v : Table{}.cells) Table{}.sum(v);
  while (n) n = ({ int k = 0; do { k++; } while (f(k)); k; });
  for (;;) [[maybe_unused]] struct Local { void run() { while (f(0)) {} } } local;
}
