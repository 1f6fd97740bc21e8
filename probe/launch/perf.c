/* Attaches perf to a process that has not started its program yet. As perf is not that program's
 * parent, the program's streams, environment, signals and times are its own, and a perf that fails
 * takes nothing with it. */
#include "launch.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/perf_event.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NOT_FOUND = 127, COMPRESSES = 1, IS_RECENT = 2, MOST_WORDS = 2 * MOST_EVENTS + 32 };

static int can_count(unsigned type, unsigned event, unsigned precision) {
  struct perf_event_attr attr = {.type = type, .size = PERF_ATTR_SIZE_VER0, .config = event,
                                 .sample_period = 1000000, .disabled = 1, .exclude_kernel = 1,
                                 .exclude_hv = 1, .precise_ip = precision & 3};
  int counter = (int)syscall(SYS_perf_event_open, &attr, 0, -1, -1, 0);
  if (counter >= 0) close(counter);
  return counter >= 0;
}

/* perf would silently record cpu-clock for cycles, so the kernel is asked first. */
static int examine_counters(struct perf *perf) {
  if (!can_count(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CPU_CLOCK, 0)) {
    snprintf(perf->problem, sizeof perf->problem,
             "the kernel refuses perf (%s; see kernel.perf_event_paranoid)", strerror(errno));
    return 0;
  }
  perf->counters = can_count(PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES, 0);
  for (int level = 1; perf->counters && level <= 3; level++)
    if (can_count(PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES, level)) perf->precision = level;
  return 1;
}

static void choose_events(struct sampling *sampling, const struct perf *perf) {
  static const struct {
    const char *name;
    unsigned event;
  } wanted[] = {{"cycles", PERF_COUNT_HW_CPU_CYCLES},
                {"instructions", PERF_COUNT_HW_INSTRUCTIONS},
                {"cache-misses", PERF_COUNT_HW_CACHE_MISSES},
                {"branch-misses", PERF_COUNT_HW_BRANCH_MISSES}};
  for (size_t i = 0; perf->counters && i < sizeof wanted / sizeof *wanted; i++) {
    int level = 3;
    while (level >= 0 && !can_count(PERF_TYPE_HARDWARE, wanted[i].event, level)) level--;
    if (level >= 0)
      sampling->events[sampling->event_count++] = text("%s:u%.*s", wanted[i].name, level, "ppp");
  }
  if (sampling->event_count == 0) sampling->events[sampling->event_count++] = "cpu-clock:u";
}

/* perf locks a ring buffer for each processor. Beyond a small allowance, which the ranks of a node
 * share, that counts against the limit of the process. It is written out when half full, so what a
 * kill loses is less with a small one, which does for samples without a copy of the stack. */
static long buffer_pages(const struct sampling *sampling) {
  int shares_node = sampling->shares_node, has_stacks = strncmp(sampling->call_graph, "dwarf", 5) == 0;
  long page = sysconf(_SC_PAGESIZE), processors = sysconf(_SC_NPROCESSORS_ONLN);
  rlim_t budget = (rlim_t)(shares_node ? 16 : 128) << 20;
  struct rlimit limit;
  if (geteuid() != 0 && getrlimit(RLIMIT_MEMLOCK, &limit) == 0 && limit.rlim_cur < budget)
    budget = limit.rlim_cur;
  long each = (long)budget / processors - page, bytes = has_stacks ? 4 << 20 : 128 << 10;
  while (bytes > each && bytes > (shares_node ? 64 : 512) << 10) bytes /= 2;
  return bytes > page ? bytes / page : 1;
}

