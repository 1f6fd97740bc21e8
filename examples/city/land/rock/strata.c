#include "../land.h"

static float hardness_at(float height) {
  switch ((int)(height / 5) % 4) {
  case 0: return 0.3f; /* shale */
  case 1: return 0.6f; /* sandstone */
  case 2: return 0.5f; /* limestone */
  default: return 0.9f; /* granite */
  }
}

void lay_strata(Valley *v) {
  for (int i = 0; i < cells(&v->height); i++) v->hardness.at[i] = hardness_at(v->height.at[i]);
  blur(&v->hardness, &v->spare);
}

static float frost_damage(float warmth, float moisture) {
  return warmth > -3 && warmth < 2 ? 0.02f * moisture : 0;
}

void weather_rock(Valley *v) {
  for (int i = 0; i < cells(&v->height); i++) {
    float bare = 1 / (1 + 8 * v->soil.at[i]);
    v->soil.at[i] += bare * (1 - v->hardness.at[i]) * (0.004f + frost_damage(v->warmth.at[i], v->moisture.at[i]));
  }
}
