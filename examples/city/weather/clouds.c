#include "weather.h"

static void add_cloud(Field *cloud, int x, int y, int radius) {
  for (int row = y - radius; row <= y + radius; row++)
    for (int column = x - radius; column <= x + radius; column++) {
      if (row < 0 || column < 0 || row >= cloud->size || column >= cloud->size) continue;
      float far = (float)((row - y) * (row - y) + (column - x) * (column - x)) / (radius * radius);
      cloud->at[row * cloud->size + column] += 0.05f * greater(0, 1 - far);
    }
}

void gather_clouds(Valley *v) {
  int n = v->cloud.size;
  while (happens(&v->random, 0.7f)) {
    int x = below(&v->random, n), y = below(&v->random, n);
    add_cloud(&v->cloud, x, y, n / 8 + below(&v->random, n / 8));
  }
}

static float gust(Random *random) {
  return 3 * (uniform(random) - 0.5f);
}

void blow(Valley *v) {
  float east = 2 + gust(&v->random), south = gust(&v->random);
  drift(&v->cloud, &v->spare, east, south);
}
