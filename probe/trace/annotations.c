/* The other end of include/optweave.h and optweave.f90, which look these functions up by name.
 * Programs are built with copies of those files, so the names and parameters here must stay. */
#include "lane.h"

#include <string.h>

enum { MOST_TEXT_BYTES = 1024, NAME_SLOTS = 4096 };

static size_t clipped(size_t length) { return length < MOST_TEXT_BYTES ? length : MOST_TEXT_BYTES; }

static const char *copy_of(const char *text, size_t length) {
  static char *at, *limit;
  if ((size_t)(limit - at) <= length) {
    if (!(at = limit = allocate(16 * MOST_TEXT_BYTES))) return NULL;
    limit += 16 * MOST_TEXT_BYTES;
  }
  memcpy(at, text, length);
  at += length + 1;
  return at - length - 1;
}

/* A constant with this text, as calls are told apart by the addresses of their names. */
static const char *intern(const char *text, size_t length) {
  static const char *names[NAME_SLOTS];
  static unsigned count;
  uint64_t hash = 0;
  for (size_t i = 0; i < length; i++) hash = mix(hash, (unsigned char)text[i]);
  for (;; hash++) {
    const char **slot = &names[hash % NAME_SLOTS];
    if (!__atomic_load_n(slot, __ATOMIC_ACQUIRE)) {
      struct shelter shelter;
      file_lock(&shelter);
      if (!*slot && count < NAME_SLOTS / 2) {
        COMMIT(*slot, copy_of(text, length));
        count++;
      }
      file_unlock(&shelter);
      if (!*slot) return "(further phases)";
    }
    if (strncmp(*slot, text, length) == 0 && strlen(*slot) == length) return *slot;
  }
}

static bool note_phase(struct lane *lane, enum tag tag, const struct call *call, uint64_t time) {
  unsigned char *at = begin_event(lane, time);
  if (at) end_event(lane, tag, put_signed(put(at, 1), call->id));
  return at;
}

EXPORT void optweave_probe_phase_begin(const char *name, size_t length);
void optweave_probe_phase_begin(const char *name, size_t length) {
  struct lane *lane = hold(true);
  if (!lane) return;
  struct call *call =
      find_call(lane, ROLE_PHASE, intern(name, strnlen(name, clipped(length))), 0, 0);
  if (call && call->row && lane->phase_depth < MOST_PHASES) {
    struct frame *phase = &lane->phases[lane->phase_depth++];
    *phase = (struct frame){.call = call, .start = clock_now(&local.clock)};
    call->row->calls++;
    phase->is_traced = note_phase(lane, NOTE_PHASE_BEGIN, call, phase->start);
    call->row->traced += phase->is_traced;
  }
  let_go();
}

/* Phases may overlap, so this ends the last of its name, wherever that stands. */
EXPORT void optweave_probe_phase_end(const char *name, size_t length);
void optweave_probe_phase_end(const char *name, size_t length) {
  struct lane *lane = hold(false);
  if (!lane) return;
  uint64_t time = clock_now(&local.clock);
  name = intern(name, strnlen(name, clipped(length)));
  for (size_t i = lane->phase_depth; i-- > 0;) {
    struct frame *phase = &lane->phases[i];
    if (phase->call->callee.name != name) continue;
    if (phase->is_traced) {
      note_phase(lane, NOTE_PHASE_END, phase->call, time);
    } else if (time > phase->start) {
      phase->call->row->inclusive += time - phase->start;
    }
    memmove(phase, phase + 1, (--lane->phase_depth - i) * sizeof *phase);
    break;
  }
  let_go();
}

static void add_metadata(const char *name, size_t name_length, const char *text, size_t length,
                         const void *number) {
  struct lane *lane = hold(true);
  if (!lane) return;
  name_length = strnlen(name, clipped(name_length));
  length = strnlen(text, clipped(length));
  struct metadata_row *row = lane_add_row(lane, sizeof *row + name_length + length + 2);
  if (row) {
    row->time = clock_now(&local.clock);
    row->is_number = number != NULL;
    if (number) memcpy(&row->number_bits, number, sizeof row->number_bits);
    memcpy(row->text, name, name_length);
    memcpy(row->text + name_length + 1, text, length);
    COMMIT(row->row.kind, ROW_METADATA);
  }
  let_go();
}

/* The number is a double. It comes by address, as the probe uses no vector register. */
EXPORT void optweave_probe_number(const char *name, size_t length, const void *number);
void optweave_probe_number(const char *name, size_t length, const void *number) {
  add_metadata(name, length, "", 0, number);
}

EXPORT void optweave_probe_text(const char *, size_t, const char *, size_t);
void optweave_probe_text(const char *name, size_t name_length, const char *text, size_t length) {
  add_metadata(name, name_length, text, length, NULL);
}
