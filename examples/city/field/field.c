#include "field.h"
#include <stdlib.h>

void resize(Field *f, int size) {
  free(f->at);
  f->size = size;
  f->at = size ? allocate(cells(f), sizeof(float)) : NULL;
}

void fill(Field *f, float value) {
  for (int i = 0, n = cells(f); i < n; i++) f->at[i] = value;
}

void scale(Field *f, float factor) {
  for (int i = 0, n = cells(f); i < n; i++) f->at[i] *= factor;
}

void add_scaled(Field *f, const Field *other, float factor) {
  for (int i = 0, n = cells(f); i < n; i++) f->at[i] += factor * other->at[i];
}

void swap(Field *a, Field *b) {
  Field kept = *a;
  *a = *b;
  *b = kept;
}

void clear_border(Field *f) {
  int n = f->size;
  for (int i = 0; i < n; i++) {
    f->at[i] = f->at[n * (n - 1) + i] = 0;
    f->at[n * i] = f->at[n * i + n - 1] = 0;
  }
}
