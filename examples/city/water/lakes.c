#include "water.h"
#include <stdlib.h>

enum { LEAST_CELLS = 20 };

static int is_deep(const Field *water, int cell) {
  return cell >= 0 && cell < cells(water) && water->at[cell] > 0.1f;
}

static int flood(const Field *water, int start, char *seen, Queue *queue) {
  int area = 0, steps[] = {-1, 1, -water->size, water->size};
  seen[start] = 1;
  for (enqueue(queue, start); !is_empty(queue); area++) {
    int cell = dequeue(queue);
    for (int way = 0; way < 4; way++) {
      int next = cell + steps[way];
      if (is_deep(water, next) && !seen[next]) {
        seen[next] = 1;
        enqueue(queue, next);
      }
    }
  }
  return area;
}

int count_lakes(const Valley *v) {
  int lakes = 0, n = cells(&v->water);
  char *seen = allocate(n, 1);
  Queue queue = create_queue(n);
  for (int i = 0; i < n; i++)
    if (!seen[i] && is_deep(&v->water, i)) lakes += flood(&v->water, i, seen, &queue) >= LEAST_CELLS;
  free_queue(&queue);
  free(seen);
  return lakes;
}
