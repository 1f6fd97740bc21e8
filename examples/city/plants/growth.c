#include "../land/land.h"
#include "plants.h"

void sow(Valley *v) {
  fill(&v->grass, 0.1f);
  for (int i = 0; i < cells(&v->trees); i++) v->trees.at[i] = happens(&v->random, fertility(v, i)) ? 0.5f : 0.01f;
}

static float vigour(float warmth, float best) {
  float off = (warmth - best) / 14;
  return greater(0, 1 - off * off);
}

static float grown(float cover, float rate, float room) {
  return clamp(cover + rate * cover * (room - cover), 0.01f, 1);
}

static void grow(Valley *v) {
  for (int i = 0; i < cells(&v->grass); i++) {
    float food = fertility(v, i), warmth = v->warmth.at[i];
    v->grass.at[i] = grown(v->grass.at[i], 0.5f * vigour(warmth, 14), 2 * food - v->trees.at[i] / 2);
    v->trees.at[i] = grown(v->trees.at[i], 0.2f * vigour(warmth, 19), 2 * food - 0.5f);
  }
}

void pass_plants(Valley *v) {
  grow(v);
  blur(&v->trees, &v->spare);
  add_scaled(&v->moisture, &v->trees, -0.004f);
  if (happens(&v->random, 0.1f)) strike_lightning(v);
}

float forest_cover(const Valley *v) {
  return share_above(&v->trees, 0.4f);
}
