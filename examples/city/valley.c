#include "valley.h"
#include "land/land.h"
#include "plants/plants.h"
#include "water/water.h"
#include "weather/weather.h"
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  void (*run)(Valley *);
  int every_days;
} Process;

static const Process processes[] = {
    {pass_weather, 1}, {pass_water, 1}, {soak, 2}, {weather_rock, 6}, {slide, 6}, {pass_plants, 3},
};

static void for_each_field(Valley *v, void (*act)(Field *, int), int size) {
  Field *all[] = {&v->height, &v->hardness, &v->soil,  &v->moisture, &v->cloud, &v->warmth, &v->snow,
                  &v->water,  &v->east,     &v->south, &v->silt,     &v->grass, &v->trees,  &v->spare};
  for (size_t i = 0; i < sizeof all / sizeof *all; i++) act(all[i], size);
}

Valley *create_valley(int size, uint64_t seed) {
  Valley *v = allocate(1, sizeof *v);
  v->random = seeded(seed);
  for_each_field(v, resize, size);
  raise_land(v);
  lay_strata(v);
  spread_soil(v);
  sow(v);
  return v;
}

void destroy_valley(Valley *v) {
  for_each_field(v, resize, 0);
  free(v);
}

void pass_day(Valley *v) {
  for (size_t i = 0; i < sizeof processes / sizeof *processes; i++)
    if (v->day % processes[i].every_days == 0) processes[i].run(v);
  v->day++;
}

static void print_field(const char *name, const Field *f) {
  printf("%-8s mean %7.3f  deviation %7.3f  median %7.3f  highest %7.3f\n", name, mean(f), deviation(f), median(f),
         highest(f));
}

void print_survey(const Valley *v) {
  printf("after %d days, in %s\n", v->day, season_name(v->day));
  print_field("height", &v->height);
  print_field("soil", &v->soil);
  print_field("water", &v->water);
  print_field("trees", &v->trees);
  printf("%d lakes; forest covers %.0f%%\n", count_lakes(v), 100 * forest_cover(v));
}
