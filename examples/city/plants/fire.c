#include "plants.h"

static int catches(Valley *v, int cell) {
  if (cell < 0 || cell >= cells(&v->trees) || v->trees.at[cell] < 0.1f) return 0;
  return happens(&v->random, v->trees.at[cell] * (1.4f - v->moisture.at[cell]));
}

static void burn(Valley *v, int cell, Queue *burning) {
  v->soil.at[cell] += 0.01f * v->trees.at[cell];
  v->trees.at[cell] = v->grass.at[cell] = 0.01f;
  enqueue(burning, cell);
}

static void spread_fire(Valley *v, Queue *burning) {
  while (!is_empty(burning)) {
    int cell = dequeue(burning);
    for (int down = -1; down <= 1; down++)
      for (int across = -1; across <= 1; across++) {
        int next = cell + down * v->trees.size + across;
        if (catches(v, next)) burn(v, next, burning);
      }
  }
}

void strike_lightning(Valley *v) {
  int cell = below(&v->random, cells(&v->trees));
  if (!catches(v, cell)) return;
  Queue burning = create_queue(cells(&v->trees));
  burn(v, cell, &burning);
  spread_fire(v, &burning);
  note("a fire took %d cells", burning.end);
  free_queue(&burning);
}
