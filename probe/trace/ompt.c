/* Records OpenMP through its tool interface (OpenMP 5.1, chapter 4), which the runtimes of LLVM and
 * Intel have. gcc lacks omp-tools.h, so the few numbers that we need stand here. */
#include "openmp.h"

#include <stdlib.h>

enum callback {
  PARALLEL_BEGIN = 3,
  PARALLEL_END = 4,
  TASK_CREATE = 5,
  TASK_SCHEDULE = 6,
  IMPLICIT_TASK = 7,
  SYNC_REGION_WAIT = 16,
  MUTEX_RELEASED = 17,
  MUTEX_ACQUIRE = 26,
  MUTEX_ACQUIRED = 27,
};
enum { BEGIN = 1, INITIAL_TASK = 1, EXPLICIT_TASK = 4 };
enum { EXPLICIT_BARRIER = 3, TASK_WAIT = 5, TASK_GROUP = 6, REDUCTION = 7 };
enum { LOCK = 1, NEST_LOCK = 3, CRITICAL = 5, ORDERED = 7 };
enum {
  COMPLETE = 1,
  CANCELLED = 3,
  DETACHED = 4,
  EARLY_FULFILL = 5,
  LATE_FULFILL = 6,
  DEPENDENCE = 8
};

/* A worker hears of a region's end only when the next begins, so the end is kept here a while. */
static struct team {
  uint64_t key, end;
  uintptr_t site;
} teams[4096];

enum { MOST_NESTED = 16 };
static __thread uint64_t team_keys[MOST_NESTED], wait_start;
static __thread unsigned nesting;
static __thread const void *awaited;

static struct team *team_of(uint64_t key) { return &teams[key % COUNT(teams)]; }

static uint64_t team_key(void) { return nesting ? team_keys[(nesting - 1) % MOST_NESTED] : 0; }

static uint64_t now_or_end_of_team(void) {
  struct team *team = team_of(team_key());
  uint64_t end = LOAD(team->end);
  return end && LOAD(team->key) == team_key() ? end : now();
}

static void on_parallel_begin(void *task, void *frame, uint64_t *parallel, unsigned threads,
                              int flags, const void *site) {
  (void)task, (void)frame, (void)threads, (void)flags;
  *parallel = openmp_new_key();
  *team_of(*parallel) = (struct team){*parallel, 0, (uintptr_t)site};
  if (is_recording()) note_sync(now(), SYNC_FORK, *parallel);
}

static void on_parallel_end(uint64_t *parallel) { STORE(team_of(*parallel)->end, now()); }

static void on_implicit_task(int endpoint, uint64_t *parallel, uint64_t *task, unsigned threads,
                             unsigned index, int flags) {
  (void)task, (void)threads;
  if (flags & INITIAL_TASK || !is_recording()) return;
  if (endpoint == BEGIN) {
    uint64_t key = team_keys[nesting++ % MOST_NESTED] = *parallel, time = now();
    enter((struct callee){ROLE_OMP_PARALLEL, "omp parallel", 0, team_of(key)->site}, 0, time);
    if (index != 0) mark_worker();
    note_sync(time, SYNC_TEAM, key);
  } else if (nesting) {
    leave_role(ROLE_OMP_PARALLEL, now_or_end_of_team());
    nesting--;
  }
}

static void on_sync_wait(int kind, int endpoint, void *parallel, void *task, const void *caller) {
  (void)parallel, (void)task;
  if (kind == REDUCTION || !is_recording()) return;
  bool is_for_tasks = kind == TASK_WAIT || kind == TASK_GROUP;
  enum role role = is_for_tasks ? ROLE_OMP_TASK_WAIT : ROLE_OMP_BARRIER;
  if (endpoint == BEGIN) {
    const char *name = kind == TASK_WAIT          ? "omp taskwait"
                       : kind == TASK_GROUP       ? "omp taskgroup"
                       : kind == EXPLICIT_BARRIER ? "omp barrier"
                                                  : "omp implicit barrier";
    uintptr_t site = caller ? (uintptr_t)caller : team_of(team_key())->site;
    enter((struct callee){role, name, 0, site}, 0, now());
  } else {
    uint64_t end = now_or_end_of_team();
    if (!is_for_tasks && team_key()) note_sync(end, SYNC_BARRIER, team_key());
    leave_role(role, end);
  }
}

