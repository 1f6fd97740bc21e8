#include "view.h"

enum { REACH = 40 };

/* The steepest slope at which land is seen in one direction. */
static float horizon(const Field *height, int x, int y, int east, int south) {
  float eye = height->at[y * height->size + x], slope = 0;
  for (int far = 1; far < REACH; far++) {
    int column = x + far * east, row = y + far * south;
    if (column < 0 || row < 0 || column >= height->size || row >= height->size) break;
    float rise = (height->at[row * height->size + column] - eye) / far;
    if (rise > slope) slope = rise;
  }
  return slope;
}

static float open_sky(const Field *height, int x, int y) {
  float open = 0;
  for (int south = -1; south <= 1; south++)
    for (int east = -1; east <= 1; east++)
      if (east || south) open += 0.125f / (1 + horizon(height, x, y, east, south));
  return open;
}

static float sunshine(const Field *height, int x, int y, float sun) {
  return clamp(1 - horizon(height, x, y, -1, 1) / sun, 0, 1);
}

float light_at(const Valley *v, int x, int y, float sun) {
  return 0.6f * open_sky(&v->height, x, y) + 0.45f * sunshine(&v->height, x, y, sun);
}
