/* Whether and how this process is recorded, from its start to its exit. The settings are:
 *
 *   OPTWEAVE_TRACE        the folder to write to, as an absolute path
 *   OPTWEAVE_TRACE_MODE   any of the words "totals" and "unthrottled"
 *   OPTWEAVE_TRACE_RANKS  ranks and ranges, such as 0,4-7
 *   OPTWEAVE_TRACE_BYTES  the most that the run may write
 *   OPTWEAVE_TRACE_MPI_*  see mpi_entries.c */
#include "probe.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct process process;
__thread struct local local;

static char folder[PATH_MAX], chosen_ranks[4096];
static uint64_t size_cap;
static int announced_rank = -1, world_size;
static pid_t pid;

static const char *const LAUNCHERS[] = {"mpirun", "mpiexec", "orterun", "orted", "prterun",
                                        "prte",   "prted",   "hydra_",  "srun",  "slurmstepd",
                                        "aprun",  "jsrun",   "mpispawn"};

static const char *setting(const char *name) {
  const char *value = getenv(name);
  return value ? value : "";
}

static int first_number(const char *const *names, int otherwise) {
  for (; *names; names++) {
    if (*setting(*names)) return atoi(setting(*names));
  }
  return otherwise;
}

/* How many of the ranks from first to last are to be recorded. The ranges don't overlap. */
static long count_chosen(long first, long last) {
  if (!*chosen_ranks) return last - first + 1;
  long count = 0;
  for (char *rest = chosen_ranks;; rest++) {
    long low = strtol(rest, &rest, 10);
    long high = *rest == '-' ? strtol(rest + 1, &rest, 10) : low;
    if (low < first) low = first;
    if (high > last) high = last;
    if (low <= high) count += high - low + 1;
    if (*rest != ',') return count;
  }
}

/* Tells the reader that MPI calls were to be expected. */
static void mark_launch(void) {
  static char path[PATH_MAX + 16];
  snprintf(path, sizeof path, "%s/launched", folder);
  int mark = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  if (mark >= 0) close(mark);
}

/* Its threads are not the user's. */
static bool is_launcher(void) {
  const char *name = basename(process.executable);
  for (size_t i = 0; i < COUNT(LAUNCHERS); i++) {
    size_t length = strlen(LAUNCHERS[i]);
    if (strncmp(name, LAUNCHERS[i], length) != 0) continue;
    if (!name[length] || name[length] == '.' || name[length - 1] == '_') return true;
  }
  return false;
}

/* The parent's chunks are shared with it, so the child starts a file of its own. */
static void start_child(void) {
  if (local.in_mpi || local.in_probe) process.records = false;
  file_forget();
  local.shortcuts = NULL;
  local.lane = NULL;
  local.is_ignored = false;
  process.threads = 0;
  process.start = clock_monotonic();
  process.writes_events = !process.totals_only;
  pid = getpid();
}

static void configure(void) {
  static const char *const ranks[] = {"OMPI_COMM_WORLD_RANK", "PMIX_RANK",   "PMI_RANK",
                                      "MV2_COMM_WORLD_RANK",  "PALS_RANKID", NULL};
  static const char *const tasks[] = {"SLURM_PROCID", NULL}; /* A batch script has it too. */
  static const char *const sizes[] = {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS",
                                      NULL};
  snprintf(folder, sizeof folder, "%s", setting("OPTWEAVE_TRACE"));
  if (readlink("/proc/self/exe", process.executable, sizeof process.executable - 1) < 0) {
    snprintf(process.executable, sizeof process.executable, "%s", program_invocation_name);
  }
  if (!*folder || is_launcher()) return;
  snprintf(chosen_ranks, sizeof chosen_ranks, "%s", setting("OPTWEAVE_TRACE_RANKS"));
  announced_rank = first_number(ranks, getenv("SLURM_STEP_ID") ? first_number(tasks, -1) : -1);
  if (announced_rank == 0) mark_launch();
  world_size = first_number(sizes, 0);
  if (announced_rank >= 0 && !count_chosen(announced_rank, announced_rank)) return;
  size_cap = strtoull(setting("OPTWEAVE_TRACE_BYTES"), NULL, 10);
  process.totals_only = strstr(setting("OPTWEAVE_TRACE_MODE"), "totals");
  process.throttles = !strstr(setting("OPTWEAVE_TRACE_MODE"), "unthrottled");
  process.writes_events = !process.totals_only;
  process.start = clock_monotonic();
  pid = getpid();
  clock_start();
  process.records = pthread_atfork(NULL, NULL, start_child) == 0;
}

/* Other libraries' constructors run before ours, and may make calls that we record. */
bool process_records(void) {
  static int state;
  enum { FRESH, STARTING, READY };
  int fresh = FRESH;
  if (UNLIKELY(__atomic_load_n(&state, __ATOMIC_ACQUIRE) != READY)) {
    if (!environ) return false; /* An ifunc's resolver runs before the C library has started. */
    if (!__atomic_compare_exchange_n(&state, &fresh, STARTING, false, __ATOMIC_ACQUIRE,
                                     __ATOMIC_ACQUIRE)) {
      return false;
    }
    int error = errno;
    configure();
    errno = error;
    COMMIT(state, READY);
  }
  return process.records;
}

static __typeof__(&_exit) next_exit(void) { return NEXT(_exit); }

/* A signal handler may exit, and can't look a function up. */
__attribute__((constructor)) static void start(void) {
  process_records();
  next_exit();
}

__attribute__((destructor)) static void finish(void) {
  if (!process.header || getpid() != pid) return; /* The child of a vfork shares our memory. */
  leave_all();
  process.header->wall_end = clock_wall();
  COMMIT(process.header->end, clock_monotonic());
}

EXPORT void _exit(int status) {
  finish();
  next_exit()(status);
  __builtin_unreachable();
}

EXPORT void _Exit(int status) { _exit(status); }

EXPORT int dlclose(void *library) {
  int result = NEXT(dlclose)(library);
  ADD(process.unloads, 1);
  return result;
}

void process_set_rank(int rank, int ranks) {
  struct shelter shelter;
  file_lock(&shelter);
  announced_rank = rank;
  if (ranks > 0) world_size = ranks;
  if (rank >= 0 && !count_chosen(rank, rank)) {
    process.records = process.writes_events = false;
    file_remove();
  } else if (process.header) {
    process.header->rank = rank;
    process.header->ranks = world_size;
    process.header->traced_ranks = process_traced_ranks();
  }
  file_unlock(&shelter);
}

int process_announced_rank(void) { return announced_rank; }

int process_traced_ranks(void) { return world_size > 0 ? (int)count_chosen(0, world_size - 1) : 0; }

uint64_t process_size_cap(void) { return size_cap; }

const char *process_folder(void) { return folder; }
