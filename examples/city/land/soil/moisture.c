#include "../land.h"

static void seep_in(Valley *v) {
  for (int i = 0; i < cells(&v->soil); i++) {
    float taken = lesser(v->water.at[i], 0.004f * (1 - v->moisture.at[i]) * lesser(1, v->soil.at[i]));
    v->water.at[i] -= taken;
    v->moisture.at[i] += 20 * taken;
  }
}

void soak(Valley *v) {
  seep_in(v);
  blur(&v->moisture, &v->spare);
  scale(&v->moisture, 0.98f);
}

float fertility(const Valley *v, int cell) {
  if (v->water.at[cell] > 0.2f || v->snow.at[cell] > 0.02f) return 0;
  return lesser(1, 2 * v->soil.at[cell]) * v->moisture.at[cell];
}
