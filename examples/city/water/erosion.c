#include "water.h"
#include <math.h>

static float capacity(const Valley *v, int cell) {
  return 4 * (fabsf(v->east.at[cell]) + fabsf(v->south.at[cell]));
}

static void dig(Valley *v, int cell, float wanted) {
  float loose = lesser(v->soil.at[cell], wanted * (1 - 0.8f * v->grass.at[cell]));
  float amount = loose + 0.1f * (wanted - loose) * (1 - v->hardness.at[cell]);
  v->soil.at[cell] -= loose;
  v->height.at[cell] -= amount;
  v->silt.at[cell] += amount;
}

static void settle(Valley *v, int cell, float amount) {
  v->silt.at[cell] -= amount;
  v->soil.at[cell] += amount;
  v->height.at[cell] += amount;
}

static void carry(Valley *v) {
  int n = v->silt.size;
  for (int i = n; i < n * (n - 1); i++) {
    float east = v->east.at[i], south = v->south.at[i];
    int to = fabsf(east) > fabsf(south) ? (east > 0 ? i + 1 : i - 1) : (south > 0 ? i + n : i - n);
    v->silt.at[i] /= 2;
    v->silt.at[to] += v->silt.at[i];
  }
}

void erode(Valley *v) {
  for (int i = 0; i < cells(&v->silt); i++) {
    float room = capacity(v, i) + 1e-7f - v->silt.at[i];
    if (room > 0) dig(v, i, 0.1f * room);
    else settle(v, i, -0.2f * room);
  }
  if (v->day % 2) carry(v);
}
