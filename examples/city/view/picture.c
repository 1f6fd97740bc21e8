#include "../weather/weather.h"
#include "view.h"
#include <stdio.h>
#include <stdlib.h>

Picture draw_valley(const Valley *v) {
  int n = v->height.size;
  float sun = sun_height(v->day);
  Picture picture = {n, allocate(n * n, sizeof(Colour))};
  for (int y = 0; y < n; y++)
    for (int x = 0; x < n; x++) picture.pixels[y * n + x] = dimmed(colour_at(v, y * n + x), light_at(v, x, y, sun));
  return picture;
}

void free_picture(Picture *picture) {
  free(picture->pixels);
}

static void write_header(FILE *file, int size) {
  char header[40];
  sprintf(header, "P6 %d %d 255\n", size, size);
  fputs(header, file);
}

static void write_pixel(FILE *file, Colour colour) {
  fputc(255 * colour.red, file);
  fputc(255 * colour.green, file);
  fputc(255 * colour.blue, file);
}

void save_picture(const Picture *picture, const char *path) {
  FILE *file = fopen(path, "wb");
  if (!file) fail("%s: can't be written", path);
  write_header(file, picture->size);
  for (int i = 0; i < picture->size * picture->size; i++) write_pixel(file, picture->pixels[i]);
  if (fclose(file)) fail("%s: can't be written", path);
}

static char letter_for(Colour colour) {
  return "@#*+=-:. "[(int)clamp(14 * brightness(colour), 0, 8)];
}

void print_sketch(const Picture *picture) {
  int n = picture->size;
  for (int row = 0; row < 24; row++) {
    for (int column = 0; column < 64; column++) putchar(letter_for(picture->pixels[row * n / 24 * n + column * n / 64]));
    putchar('\n');
  }
}
