/* What the wrappers of MPI, threads and OpenMP write with. */
#include "lane.h"

#include <sys/prctl.h>

uint64_t now(void) {
  if (UNLIKELY(local.in_probe)) return clock_monotonic();
  local.in_probe = HERE;
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  uint64_t time = clock_now(&local.clock);
  let_go();
  return time;
}

/* What MPI does inside a call is its own affair. */
bool is_recording(void) {
  return !local.in_probe && !local.in_mpi && !local.is_ignored && process.records;
}

void begin_thread(unsigned number) {
  local.in_probe = HERE;
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  if (!local.lane) lane_open(number);
  let_go();
}

void enter(struct callee callee, uintptr_t place, uint64_t time) {
  struct lane *lane = hold(true);
  if (!lane) return;
  if (place) pop_to(lane, place, time);
  /* After a tail call from a body that we called, the construct around it is the nearest site. */
  const struct call *around = lane->frames[lane->depth].call;
  if (UNLIKELY(is_in_probe(callee.site)) && around) callee.site = around->callee.site;
  struct call *call = find_call(lane, callee.role, callee.name, callee.function, callee.site);
  struct frame *frame = call ? push(lane, call, place) : NULL;
  unsigned char *at = frame && call->row ? start_frame(lane, frame, time) : NULL;
  if (at) end_event(lane, TAG_ENTER, at);
  let_go();
}

void leave(uintptr_t place, uint64_t time) {
  struct lane *lane = hold(false);
  if (!lane) return;
  pop_to(lane, place, time);
  let_go();
}

void leave_role(enum role role, uint64_t time) {
  struct lane *lane = hold(false);
  if (!lane) return;
  size_t depth = lane->depth;
  while (depth > 0 && lane->frames[depth].call->callee.role != role) depth--;
  while (depth > 0 && lane->depth >= depth) pop(lane, time);
  let_go();
}

/* When the thread or the process ends. By now the thread may have been given a name. */
void leave_all(void) {
  struct lane *lane = hold(false);
  if (!lane) return;
  while (lane->depth > 0) pop(lane, 0);
  prctl(PR_GET_NAME, lane->thread->name);
  let_go();
}

void mark_worker(void) {
  if (local.lane) local.lane->thread->is_worker = true;
}

bool is_in_traced_call(void) {
  return !local.in_probe && local.lane && local.lane->frames[local.lane->depth].is_traced;
}

void note_sync(uint64_t time, enum sync sync, uintptr_t key) {
  NOTE(time, NOTE_SYNC, sync, (int64_t)key);
}

void optweave_probe_note(uint64_t time, enum tag tag, unsigned count, const int64_t *values) {
  struct lane *lane = hold(true);
  if (!lane) return;
  unsigned char *at = begin_event(lane, time);
  if (at) {
    at = put(at, count);
    for (unsigned i = 0; i < count; i++) at = put_signed(at, values[i]);
    end_event(lane, tag, at);
  }
  let_go();
}

static struct traffic_row *traffic_to(struct lane *lane, int peer) {
  while (lane->traffic.count <= (size_t)peer) {
    if (!vector_add(&lane->traffic, sizeof(struct traffic_row *))) return NULL;
  }
  struct traffic_row **row = (struct traffic_row **)lane->traffic.items + peer;
  if (!*row && (*row = lane_add_row(lane, sizeof **row))) {
    (*row)->peer = peer;
    COMMIT((*row)->row.kind, ROW_TRAFFIC);
  }
  return *row;
}

void optweave_probe_traffic(int peer, uint64_t bytes) {
  struct lane *lane = hold(true);
  if (!lane) return;
  struct traffic_row *row = traffic_to(lane, peer);
  if (row) {
    row->bytes += bytes;
    row->messages++;
  }
  let_go();
}
