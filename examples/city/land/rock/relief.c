#include "../land.h"

static void raise_mountains(Field *height, uint32_t seed) {
  int n = height->size;
  for (int y = 0; y < n; y++)
    for (int x = 0; x < n; x++) height->at[y * n + x] = 30 * ridges(4.0f * x / n, 4.0f * y / n, seed);
}

static float course(float along, uint32_t seed) {
  return 0.25f + 0.5f * fractal(3 * along, 0, 3, seed);
}

static void cut_valley(Field *height, uint32_t seed) {
  int n = height->size;
  for (int y = 0; y < n; y++) {
    float middle = course((float)y / n, seed);
    for (int x = 0; x < n; x++) {
      float aside = (float)x / n - middle;
      height->at[y * n + x] *= clamp(0.15f + 9 * aside * aside, 0, 1.4f);
    }
  }
}

static void tilt(Field *height, float fall) {
  for (int i = 0; i < cells(height); i++) height->at[i] += fall * (1 - (float)i / cells(height));
}

void raise_land(Valley *v) {
  raise_mountains(&v->height, below(&v->random, 1 << 30));
  cut_valley(&v->height, below(&v->random, 1 << 30));
  tilt(&v->height, 6);
  blur(&v->height, &v->spare);
}
