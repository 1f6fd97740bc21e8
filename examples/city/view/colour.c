#include "view.h"

static Colour covered(Colour under, Colour over, float amount) {
  float share = clamp(amount, 0, 1);
  return (Colour){mix(under.red, over.red, share), mix(under.green, over.green, share),
                  mix(under.blue, over.blue, share)};
}

static Colour ground_colour(const Valley *v, int cell) {
  Colour colour = covered((Colour){0.6f, 0.58f, 0.55f}, (Colour){0.5f, 0.4f, 0.27f}, 3 * v->soil.at[cell]);
  colour = covered(colour, (Colour){0.5f, 0.66f, 0.3f}, v->grass.at[cell]);
  return covered(colour, (Colour){0.13f, 0.36f, 0.18f}, v->trees.at[cell]);
}

Colour colour_at(const Valley *v, int cell) {
  Colour colour = covered(ground_colour(v, cell), (Colour){0.12f, 0.3f, 0.55f}, 12 * v->water.at[cell]);
  return covered(colour, (Colour){1, 1, 1}, 60 * v->snow.at[cell]);
}

Colour dimmed(Colour colour, float light) {
  return covered((Colour){0, 0, 0.05f}, colour, light);
}

float brightness(Colour colour) {
  return 0.3f * colour.red + 0.6f * colour.green + 0.1f * colour.blue;
}
