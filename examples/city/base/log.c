#include "base.h"
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

int verbose;
size_t bytes_allocated;

static void say(const char *format, va_list values) {
  fputs("city: ", stderr);
  vfprintf(stderr, format, values);
  fputc('\n', stderr);
}

void note(const char *format, ...) {
  va_list values;
  va_start(values, format);
  if (verbose) say(format, values);
  va_end(values);
}

void fail(const char *format, ...) {
  va_list values;
  va_start(values, format);
  say(format, values);
  va_end(values);
  exit(2);
}

void *allocate(size_t count, size_t size) {
  void *memory = calloc(count, size);
  if (!memory) fail("out of memory");
  bytes_allocated += count * size;
  return memory;
}
