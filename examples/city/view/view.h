#pragma once
#include "../valley.h"

typedef struct {
  float red, green, blue;
} Colour;

typedef struct {
  int size;
  Colour *pixels;
} Picture;

Colour colour_at(const Valley *v, int cell);
Colour dimmed(Colour colour, float light);
float brightness(Colour colour);
float light_at(const Valley *v, int x, int y, float sun);

Picture draw_valley(const Valley *v);
void free_picture(Picture *picture);
void save_picture(const Picture *picture, const char *path);
void print_sketch(const Picture *picture);
