// A small loop library in the manner of performance-portability layers: a kernel's body is written
// once, and a policy type says how its loops are nested.
#ifndef NEST_HPP
#define NEST_HPP

#include <array>
#include <cstddef>
#include <tuple>

namespace nest {

using Index = std::ptrdiff_t;

struct Range {
  Index begin;
  Index end;
};

// A flat array seen in two or three dimensions. The first index varies fastest.
template <typename T, std::size_t Rank>
class View;

template <typename T>
class View<T, 2> {
 public:
  View(T* data, Index rows) : data_(data), rows_(rows) {}

  T& operator()(Index i, Index j) const { return data_[i + rows_ * j]; }

 private:
  T* data_;
  Index rows_;
};

template <typename T>
class View<T, 3> {
 public:
  View(T* data, Index rows, Index columns) : plane_(data, rows), columns_(columns) {}

  T& operator()(Index i, Index j, Index k) const { return plane_(i, j + columns_ * k); }

 private:
  View<T, 2> plane_;
  Index columns_;
};

// Execution policies: how one loop runs.
struct Sequential {
  template <typename Step>
  static void run(Range range, Step step) {
    for (Index i = range.begin; i < range.end; ++i) {
      step(i);
    }
  }
};

// The caller promises that no iteration depends on another.
struct Independent {
  template <typename Step>
  static void run(Range range, Step step) {
#if defined(__clang__)
#pragma clang loop vectorize(assume_safety)
#elif defined(__GNUC__)
#pragma GCC ivdep
#endif
    for (Index i = range.begin; i < range.end; ++i) {
      step(i);
    }
  }
};

// Statements: a loop over one of the body's arguments, and the call of the body.
template <std::size_t Argument, typename Execution, typename Inner>
struct For {
  template <std::size_t Rank, typename Body>
  static void run(const std::array<Range, Rank>& ranges, std::array<Index, Rank> indices,
                  const Body& body) {
    Execution::run(ranges[Argument], [&](Index i) {
      indices[Argument] = i;
      Inner::run(ranges, indices, body);
    });
  }
};

struct Call {
  template <std::size_t Rank, typename Body>
  static void run(const std::array<Range, Rank>&, std::array<Index, Rank> indices,
                  const Body& body) {
    std::apply(body, indices);
  }
};

// Calls the body for every combination of indices, with one range for each of its arguments.
template <typename Policy, typename Body, typename... Ranges>
void kernel(const Body& body, Ranges... ranges) {
  Policy::run(std::array<Range, sizeof...(Ranges)>{ranges...}, {}, body);
}

}  // namespace nest

#endif