static void run_perf(const struct sampling *sampling, int features, pid_t target, const char *stem) {
  const char *usual = sampling->event_count > 2 ? "499" : "999";
  const char *words[MOST_WORDS] = {
      "perf", "record", "--no-buildid-cache", "--clockid", "CLOCK_MONOTONIC",
      "--freq", sampling->frequency ? sampling->frequency : usual,
      "--mmap-pages", text("%ld", buffer_pages(sampling)),
      "--pid", text("%d", target), "--output", text("%s.perf", stem)};
  int count = 0;
  while (words[count]) count++;
  for (int i = 0; i < sampling->event_count; i++)
    words[count++] = text("--event=%s", sampling->events[i]);
  if (strcmp(sampling->call_graph, "none") != 0) {
    words[count++] = text("--call-graph=%s", sampling->call_graph);
    if (features & IS_RECENT) words[count++] = "--user-callchains";
  }
  if (features & COMPRESSES) words[count++] = "--compression-level=1";
  if (features & IS_RECENT) {
    words[count++] = "--buildid-mmap";
    words[count++] = "--no-bpf-event";
  }
  /* perf starts this when its events are on, and stops when it ends. */
  words[count++] = "--";
  words[count++] = "/bin/cat";
  setenv("PERF_CONFIG", "/dev/null", 1);
  setenv("LC_ALL", "C", 1);
  unsetenv("LD_PRELOAD");
  execvp("perf", (char **)words);
  _exit(NOT_FOUND);
}

/* Returns 0 if perf records, or else its exit status. */
static int start(struct perf *perf, const struct sampling *sampling, int features, pid_t target,
                 const char *stem) {
  int ends[2], status = 0;
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return 1;
  perf->pid = fork();
  if (perf->pid == 0) {
    setsid(); /* Ctrl-C and a launcher's signals are for the program. */
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    dup2(ends[1], 0);
    dup2(ends[1], 1);
    dup2(open(text("%s.log", stem), O_WRONLY | O_CREAT | O_TRUNC, 0666), 2);
    for (int other = 3; other < 1024; other++) close(other);
    run_perf(sampling, features, target, stem);
  }
  close(ends[1]);
  char echo;
  if (send(ends[0], "\n", 1, MSG_NOSIGNAL) == 1 && read(ends[0], &echo, 1) == 1 && echo == '\n') {
    perf->leash = ends[0];
    return 0;
  }
  close(ends[0]);
  if (perf->pid > 0) waitpid(perf->pid, &status, 0);
  perf->pid = 0;
  unlink(text("%s.perf", stem));
  return WIFEXITED(status) && WEXITSTATUS(status) ? WEXITSTATUS(status) : 1;
}

/* Takes the first line of perf's messages that holds the words and says something. */
static void read_log(struct perf *perf, const char *stem, const char *words) {
  char *path = text("%s.log", stem), line[256];
  FILE *log = fopen(path, "re");
  while (log && !perf->problem[0] && fgets(line, sizeof line, log)) {
    line[strcspn(line, "\n")] = 0;
    if (strlen(line) > strlen("Warning:") && strstr(line, words))
      snprintf(perf->problem, sizeof perf->problem, "perf said: %s", line + strspn(line, " "));
  }
  if (log) fclose(log);
  unlink(path);
}

int perf_attach(struct perf *perf, const struct sampling *asked, pid_t target, const char *stem) {
  if (!examine_counters(perf)) return 0;
  struct sampling sampling = *asked;
  if (sampling.event_count == 0) choose_events(&sampling, perf);
  /* An older perf or kernel, or a perf without zstd, refuses some options. */
  for (int features = IS_RECENT | COMPRESSES; features >= 0; features--) {
    int status = start(perf, &sampling, features, target, stem);
    if (status == 0) return 1;
    if (status == NOT_FOUND) {
      strcpy(perf->problem, "perf is not installed");
      break;
    }
  }
  read_log(perf, stem, "");
  if (!perf->problem[0]) strcpy(perf->problem, "perf did not start");
  return 0;
}

void perf_finish(struct perf *perf, const char *stem) {
  close(perf->leash);
  while (waitpid(perf->pid, NULL, 0) < 0 && errno == EINTR) continue;
  read_log(perf, stem, "failed to write");
}
