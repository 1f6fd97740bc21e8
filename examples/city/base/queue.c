#include "base.h"
#include <stdlib.h>

Queue create_queue(int capacity) {
  return (Queue){.items = allocate(capacity, sizeof(int))};
}

void free_queue(Queue *queue) {
  free(queue->items);
}

void enqueue(Queue *queue, int item) {
  queue->items[queue->end++] = item;
}

int dequeue(Queue *queue) {
  return queue->items[queue->first++];
}

int is_empty(const Queue *queue) {
  return queue->first == queue->end;
}
