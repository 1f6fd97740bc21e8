#include "../mixer.h"

// Rounds off the peaks of a signal between -1.5 and 1.5.
static float soft_clip(float x) {
  return x - 0.148f * x * x * x;
}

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
