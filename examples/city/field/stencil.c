#include "field.h"
#include <math.h>

static void copy_border(Field *to, const Field *from) {
  int n = to->size;
  for (int i = 0; i < n; i++) {
    int sides[] = {i, n * (n - 1) + i, n * i, n * i + n - 1};
    for (int side = 0; side < 4; side++) to->at[sides[side]] = from->at[sides[side]];
  }
}

void blur(Field *f, Field *spare) {
  int n = f->size;
  const float *in = f->at;
  for (int y = 1; y < n - 1; y++)
    for (int i = y * n + 1; i < y * n + n - 1; i++)
      spare->at[i] = 0.5f * in[i] + 0.125f * (in[i - 1] + in[i + 1] + in[i - n] + in[i + n]);
  copy_border(spare, f);
  swap(f, spare);
}

float sample(const Field *f, float x, float y) {
  x = clamp(x, 0, f->size - 1.01f);
  y = clamp(y, 0, f->size - 1.01f);
  int column = x, row = y;
  const float *above = f->at + row * f->size + column, *under = above + f->size;
  return mix(mix(above[0], above[1], x - column), mix(under[0], under[1], x - column), y - row);
}

void drift(Field *f, Field *spare, float east, float south) {
  for (int y = 0; y < f->size; y++)
    for (int x = 0; x < f->size; x++) spare->at[y * f->size + x] = sample(f, x - east, y - south);
  swap(f, spare);
}

float steepness(const Field *f, int cell) {
  if (cell < f->size || cell >= cells(f) - f->size) return 0;
  float across = f->at[cell + 1] - f->at[cell - 1];
  float down = f->at[cell + f->size] - f->at[cell - f->size];
  return 0.5f * sqrtf(across * across + down * down);
}
