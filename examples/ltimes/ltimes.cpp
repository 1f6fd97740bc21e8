// LTIMES, a kernel of particle transport codes, turns the flux along each direction d into moments
// m, for every energy group g and zone z:
//
//     phi(m, g, z) += ell(m, d) * psi(d, g, z)
//
// It is written three ways. Does the abstraction cost anything once the compiler is done?
#include <cmath>
#include <cstdio>
#include <vector>

#include "nest.hpp"

using nest::Index;

struct Sizes {
  Index moments;
  Index directions;
  Index groups;
  Index zones;
};

[[gnu::noinline]] void ltimes_plain(Sizes n, double* __restrict phi, const double* __restrict ell,
                                    const double* __restrict psi) {
  for (Index z = 0; z < n.zones; ++z) {
    for (Index g = 0; g < n.groups; ++g) {
      for (Index d = 0; d < n.directions; ++d) {
        for (Index m = 0; m < n.moments; ++m) {
          phi[m + n.moments * (g + n.groups * z)] +=
              ell[m + n.moments * d] * psi[d + n.directions * (g + n.groups * z)];
        }
      }
    }
  }
}

[[gnu::noinline]] void ltimes_lambda(Sizes n, double* __restrict phi, const double* __restrict ell,
                                     const double* __restrict psi) {
  auto body = [=](Index m, Index d, Index g, Index z) {
    phi[m + n.moments * (g + n.groups * z)] +=
        ell[m + n.moments * d] * psi[d + n.directions * (g + n.groups * z)];
  };
  for (Index z = 0; z < n.zones; ++z) {
    for (Index g = 0; g < n.groups; ++g) {
      for (Index d = 0; d < n.directions; ++d) {
        for (Index m = 0; m < n.moments; ++m) {
          body(m, d, g, z);
        }
      }
    }
  }
}

[[gnu::noinline]] void ltimes_library(Sizes n, double* __restrict phi_data,
                                      const double* __restrict ell_data,
                                      const double* __restrict psi_data) {
  using namespace nest;
  using Policy = For<3, Sequential,                    // z
                     For<2, Sequential,                // g
                         For<1, Sequential,            // d
                             For<0, Independent,       // m
                                 Call>>>>;

  View<double, 3> phi(phi_data, n.moments, n.groups);
  View<const double, 2> ell(ell_data, n.moments);
  View<const double, 3> psi(psi_data, n.directions, n.groups);
  Range moments{0, n.moments}, directions{0, n.directions}, groups{0, n.groups}, zones{0, n.zones};
  auto body = [=](Index m, Index d, Index g, Index z) {
    phi(m, g, z) += ell(m, d) * psi(d, g, z);
  };
  kernel<Policy>(body, moments, directions, groups, zones);
}

static std::vector<double> wave(Index count, double frequency) {
  std::vector<double> values(count);
  for (Index i = 0; i < count; ++i) {
    values[i] = 1.0 + 0.5 * std::sin(frequency * i);
  }
  return values;
}

// Fused multiply-adds may round differently from one variant to the next.
static bool agree(const std::vector<double>& one, const std::vector<double>& other) {
  for (std::size_t i = 0; i < one.size(); ++i) {
    if (!(std::abs(one[i] - other[i]) <= 1e-10 * std::abs(one[i]))) {
      return false;
    }
  }
  return true;
}

// Volatile, as if read from an input deck: the compiler must not specialise the kernels for them.
static volatile Index moments = 25, directions = 64, groups = 32, zones = 100;

int main() {
  const Sizes n{moments, directions, groups, zones};
  const std::vector<double> ell = wave(n.moments * n.directions, 0.37);
  const std::vector<double> psi = wave(n.directions * n.groups * n.zones, 0.11);
  std::vector<double> plain(n.moments * n.groups * n.zones), lambda(plain), library(plain);

  for (int sweep = 0; sweep < 100; ++sweep) {
    ltimes_plain(n, plain.data(), ell.data(), psi.data());
    ltimes_lambda(n, lambda.data(), ell.data(), psi.data());
    ltimes_library(n, library.data(), ell.data(), psi.data());
  }

  if (!agree(plain, lambda) || !agree(plain, library)) {
    std::fputs("the three variants disagree\n", stderr);
    return 1;
  }
  double checksum = 0.0;
  for (double moment : plain) {
    checksum += moment;
  }
  std::printf("the three variants agree: checksum %.6e\n", checksum);
}
