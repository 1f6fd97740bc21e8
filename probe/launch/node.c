/* Describes the processor of this node. */
#include "launch.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The first line of a file about one processor, or "". The next call overwrites it. */
static const char *fact(int cpu, const char *name) {
  static char line[256];
  char *path = text("/sys/devices/system/cpu/cpu%d/%s", cpu, name);
  FILE *in = fopen(path, "re");
  if (!in || !fgets(line, sizeof line, in)) line[0] = 0;
  if (in) fclose(in);
  free(path);
  line[strcspn(line, "\n")] = 0;
  return line;
}

/* /proc/cpuinfo repeats itself for each processor, after an empty line. */
static void copy_first_processor(FILE *out) {
  FILE *in = fopen("/proc/cpuinfo", "re");
  char *line = NULL;
  size_t room = 0;
  while (in && getline(&line, &room, in) > 1) {
    line[strcspn(line, "\n")] = 0;
    put_field(out, "cpuinfo", line);
  }
  free(line);
  if (in) fclose(in);
}

static void count_cores(FILE *out) {
  int cores = 0;
  for (int cpu = 0, all = (int)sysconf(_SC_NPROCESSORS_CONF); cpu < all; cpu++) {
    const char *siblings = fact(cpu, "topology/thread_siblings_list");
    cores += siblings[0] && atoi(siblings) == cpu;
  }
  long threads = sysconf(_SC_NPROCESSORS_ONLN);
  fprintf(out, "cores %ld\nthreads %ld\n", cores ? cores : threads, threads);
}

int cache_sizes(long *bytes, int most) {
  int count = 0;
  for (int index = 0; count < most && fact(0, text("cache/index%d/level", index))[0]; index++)
    if (strcmp(fact(0, text("cache/index%d/type", index)), "Instruction") != 0)
      bytes[count++] = 1024 * atol(fact(0, text("cache/index%d/size", index)));
  return count;
}

static void list_caches(FILE *out) {
  long bytes[MOST_CACHES];
  for (int level = 0, count = cache_sizes(bytes, MOST_CACHES); level < count; level++)
    fprintf(out, "cache %ld\n", bytes[level]);
}

void describe_node(const char *folder, const char *host) {
  FILE *out = fopen(text("%s/%s.cpu", folder, host), "wxe");
  if (!out) return;
  copy_first_processor(out);
  count_cores(out);
  list_caches(out);
  fputs("end\n", out);
  fclose(out);
}
