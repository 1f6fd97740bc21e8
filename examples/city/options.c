#include "valley.h"
#include <stdlib.h>
#include <string.h>

static long number(const char *word, long least, long most) {
  char *end;
  long value = strtol(word, &end, 10);
  if (end == word || *end || value < least || value > most) fail("%s: give %ld to %ld", word, least, most);
  return value;
}

static void set_picture(Options *options, const char *path) {
  if (strlen(path) >= sizeof options->picture) fail("the picture's path is too long");
  strcpy(options->picture, path);
}

Options read_options(int count, char **words) {
  Options options = {.size = 256, .days = 400, .seed = 11};
  for (int i = 1; i < count; i++) {
    if (!strcmp(words[i], "-v")) verbose = 1;
    else if (i + 1 == count) fail("usage: city [-v] [-n SIZE] [-d DAYS] [-s SEED] [-o PICTURE.ppm]");
    else if (!strcmp(words[i], "-n")) options.size = number(words[++i], 32, 4096);
    else if (!strcmp(words[i], "-d")) options.days = number(words[++i], 0, 100000);
    else if (!strcmp(words[i], "-s")) options.seed = number(words[++i], 0, 1000000);
    else if (!strcmp(words[i], "-o")) set_picture(&options, words[++i]);
    else fail("%s: no such option", words[i]);
  }
  return options;
}
