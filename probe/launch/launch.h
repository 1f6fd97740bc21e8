/* The launcher is all that `optweave record` runs on a node: it starts one command, has it sampled,
 * and describes it in the run folder. docs/record.md has the files that it writes. */
#ifndef OPTWEAVE_LAUNCH_H
#define OPTWEAVE_LAUNCH_H

#define _GNU_SOURCE
#include <stdio.h>
#include <sys/types.h>

enum { MOST_EVENTS = 32, MOST_CACHES = 8 };

/* What to sample. */
struct sampling {
  const char *frequency; /* Samples a second, or NULL for the default. */
  const char *call_graph;
  const char *events[MOST_EVENTS];
  int event_count;
  int shares_node; /* Other ranks may run a perf of their own here. */
};

/* A perf that is attached to a process, or why there is none. */
struct perf {
  pid_t pid;
  int leash;     /* perf records until this is closed. */
  int counters;  /* Whether the node has hardware counters, or -1 if we may not ask. */
  int precision; /* The highest precise_ip that its cycle counter takes. */
  char problem[300];
};

/* Returns whether perf is recording into STEM.perf. */
int perf_attach(struct perf *perf, const struct sampling *sampling, pid_t target, const char *stem);
void perf_finish(struct perf *perf, const char *stem);

/* Writes the node's processor into FOLDER/HOST.cpu, unless another rank has done so. */
void describe_node(const char *folder, const char *host);

/* The sizes of the data caches that one core uses, from level 1 up. Returns how many there are. */
int cache_sizes(long *bytes, int most);

/* Writes the node's speeds into FOLDER/HOST.ceilings. They are measured unless CACHE/HOST has them. */
void describe_ceilings(const char *folder, const char *host, const char *cache);

/* Allocates the text, and ends the process if it can't. */
char *text(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* One "name value" line. */
void put_field(FILE *out, const char *name, const char *value);

#endif
