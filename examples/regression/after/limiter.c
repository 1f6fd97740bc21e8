#include "limiter.h"

// Rounds off the peaks of a signal between -1.5 and 1.5.
float soft_clip(float x) {
  return x - 0.148f * x * x * x;
}
