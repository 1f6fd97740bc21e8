#pragma once
#include <stddef.h>
#include <stdint.h>

extern int verbose;
extern size_t bytes_allocated;

void note(const char *format, ...);
_Noreturn void fail(const char *format, ...);
void *allocate(size_t count, size_t size);

typedef struct {
  uint64_t state;
} Random;

Random seeded(uint64_t seed);
uint32_t scramble(uint32_t bits);
float uniform(Random *random);
int below(Random *random, int limit);
int happens(Random *random, float chance);

typedef struct {
  int *items, first, end;
} Queue;

/* It takes so many items in all. */
Queue create_queue(int capacity);
void free_queue(Queue *queue);
void enqueue(Queue *queue, int item);
int dequeue(Queue *queue);
int is_empty(const Queue *queue);

static inline float lesser(float a, float b) {
  return a < b ? a : b;
}

static inline float greater(float a, float b) {
  return a > b ? a : b;
}

static inline float clamp(float value, float low, float high) {
  return lesser(high, greater(low, value));
}

static inline float mix(float from, float to, float share) {
  return from + (to - from) * share;
}
