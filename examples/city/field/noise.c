#include "field.h"
#include <math.h>

static float lattice(int x, int y, uint32_t seed) {
  return scramble(seed + 7919u * x + 104729u * y) / 4294967296.0f;
}

static float ease(float t) {
  return t * t * (3 - 2 * t);
}

static float noise(float x, float y, uint32_t seed) {
  int column = x, row = y;
  float above = mix(lattice(column, row, seed), lattice(column + 1, row, seed), ease(x - column));
  float under = mix(lattice(column, row + 1, seed), lattice(column + 1, row + 1, seed), ease(x - column));
  return mix(above, under, ease(y - row));
}

float fractal(float x, float y, int octaves, uint32_t seed) {
  float sum = 0, weight = 0.5f;
  for (int octave = 0; octave < octaves; octave++) {
    sum += weight * noise(x, y, seed + octave);
    x *= 2;
    y *= 2;
    weight /= 2;
  }
  return sum;
}

float ridges(float x, float y, uint32_t seed) {
  return 1 - fabsf(2 * fractal(x, y, 6, seed) - 1);
}
