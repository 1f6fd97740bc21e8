/* A valley through some seasons: rain falls, rivers carve the land, and plants take what is left. */
#pragma once
#include "field/field.h"

typedef struct {
  int size, days;
  uint64_t seed;
  char picture[256];
} Options;

typedef struct {
  int day;
  Random random;
  Field height, hardness, soil, moisture;
  Field cloud, warmth, snow;
  Field water, east, south, silt;
  Field grass, trees;
  Field spare;
} Valley;

Options read_options(int count, char **words);

Valley *create_valley(int size, uint64_t seed);
void destroy_valley(Valley *v);
void pass_day(Valley *v);
void print_survey(const Valley *v);
