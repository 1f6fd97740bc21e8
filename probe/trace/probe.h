/* What the probe's files share. The probe runs inside a stranger's program: it prints nothing,
 * keeps no file open, leaves errno alone, and on any failure stops recording and steps aside. */
#ifndef OPTWEAVE_PROBE_H
#define OPTWEAVE_PROBE_H
#define _GNU_SOURCE
#undef _FORTIFY_SOURCE
#undef _FILE_OFFSET_BITS
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "format.h"

#define EXPORT __attribute__((visibility("default")))
#define INLINE static inline __attribute__((always_inline))
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define COUNT(array) (sizeof(array) / sizeof(array)[0])
#define LOAD(place) __atomic_load_n(&(place), __ATOMIC_RELAXED)
#define STORE(place, value) __atomic_store_n(&(place), value, __ATOMIC_RELAXED)
#define ADD(place, value) __atomic_add_fetch(&(place), value, __ATOMIC_SEQ_CST)
/* A kill can come between any two stores, so the one that makes a record valid comes last. */
#define COMMIT(place, value) __atomic_store_n(&(place), value, __ATOMIC_RELEASE)

#define CALLER ((uintptr_t)__builtin_return_address(0))
#define HERE ((uintptr_t)__builtin_frame_address(0))

INLINE uint64_t mix(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * 0x9e3779b97f4a7c15u;
  return hash ^ hash >> 29;
}

/* The linker defines these two. */
extern const char __ehdr_start[] __attribute__((visibility("hidden")));
extern const char __etext[] __attribute__((visibility("hidden")));

INLINE bool is_in_probe(uintptr_t address) {
  return address >= (uintptr_t)__ehdr_start && address < (uintptr_t)__etext;
}

/* What tells one row of calls from another. A name is a constant, and is compared by address. */
struct callee {
  enum role role;
  const char *name;
  uintptr_t function, site;
};

/* process.c */
struct process {
  unsigned unloads; /* Counts dlclose, after which an address may mean something else. */
  bool records, throttles, totals_only;
  bool writes_events;
  unsigned threads;
  uint64_t start;
  char executable[4096];
  struct file_header *header;
};
extern struct process process;
bool process_records(void);
void process_set_rank(int rank, int ranks);
int process_announced_rank(void);
int process_traced_ranks(void);
uint64_t process_size_cap(void);
const char *process_folder(void);

/* file.c. All but the first two are for use between them. */
struct shelter {
  sigset_t signals;
  int cancel_state, error;
};
void file_lock(struct shelter *shelter);
void file_unlock(const struct shelter *shelter);
bool file_open(void);
struct chunk_header *file_add_chunk(enum chunk_kind kind, unsigned thread, size_t least,
                                    size_t wanted);
void file_remove(void);
void file_forget(void);

/* clock.c */
struct clock {
  uint64_t ticks, nanos, rate, valid_ticks;
};
void clock_start(void);
uint64_t clock_monotonic(void);
uint64_t clock_wall(void);
uint64_t clock_identity(void);
uint64_t clock_read(struct clock *clock);

/* Of one thread. The hooks' assembly reads the first two. */
struct local {
  struct shortcut *shortcuts;
  uintptr_t top_place;        /* Of the innermost frame. */
  uintptr_t in_probe, in_mpi; /* Stack addresses, so that a jump past them can clear them. */
  uintptr_t site;             /* The user's call into a binding, which then calls what we record. */
  struct lane *lane;
  bool is_ignored;
  struct clock clock;
};
extern __thread struct local local __attribute__((tls_model("initial-exec")));

INLINE uintptr_t take_site(uintptr_t otherwise) {
  uintptr_t site = local.site;
  local.site = 0;
  return site ? site : otherwise;
}

/* events.c. A frame's place is where it lies on the stack, which is how it is found again. With
 * the place 0 it goes with the frame below it. Those with a long name also serve the MPI part. */
uint64_t now(void);
bool is_recording(void);
void begin_thread(unsigned number);
void enter(struct callee callee, uintptr_t place, uint64_t time);
void leave(uintptr_t place, uint64_t time);
void leave_role(enum role role, uint64_t time);
void leave_all(void);
void mark_worker(void);
void note_sync(uint64_t time, enum sync sync, uintptr_t key);
bool is_in_traced_call(void);
EXPORT void optweave_probe_note(uint64_t time, enum tag tag, unsigned count, const int64_t *values);
EXPORT void optweave_probe_traffic(int peer, uint64_t bytes);
#define NOTE(time, tag, ...)                                 \
  do {                                                       \
    const int64_t values_[] = {__VA_ARGS__};                 \
    optweave_probe_note(time, tag, COUNT(values_), values_); \
  } while (0)

/* next.c: the function that ours hides, as seen from the code that called ours. */
typedef void (*procedure)(void);
procedure find_global(const char *name, const char *version);
procedure find_next(const char *name, uintptr_t caller);
procedure find_for_caller(procedure *global, const char *name, const char *version,
                          uintptr_t caller);
#define NEXT_VERSION(name, version)                                                  \
  ({                                                                                 \
    static procedure global_;                                                        \
    procedure next_ = LOAD(global_);                                                 \
    if (UNLIKELY(!next_)) next_ = find_for_caller(&global_, #name, version, CALLER); \
    (__typeof__(&name))next_;                                                        \
  })
#define NEXT(name) NEXT_VERSION(name, NULL)

/* locks.c. A release is recorded only while some thread waits for that lock. */
void add_waiter(const void *lock, int change);
void note_if_awaited(const char *name, const void *lock, enum sync sync, uintptr_t site);

#endif
