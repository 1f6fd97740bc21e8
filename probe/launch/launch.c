/* launch NAME=VALUE... -- COMMAND...
 *
 *   folder=DIR          where to write
 *   sampler=KIND        perf, timer, none, or auto for perf if it works and else the timer
 *   timer=LIBRARY       the timer sampler
 *   event=NAME          repeatable; frequency=N and call-graph=KIND go with it
 *   preload=LIBRARY     a probe; trace=NAME is the variable that tells it its folder
 *   ceilings=DIR        where the measured speeds of nodes are kept; without it, none is measured
 *   set=NAME=VALUE      a variable for the command; repeatable
 *
 * The command is our child, and so inherits the processors and memory policy that we were given. */
#include "launch.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { REFUSED = 2, CANNOT_RUN = 126, NO_SUCH_PROGRAM = 127 };

static const int FORWARDED[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};

/* An MPI's own launcher comes first: inside a batch job, Slurm's variable describes the job. */
static const char *const RANK_VARIABLES[] = {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK",
                                             "MV2_COMM_WORLD_RANK", "PALS_RANKID"};

static char **settings, **command;
static char host[256];
static pid_t child;

char *text(const char *format, ...) {
  va_list values;
  va_start(values, format);
  char *made;
  if (vasprintf(&made, format, values) < 0) _exit(CANNOT_RUN);
  va_end(values);
  return made;
}

void put_field(FILE *out, const char *name, const char *value) {
  fprintf(out, "%s ", name);
  for (; *value; value++) fprintf(out, strchr("%\n\r", *value) ? "%%%02X" : "%c", *value);
  fputc('\n', out);
}

static char *value_of(char *word, const char *name) {
  size_t length = strlen(name);
  return strncmp(word, name, length) == 0 && word[length] == '=' ? word + length + 1 : NULL;
}

static const char *setting(const char *name, const char *otherwise) {
  for (char **word = settings; *word; word++)
    if (value_of(*word, name)) return value_of(*word, name);
  return otherwise;
}

static long long now(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return time.tv_sec * 1000000000LL + time.tv_nsec;
}

static long long nanoseconds(struct timeval time) {
  return time.tv_sec * 1000000000LL + time.tv_usec * 1000LL;
}

static int rank(void) {
  for (size_t i = 0; i < sizeof RANK_VARIABLES / sizeof *RANK_VARIABLES; i++)
    if (getenv(RANK_VARIABLES[i])) return atoi(getenv(RANK_VARIABLES[i]));
  return getenv("SLURM_STEP_ID") && getenv("SLURM_PROCID") ? atoi(getenv("SLURM_PROCID")) : -1;
}

/* The user's own libraries stay first. */
static void preload(const char *library) {
  const char *others = getenv("LD_PRELOAD"), *options = getenv("ASAN_OPTIONS");
  setenv("LD_PRELOAD", others && *others ? text("%s:%s", others, library) : library, 1);
  /* Else a sanitized program refuses to start behind a preloaded library. */
  setenv("ASAN_OPTIONS", text("verify_asan_link_order=0:%s", options ? options : ""), 1);
}

/* LD_PRELOAD has no way to quote its separators, so such a path is named by our descriptor. */
static const char *preloadable(const char *library) {
  if (!library || !strpbrk(library, " :$\t\n")) return library;
  return text("/proc/%d/fd/%d", getpid(), open(library, O_RDONLY | O_CLOEXEC));
}

static char *stem_of(pid_t process) { return text("%s/%s-%d", setting("folder", "."), host, process); }

/* Waits at the gate until the launcher has said whether the timer is to sample. perf sees what is
 * done after that. */
static void become_command(int gate, const char *timer, const char *probe) {
  char uses_timer;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (char **word = settings; *word; word++)
    if (value_of(*word, "set")) putenv(value_of(*word, "set"));
  setenv("OPTWEAVE_STEM", stem_of(getpid()), 1);
  if (probe) {
    char *folder = text("%s/trace", setting("folder", "."));
    mkdir(folder, 0777);
    setenv(setting("trace", ""), folder, 1);
    preload(probe);
  }
  if (read(gate, &uses_timer, 1) != 1) _exit(REFUSED);
  if (uses_timer && timer) {
    int has_stacks = strcmp(setting("call-graph", ""), "none") != 0;
    setenv("OPTWEAVE_TIMER", text("%s %d", setting("frequency", "999"), has_stacks), 1);
    preload(timer);
  }
  execvp(command[0], command);
  int cause = errno;
  fprintf(stderr, "optweave: %s: %s\n", command[0], strerror(cause));
  _exit(cause == ENOENT ? NO_SUCH_PROGRAM : CANNOT_RUN);
}

/* What a terminal sends reaches the command by itself. */
static void forward(int signal, siginfo_t *info, void *context) {
  (void)context;
  int saved = errno;
  if (info->si_code != SI_KERNEL && child > 0) kill(child, signal);
  errno = saved;
}

