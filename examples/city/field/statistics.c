#include "field.h"
#include <math.h>

float mean(const Field *f) {
  double sum = 0;
  for (int i = 0; i < cells(f); i++) sum += f->at[i];
  return sum / cells(f);
}

float deviation(const Field *f) {
  double middle = mean(f), sum = 0;
  for (int i = 0; i < cells(f); i++) sum += (f->at[i] - middle) * (f->at[i] - middle);
  return sqrt(sum / cells(f));
}

float highest(const Field *f) {
  float top = f->at[0];
  for (int i = 1; i < cells(f); i++) top = greater(top, f->at[i]);
  return top;
}

float share_above(const Field *f, float level) {
  int count = 0;
  for (int i = 0; i < cells(f); i++) count += f->at[i] > level;
  return (float)count / cells(f);
}

/* By bisection, for values that aren't negative. */
float median(const Field *f) {
  float low = 0, high = highest(f);
  for (int step = 0; step < 20; step++) {
    float middle = (low + high) / 2;
    if (share_above(f, middle) > 0.5f) low = middle;
    else high = middle;
  }
  return low;
}
