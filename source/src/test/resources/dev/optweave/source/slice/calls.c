#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct grid { int n; double *u; double *v; };
static int level = 1;
static int seen = 5; // [c]

static int twice(int x) { // [a] [b]
  return 2 * x; // [a] [b]
}

void contexts(int a, // [a] [b:a]
              int b) {
  int first = twice(a); // [a] [b]
  int second = twice(b);
  printf("%d", first); // [a:first] [b]
  printf("%d", second);
}

void forward(void) {
  int n = 3; // [f:n]
  int other = 4;
  if (n > 2) // [f]
    other = 5; // [f]
  printf("%d", other); // [f]
  n = 0;
  printf("%d", n);
}

void note(int value) { // [c]
  seen = value; // [c]
}

int recall(void) { // [c]
  return seen; // [c:seen]
}

static void reset(void) { // [d]
  level = 0; // [d]
}

int kills(int x) { // [d]
  level = x;
  reset(); // [d]
  return level; // [d:level]
}

static struct grid *make(int n) { // [e]
  struct grid *g = malloc(sizeof *g); // [e]
  g->n = n;
  g->u = calloc(n, sizeof(double)); // [e]
  g->v = calloc(n, sizeof(double));
  return g; // [e]
}

static void fill(struct grid *g, double x, double y) { // [e]
  g->u[0] = x; // [e]
  g->v[0] = y;
}

double fields(void) { // [e]
  double x = 1; // [e]
  double y = 2;
  struct grid *g = make(4); // [e]
  fill(g, x, y); // [e]
  return g->u[0]; // [e:u]
}

int library(const char *text) { // [g]
  char copy[8]; // [g]
  int count = 0; // [g]
  int unused = 0;
  strcpy(copy, text); // [g]
  printf("%s %d", copy, unused);
  sscanf(copy, "%d", &count); // [g]
  return count; // [g:count]
}

int shapes(int n, int m) {
  int sum = 0;
  for (int i = 0; i < n && m; i++) {
    switch (i) {
    case 1:
      continue;
    case 2:
      sum = 2;
    default:
      goto out;
    }
  }
out:
  return sum;
}