/* An implicit task has none of these, and so has 0 for its data. */
struct task {
  uint64_t key;
  uintptr_t site;
  bool is_running;
};

static void on_task_create(void *parent, void *frame, struct task **task, int flags, int depends,
                           const void *site) {
  (void)parent, (void)frame, (void)depends;
  if (!(flags & EXPLICIT_TASK) || !is_recording() || !(*task = malloc(sizeof **task))) return;
  **task = (struct task){openmp_create_task(), (uintptr_t)site, false};
}

/* A task that another one interrupts stays open beneath it. An untied one can move to another
 * thread, and is then a call on each. */
static void on_task_schedule(struct task **prior, int status, struct task **next) {
  if (status == EARLY_FULFILL || status == LATE_FULFILL || status == DEPENDENCE) return;
  struct task *old = prior ? *prior : NULL, *fresh = next ? *next : NULL;
  bool has_ended = status == COMPLETE || status == CANCELLED || status == DETACHED;
  bool goes_deeper = !has_ended && fresh && !fresh->is_running;
  uint64_t time = now();
  if (goes_deeper) {
    fresh->is_running = true;
    openmp_begin_task(fresh->key, fresh->site, 0, time);
  } else if (old && old->is_running && (has_ended || old != fresh)) {
    old->is_running = false;
    leave_role(ROLE_OMP_TASK, time);
  }
  if (old && has_ended) {
    free(old);
    *prior = NULL;
  }
}

static bool is_waited_for(int kind) {
  return (kind == LOCK || kind == NEST_LOCK || kind == CRITICAL || kind == ORDERED) &&
         is_recording();
}

/* A failed test of a lock, and a nested lock that we hold, are never reported as acquired. */
static void on_mutex_acquire(int kind, unsigned hint, unsigned method, const void *lock) {
  (void)hint, (void)method;
  if (!is_waited_for(kind)) return;
  if (awaited) add_waiter(awaited, -1);
  awaited = lock;
  wait_start = openmp_await(lock);
}

static void on_mutex_acquired(int kind, const void *lock, const void *site) {
  if (!awaited || awaited != lock) return;
  awaited = NULL;
  const char *name = kind == CRITICAL  ? "omp critical"
                     : kind == ORDERED ? "omp ordered"
                                       : "omp lock";
  openmp_acquire(name, lock, (uintptr_t)site, wait_start);
}

static void on_mutex_released(int kind, const void *lock, const void *site) {
  if (is_waited_for(kind)) note_if_awaited("omp release", lock, SYNC_RELEASE, (uintptr_t)site);
}

static int initialize(procedure (*look_up)(const char *), int device, void *data) {
  (void)device, (void)data;
  int (*set)(enum callback, procedure) =
      (int (*)(enum callback, procedure))look_up("ompt_set_callback");
  set(PARALLEL_BEGIN, (procedure)on_parallel_begin);
  set(PARALLEL_END, (procedure)on_parallel_end);
  set(IMPLICIT_TASK, (procedure)on_implicit_task);
  set(SYNC_REGION_WAIT, (procedure)on_sync_wait);
  set(TASK_CREATE, (procedure)on_task_create);
  set(TASK_SCHEDULE, (procedure)on_task_schedule);
  set(MUTEX_ACQUIRE, (procedure)on_mutex_acquire);
  set(MUTEX_ACQUIRED, (procedure)on_mutex_acquired);
  set(MUTEX_RELEASED, (procedure)on_mutex_released);
  return 1;
}

static void finalize(void *data) { (void)data; }

struct tool {
  __typeof__(&initialize) initialize;
  __typeof__(&finalize) finalize;
  uint64_t data;
};

/* A runtime serves one tool, and one that the user has named goes first. */
EXPORT struct tool *ompt_start_tool(unsigned version, const char *runtime);
struct tool *ompt_start_tool(unsigned version, const char *runtime) {
  (void)version, (void)runtime;
  static struct tool tool = {initialize, finalize, 0};
  const char *others = getenv("OMP_TOOL_LIBRARIES");
  return process_records() && !(others && *others) ? &tool : NULL;
}
