// Mixes eight tracks, block by block. Two versions of the mixer are linked with this file.
#include <stdio.h>

#include "mixer.h"

enum { BLOCKS = 12000 };

static float tracks[TRACKS][FRAMES];
static float out[FRAMES];

int main(void) {
  for (int t = 0; t < TRACKS; t++)
    for (int i = 0; i < FRAMES; i++)
      tracks[t][i] = (float)(i * (t + 2) % 200 - 100) / 100;

  float level = 0;
  for (int block = 0; block < BLOCKS; block++) {
    for (int i = 0; i < FRAMES; i++)
      out[i] = 0;
    for (int t = 0; t < TRACKS; t++)
      mix(out, tracks[t], 0.5f + 0.1f * (float)t, FRAMES);
    level = smooth(out, level, FRAMES);
  }
  printf("level %.4f\n", level);
  return 0;
}
