#ifndef LIMITER_H
#define LIMITER_H

float soft_clip(float x);

#endif
