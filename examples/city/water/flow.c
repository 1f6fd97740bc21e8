#include "water.h"
#include <math.h>

enum { STEPS_A_DAY = 2 };

/* How much leaves each cell to the east and the south, by Manning's law. What comes the other way is negative. */
__attribute__((noinline)) void route_water(Valley *v) {
  int n = v->water.size;
  const float *height = v->height.at, *water = v->water.at, *trees = v->trees.at;
  for (int way = 0; way < 2; way++) {
    int step = way ? n : 1;
    float *flow = way ? v->south.at : v->east.at;
    for (int y = 0; y < n - 1; y++)
      for (int x = 0; x < n - 1; x++) {
        int i = y * n + x;
        float fall = height[i] + water[i] - height[i + step] - water[i + step];
        float depth = fall > 0 ? water[i] : water[i + step];
        float amount = depth * sqrtf(fabsf(fall) * sqrtf(depth + 1e-6f)) / (1 + trees[i]);
        float most = 0.2f * (depth < fabsf(fall) ? depth : fabsf(fall));
        amount = amount < most ? amount : most;
        flow[i] = amount < 1e-9f ? 0 : fall > 0 ? amount : -amount;
      }
  }
}

static void gather_water(Valley *v) {
  int n = v->water.size;
  const float *east = v->east.at, *south = v->south.at;
  for (int i = n; i < n * (n - 1); i++) v->water.at[i] += east[i - 1] - east[i] + south[i - n] - south[i];
}

static void drain(Valley *v) {
  clear_border(&v->water);
  clear_border(&v->silt);
}

void pass_water(Valley *v) {
  for (int step = 0; step < STEPS_A_DAY; step++) {
    route_water(v);
    gather_water(v);
    drain(v);
  }
  erode(v);
}
