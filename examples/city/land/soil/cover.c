#include "../land.h"

void spread_soil(Valley *v) {
  for (int i = 0; i < cells(&v->soil); i++) v->soil.at[i] = greater(0, 0.8f - steepness(&v->height, i));
  fill(&v->moisture, 0.4f);
}

static float steepest_rest(const Valley *v, int cell) {
  return 0.5f + 0.3f * v->grass.at[cell] + 0.6f * v->trees.at[cell];
}

static int lowest_neighbour(const Field *height, int cell) {
  int lowest = cell;
  for (int down = -1; down <= 1; down++)
    for (int across = -1; across <= 1; across++) {
      int other = cell + down * height->size + across;
      if (height->at[other] < height->at[lowest]) lowest = other;
    }
  return lowest;
}

static void move_soil(Valley *v, int from, int to, float amount) {
  v->soil.at[from] -= amount;
  v->height.at[from] -= amount;
  v->soil.at[to] += amount;
  v->height.at[to] += amount;
}

void slide(Valley *v) {
  int n = v->soil.size;
  for (int y = 1; y < n - 1; y++)
    for (int i = y * n + 1; i < y * n + n - 1; i++) {
      int to = lowest_neighbour(&v->height, i);
      float excess = v->height.at[i] - v->height.at[to] - steepest_rest(v, i);
      if (excess > 0) move_soil(v, i, to, lesser(v->soil.at[i], excess / 4));
    }
}
