#include "weather.h"
#include <math.h>

/* The year starts with spring. */
static float phase(int day) {
  return sinf(6.2832f * day / 365);
}

const char *season_name(int day) {
  static const char *const names[] = {"spring", "summer", "autumn", "winter"};
  return names[(day + 45) % 365 * 4 / 365];
}

float season_warmth(int day) {
  return 14 + 11 * phase(day);
}

float sun_height(int day) {
  return 0.6f + 0.3f * phase(day);
}