static void forward_signals(void) {
  struct sigaction action = {.sa_sigaction = forward, .sa_flags = SA_SIGINFO | SA_RESTART};
  for (size_t i = 0; i < sizeof FORWARDED / sizeof *FORWARDED; i++)
    sigaction(FORWARDED[i], &action, NULL);
  signal(SIGXFSZ, SIG_IGN);
}

/* A reader sees the earlier description or this one, never a part. */
static int describe(const char *stem, const char *facts, const struct perf *perf) {
  char *fresh = text("%s.new", stem);
  FILE *out = fopen(fresh, "we");
  if (!out) return 0;
  fputs(facts, out);
  if (perf->counters >= 0) fprintf(out, "counters %d\nprecision %d\n", perf->counters, perf->precision);
  if (perf->problem[0]) put_field(out, "problem", perf->problem);
  fputs("end\n", out);
  return fclose(out) == 0 && rename(fresh, text("%s.process", stem)) == 0;
}

/* Returns the sampler that will run. */
static const char *start_sampler(struct perf *perf, const char *stem) {
  const char *asked = setting("sampler", "auto");
  if (strcmp(asked, "timer") == 0 || strcmp(asked, "none") == 0) return asked;
  struct sampling sampling = {.frequency = setting("frequency", NULL),
                              .call_graph = setting("call-graph", "dwarf"),
                              .shares_node = rank() >= 0};
  for (char **word = settings; *word && sampling.event_count < MOST_EVENTS; word++)
    if (value_of(*word, "event")) sampling.events[sampling.event_count++] = value_of(*word, "event");
  if (perf_attach(perf, &sampling, child, stem)) return "perf";
  if (strcmp(asked, "auto") == 0) return "timer";
  fprintf(stderr, "optweave: can't sample on %s, as %s; try without --events and --sampler\n", host,
          perf->problem);
  exit(REFUSED);
}

static int end_as(int status) {
  if (WIFSIGNALED(status)) {
    prctl(PR_SET_DUMPABLE, 0); /* Our core file would replace the command's. */
    signal(WTERMSIG(status), SIG_DFL);
    raise(WTERMSIG(status));
  }
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

int main(int count, char **words) {
  int divider = 1, gate[2];
  while (divider < count && strcmp(words[divider], "--") != 0) divider++;
  if (divider + 1 >= count) {
    fputs("optweave: the wrapper needs a command, as in: srun RUN/wrap ./app\n", stderr);
    return REFUSED;
  }
  words[divider] = NULL;
  settings = words + 1;
  command = words + divider + 1;
  gethostname(host, sizeof host - 1);
  for (char *at = host; (at = strpbrk(at, "/ %\n")); at++) *at = '_';
  mkdir(setting("folder", "."), 0777);
  describe_node(setting("folder", "."), host);

  const char *timer = preloadable(setting("timer", NULL));
  const char *probe = preloadable(setting("preload", NULL));
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, gate) != 0 || (child = fork()) < 0) {
    perror("optweave: can't start the command");
    return CANNOT_RUN;
  } else if (child == 0) {
    close(gate[1]);
    become_command(gate[0], timer, probe);
  }
  close(gate[0]);
  signal(SIGCHLD, SIG_DFL);
  forward_signals();

  const char *stem = stem_of(child);
  struct perf perf = {.counters = -1};
  const char *sampler = start_sampler(&perf, stem);
  long long start = now(CLOCK_MONOTONIC);
  char *facts = text("host %s\npid %d\nrank %d\nsampler %s\nstart %lld\nepoch %lld\n", host, child,
                     rank(), sampler, start, now(CLOCK_REALTIME));
  if (!describe(stem, facts, &perf))
    fprintf(stderr, "optweave: warning: %s: %s; %s runs unrecorded\n", stem, strerror(errno), command[0]);

  char uses_timer = strcmp(sampler, "timer") == 0;
  long long released = now(CLOCK_MONOTONIC);
  send(gate[1], &uses_timer, 1, MSG_NOSIGNAL);
  int status = 0;
  struct rusage usage = {0};
  while (wait4(child, &status, 0, &usage) < 0 && errno == EINTR) continue;
  long long end = now(CLOCK_MONOTONIC);
  if (probe && status != 0) { /* The probe can't note its own death; see docs/tracing.md. */
    const char *mark = text("%s/trace/%s-%d-%llx.failed", setting("folder", "."), host, child, end);
    close(open(mark, O_WRONLY | O_CREAT | O_CLOEXEC, 0666));
  }
  child = 0;
  facts = text("%sstatus %d\nreleased %lld\nended %lld\nuser %lld\nsystem %lld\npeak %lld\n", facts,
               WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status), released, end,
               nanoseconds(usage.ru_utime), nanoseconds(usage.ru_stime), 1024LL * usage.ru_maxrss);
  if (perf.pid) perf_finish(&perf, stem);
  describe(stem, facts, &perf);
  /* Afterwards, so that the command neither waits for it nor finds the caches flushed. */
  if (setting("ceilings", NULL) && rank() <= 0 && WIFEXITED(status))
    describe_ceilings(setting("folder", "."), host, setting("ceilings", ""));
  return end_as(status);
}
