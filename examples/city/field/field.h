/* A square grid of numbers, row by row. */
#pragma once
#include "../base/base.h"

typedef struct {
  int size;
  float *at;
} Field;

static inline int cells(const Field *f) {
  return f->size * f->size;
}

void resize(Field *f, int size);
void fill(Field *f, float value);
void scale(Field *f, float factor);
void add_scaled(Field *f, const Field *other, float factor);
void swap(Field *a, Field *b);
void clear_border(Field *f);

void blur(Field *f, Field *spare);
void drift(Field *f, Field *spare, float east, float south);
float steepness(const Field *f, int cell);
float sample(const Field *f, float x, float y);

float mean(const Field *f);
float deviation(const Field *f);
float median(const Field *f);
float highest(const Field *f);
float share_above(const Field *f, float level);

float fractal(float x, float y, int octaves, uint32_t seed);
float ridges(float x, float y, uint32_t seed);
