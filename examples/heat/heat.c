/* Heat spreads from a burner through a square plate that loses some of it to the air.
 *
 * Things to look for:
 *   - diffuse() has a vectorized inner loop, with laplacian() inlined into it.
 *   - cool() is as simple, but stays scalar and takes most of the time.
 *   - row_heat() holds a loop and is inlined twice into imbalance().
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Each phase stays one function of its own, as if it came from another file. */
#if __has_attribute(noipa)
#define NOINLINE __attribute__((noipa))
#else
#define NOINLINE __attribute__((noinline))
#endif

enum { STEPS = 4000, STEPS_PER_REPORT = 1000 };

/* Temperatures are in kelvin above that of the air. The plate's rim stays at 0. */
struct plate {
  int size;
  double *now;
  double *next;
};

static inline double laplacian(const double *cell, int stride) {
  return cell[-stride] + cell[-1] + cell[1] + cell[stride] - 4.0 * cell[0];
}

/* One explicit time step of the heat equation, stable for rates up to 1/4. */
NOINLINE void diffuse(int size, const double *restrict now, double *restrict next, double rate) {
  for (int y = 1; y < size - 1; y++) {
    for (int x = 1; x < size - 1; x++) {
      int cell = y * size + x;
      next[cell] = now[cell] + rate * laplacian(&now[cell], size);
    }
  }
}

/* Natural convection grows with the 5/4th power of the temperature. */
static inline double convection(double temperature) {
  return temperature * sqrt(sqrt(temperature));
}

/* sqrt() must set errno for a negative argument, so the compiler keeps a branch to the library
 * in this loop. Build with -fno-math-errno and it is vectorized. */
NOINLINE void cool(int size, double *cells, double rate) {
  for (int y = 1; y < size - 1; y++) {
    double *row = &cells[y * size];
    for (int x = 1; x < size - 1; x++) {
      row[x] -= rate * convection(row[x]);
    }
  }
}

static inline double square(double value) { return value * value; }

/* Holds a disc, left of and above the middle, at the flame's temperature. */
NOINLINE void burn(struct plate *plate, double flame) {
  int size = plate->size;
  int radius = size / 8;
  for (int dy = -radius; dy <= radius; dy++) {
    for (int dx = -radius; dx <= radius; dx++) {
      if (square(dx) + square(dy) <= square(radius)) {
        plate->now[(size / 3 + dy) * size + size / 3 + dx] = flame;
      }
    }
  }
}

static inline double row_heat(const struct plate *plate, int y) {
  double sum = 0.0;
  for (int x = 0; x < plate->size; x++) {
    sum += plate->now[y * plate->size + x];
  }
  return sum;
}

/* How much more heat the upper half of the plate holds than the lower. */
NOINLINE double imbalance(const struct plate *plate) {
  double difference = 0.0;
  for (int y = 0; y < plate->size / 2; y++) {
    double upper = row_heat(plate, y);
    double lower = row_heat(plate, plate->size - 1 - y);
    difference += upper - lower;
  }
  return difference;
}

NOINLINE double checksum(const struct plate *plate) {
  double sum = 0.0;
  for (int cell = 0; cell < plate->size * plate->size; cell++) {
    sum += square(plate->now[cell]);
  }
  return sqrt(sum);
}

int main(int argc, char **argv) {
  long size = argc > 1 ? strtol(argv[1], NULL, 10) : 200;
  if (size < 8 || size > 10000) {
    fprintf(stderr, "usage: %s [cells per side, 8 to 10000]\n", argv[0]);
    return 2;
  }
  struct plate plate = {
      .size = (int)size,
      .now = calloc((size_t)(size * size), sizeof(double)),
      .next = calloc((size_t)(size * size), sizeof(double)),
  };
  if (plate.now == NULL || plate.next == NULL) {
    perror(argv[0]);
    return 1;
  }

  for (int step = 1; step <= STEPS; step++) {
    burn(&plate, 600.0);
    diffuse(plate.size, plate.now, plate.next, 0.2);
    cool(plate.size, plate.next, 1e-5);

    double *previous = plate.now;
    plate.now = plate.next;
    plate.next = previous;
    if (step % STEPS_PER_REPORT == 0) {
      printf("step %d: imbalance %.1f\n", step, imbalance(&plate));
    }
  }

  printf("checksum %.3f\n", checksum(&plate));
  free(plate.now);
  free(plate.next);
  return 0;
}
