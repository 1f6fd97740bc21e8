#include "weather.h"

static void warm(Valley *v) {
  fill(&v->warmth, season_warmth(v->day));
  add_scaled(&v->warmth, &v->height, -0.35f);
  add_scaled(&v->warmth, &v->cloud, -10);
}

static void precipitate(Valley *v) {
  for (int i = 0; i < cells(&v->cloud); i++) {
    float fall = greater(0, v->cloud.at[i] - 0.01f) * (0.1f + 0.005f * v->height.at[i]);
    v->cloud.at[i] -= fall;
    if (v->warmth.at[i] < 0) v->snow.at[i] += fall;
    else v->water.at[i] += fall;
  }
}

static void melt(Valley *v) {
  for (int i = 0; i < cells(&v->snow); i++) {
    float melted = clamp(0.001f * v->warmth.at[i], 0, v->snow.at[i]);
    v->snow.at[i] -= melted;
    v->water.at[i] += melted;
  }
}

static void evaporate(Valley *v) {
  for (int i = 0; i < cells(&v->water); i++)
    v->water.at[i] -= clamp(0.00004f * v->warmth.at[i], 0, v->water.at[i]);
}

void pass_weather(Valley *v) {
  gather_clouds(v);
  blow(v);
  warm(v);
  precipitate(v);
  melt(v);
  evaporate(v);
}
