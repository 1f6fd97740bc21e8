#ifndef MIXER_H
#define MIXER_H

enum { FRAMES = 1024, TRACKS = 8 };

void mix(float *restrict out, const float *restrict track, float gain, int frames);
float smooth(float *samples, float level, int frames);

#endif
