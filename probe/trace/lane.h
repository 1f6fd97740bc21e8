/* One thread's record: its tables, its events and its stack of open calls. All of it is for use
 * only by that thread, and only while local.in_probe keeps signal handlers out.
 *
 * The inline functions also run between two instructions of instrumented code. They must not call
 * the C library, which would change vector registers, other than through keeping_registers. */
#ifndef OPTWEAVE_LANE_H
#define OPTWEAVE_LANE_H
#include "clock.h"

/* A call is throttled once it was made this often from one place, in under this much on average. */
enum { THROTTLE_CALLS = 20000, THROTTLE_NANOS = 5000, THROTTLE_POLLS = 1000 };
enum { MOST_EVENT_BYTES = 96, MOST_PHASES = 64 };

struct call {
  struct callee callee;
  struct call_row *row; /* Absent for the runtime's own locks, and when there was no room. */
  unsigned id, unloads;
  bool is_throttled;
  uintptr_t first, second;
  uint64_t timed, nanos;
  struct call *from_anywhere; /* Stands for the same callee at all its sites. */
  unsigned untraced_depth;    /* Of that one: so that recursion counts once in the totals. */
};

/* Lets the entry hook count a throttled call without coming as far as C. */
enum { SHORTCUTS = 512 };
struct shortcut {
  uintptr_t function, site;
  uint64_t *count;
  unsigned unloads;
};

struct frame {
  struct call *call;
  uintptr_t place;
  uint64_t start, in_callees;
  bool is_timed, is_traced;
};

/* Private memory that can grow. The probe avoids malloc, which may be what it is recording. */
struct vector {
  void *items;
  size_t count, room;
};

struct lane {
  unsigned char *at, *limit;
  uint64_t time;
  struct frame *frames; /* The first is a guard, which no place lies above. */
  size_t depth, frame_room;
  struct call **calls; /* Open addressing. */
  size_t call_mask, call_count;
  struct vector call_blocks, modules, tables, traffic;
  struct chunk_header *events;
  unsigned char *table_at, *table_limit;
  struct thread_row *thread;
  unsigned number, call_rows, farewells;
  struct frame phases[MOST_PHASES];
  size_t phase_depth;
  struct shortcut shortcuts[SHORTCUTS];
};

/* lane.c */
void *allocate(size_t bytes);
void *vector_add(struct vector *vector, size_t item_size);
void vector_free(struct vector *vector, size_t item_size);
void lane_open(unsigned number);
void lane_add_events(struct lane *lane);
void lane_add_frames(struct lane *lane);
void *lane_add_row(struct lane *lane, size_t size);

/* calls.c */
struct call *lane_define_call(struct lane *lane, const struct callee *callee);
void lane_free_calls(struct lane *lane);

/* registers.c */
void keeping_registers(void (*function)(void *), void *argument);
void open_lane_slowly(void *unused);
void add_events_slowly(void *lane);
void add_frames_slowly(void *lane);
struct call *define_call_slowly(struct lane *lane, enum role role, const char *name,
                                uintptr_t function, uintptr_t site);

/* The thread's lane, with signal handlers kept out until let_go, or null. */
INLINE struct lane *hold(bool opens) {
  if (UNLIKELY(local.in_probe)) return NULL;
  local.in_probe = HERE;
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  if (UNLIKELY(!local.lane)) {
    if (opens && !local.is_ignored) keeping_registers(open_lane_slowly, NULL);
    if (!local.lane) local.in_probe = 0;
  }
  return local.lane;
}

INLINE void let_go(void) {
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  local.in_probe = 0;
}

INLINE unsigned char *put(unsigned char *at, uint64_t value) {
  for (; value >= 0x80; value >>= 7) *at++ = (unsigned char)(value | 0x80);
  *at = (unsigned char)value;
  return at + 1;
}

INLINE unsigned char *put_signed(unsigned char *at, int64_t value) {
  return put(at, (uint64_t)value << 1 ^ (uint64_t)(value >> 63));
}

