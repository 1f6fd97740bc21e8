#include "base.h"

static uint32_t next_bits(Random *random) {
  random->state = random->state * 6364136223846793005u + 1;
  return scramble(random->state >> 32);
}

Random seeded(uint64_t seed) {
  Random random = {seed};
  next_bits(&random);
  return random;
}

uint32_t scramble(uint32_t bits) {
  bits = (bits ^ bits >> 16) * 0x9e3779b1u;
  bits = (bits ^ bits >> 13) * 0x9e3779b1u;
  return bits ^ bits >> 16;
}

float uniform(Random *random) {
  return (next_bits(random) >> 8) / 16777216.0f;
}

int below(Random *random, int limit) {
  return next_bits(random) % limit;
}

int happens(Random *random, float chance) {
  return uniform(random) < chance;
}
