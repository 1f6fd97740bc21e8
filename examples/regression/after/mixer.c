#include "../mixer.h"

// Now in a file of its own, so that other effects can use it.
#include "limiter.h"

void mix(float *restrict out, const float *restrict track,
         float gain, int frames) {
  for (int i = 0; i < frames; i++)
    out[i] += soft_clip(gain * track[i]);
}

// A low-pass filter: each sample needs the one before.
float smooth(float *samples, float level, int frames) {
  for (int i = 0; i < frames; i++) {
    level += 0.25f * (samples[i] - level);
    samples[i] = level;
  }
  return level;
}