/* Where the event goes on after its time, or null if events have stopped. */
INLINE unsigned char *begin_event(struct lane *lane, uint64_t time) {
  if (UNLIKELY(!LOAD(process.writes_events))) return NULL;
  if (UNLIKELY(lane->at >= lane->limit)) {
    keeping_registers(add_events_slowly, lane);
    if (lane->at >= lane->limit) return NULL;
  }
  if (UNLIKELY(time < lane->time)) time = lane->time;
  unsigned char *at = put(lane->at + 1, time - lane->time);
  lane->time = time;
  return at;
}

INLINE void end_event(struct lane *lane, enum tag tag, unsigned char *end) {
  COMMIT(*lane->at, (unsigned char)tag);
  lane->at = end;
}

INLINE struct call **call_slot(struct lane *lane, enum role role, const char *name,
                               uintptr_t function, uintptr_t site) {
  size_t i = mix(function << 20, site + (uintptr_t)name) >> 32;
  for (;; i++) {
    struct call **slot = &lane->calls[i & lane->call_mask];
    if (!*slot) return slot;
    const struct callee *known = &(*slot)->callee;
    if (known->site == site && known->function == function && known->name == name &&
        known->role == role) {
      return slot;
    }
  }
}

INLINE struct call *find_call(struct lane *lane, enum role role, const char *name,
                              uintptr_t function, uintptr_t site) {
  struct call *call = *call_slot(lane, role, name, function, site);
  if (call && call->unloads == LOAD(process.unloads)) return call;
  return define_call_slowly(lane, role, name, function, site);
}

/* The frame is not yet timed. It is absent only when memory has run out. */
INLINE struct frame *push(struct lane *lane, struct call *call, uintptr_t place) {
  if (UNLIKELY(lane->depth + 1 == lane->frame_room)) {
    keeping_registers(add_frames_slowly, lane);
    if (lane->depth + 1 == lane->frame_room) return NULL;
  }
  struct frame *frame = &lane->frames[lane->depth + 1];
  frame->call = call;
  local.top_place = frame->place = place ? place : frame[-1].place;
  frame->in_callees = 0;
  frame->is_timed = frame->is_traced = false;
  lane->depth++;
  if (call->row) call->row->calls++;
  return frame;
}

/* Where the enter event goes on, or null if there is none. */
INLINE unsigned char *start_frame(struct lane *lane, struct frame *frame, uint64_t time) {
  frame->start = time;
  frame->is_timed = true;
  unsigned char *at = frame->call->is_throttled ? NULL : begin_event(lane, time);
  if (!at) {
    frame->call->from_anywhere->untraced_depth++;
    return NULL;
  }
  frame->is_traced = true;
  frame->call->row->traced++;
  return put(at, frame->call->id);
}

INLINE bool is_too_frequent(const struct call *call) {
  enum role role = call->callee.role;
  if (role == ROLE_MPI_FAILED_POLL) return call->timed >= THROTTLE_POLLS;
  return call->timed >= THROTTLE_CALLS && call->nanos < call->timed * THROTTLE_NANOS &&
         (role == ROLE_FUNCTION || role == ROLE_OMP_TASK);
}

/* With the time 0, the clock is read, if the frame needs it. */
INLINE void pop(struct lane *lane, uint64_t time) {
  struct frame *frame = &lane->frames[lane->depth--];
  local.top_place = frame[-1].place;
  if (!frame->is_timed) {
    frame[-1].in_callees += frame->in_callees;
    return;
  }
  if (!time) time = clock_now(&local.clock);
  struct call *call = frame->call;
  uint64_t nanos = time > frame->start ? time - frame->start : 0;
  frame[-1].in_callees += nanos;
  call->timed++;
  call->nanos += nanos;
  if (UNLIKELY(process.throttles && !call->is_throttled && is_too_frequent(call))) {
    call->is_throttled = true;
    call->row->throttled = time;
  }
  if (frame->is_traced) {
    unsigned char *at = begin_event(lane, time);
    if (at) end_event(lane, TAG_LEAVE, at);
  } else {
    if (--call->from_anywhere->untraced_depth == 0) call->row->inclusive += nanos;
    if (nanos > frame->in_callees) call->row->exclusive += nanos - frame->in_callees;
  }
}

/* Ends the frames at and below a place. There are several after an exception or a longjmp. */
INLINE void pop_to(struct lane *lane, uintptr_t place, uint64_t time) {
  while (lane->frames[lane->depth].place <= place) pop(lane, time);
}

#endif
