/* Opens a thread's lane, finds it room, and closes it when the thread ends. */
#include "lane.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Chunks double up to this size: a short thread takes little, and no pause is long. */
enum { MOST_CHUNK_BYTES = 512 << 10, FIRST_FRAMES = 128, FIRST_CALLS = 512, FIRST_ITEMS = 64 };

static pthread_key_t farewell;
static bool has_farewell;

void *allocate(size_t bytes) {
  int error = errno;
  void *start = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  errno = error;
  return start == MAP_FAILED ? NULL : start;
}

static void *doubled(void *start, size_t bytes) {
  int error = errno;
  void *moved = mremap(start, bytes, 2 * bytes, MREMAP_MAYMOVE);
  errno = error;
  return moved == MAP_FAILED ? NULL : moved;
}

/* A new item of zeros, or null. */
void *vector_add(struct vector *vector, size_t item_size) {
  if (vector->count == vector->room) {
    void *items = vector->room ? doubled(vector->items, vector->room * item_size)
                               : allocate(FIRST_ITEMS * item_size);
    if (!items) return NULL;
    vector->items = items;
    vector->room = vector->room ? 2 * vector->room : FIRST_ITEMS;
  }
  return (char *)vector->items + item_size * vector->count++;
}

void vector_free(struct vector *vector, size_t item_size) {
  if (vector->room) munmap(vector->items, vector->room * item_size);
}

static struct chunk_header *add_chunk(struct lane *lane, enum chunk_kind kind, size_t least,
                                      const struct chunk_header *last) {
  size_t wanted = last ? 2 * (size_t)last->size : 0;
  struct shelter shelter;
  file_lock(&shelter);
  struct chunk_header *chunk = file_add_chunk(
      kind, lane->number, least, wanted < MOST_CHUNK_BYTES ? wanted : MOST_CHUNK_BYTES);
  file_unlock(&shelter);
  return chunk;
}

void lane_add_events(struct lane *lane) {
  struct chunk_header *last = lane->events;
  struct chunk_header *chunk = add_chunk(lane, CHUNK_EVENTS, 2 * MOST_EVENT_BYTES, last);
  if (!chunk) return;
  lane->events = chunk;
  lane->at = (unsigned char *)(chunk + 1);
  lane->limit = (unsigned char *)chunk + chunk->size - MOST_EVENT_BYTES;
  if (last) munmap(last, last->size);
}

void lane_add_frames(struct lane *lane) {
  struct frame *frames = doubled(lane->frames, lane->frame_room * sizeof *frames);
  if (!frames) return;
  lane->frames = frames;
  lane->frame_room *= 2;
}

/* A row of zeros with its size, or null. It counts once its kind is committed. */
void *lane_add_row(struct lane *lane, size_t size) {
  size = (size + 7) & ~(size_t)7;
  if ((size_t)(lane->table_limit - lane->table_at) < size) {
    struct chunk_header **tables = lane->tables.items;
    size_t count = lane->tables.count;
    struct chunk_header *chunk =
        add_chunk(lane, CHUNK_TABLE, size, count ? tables[count - 1] : NULL);
    if (!chunk) return NULL;
    struct chunk_header **kept = vector_add(&lane->tables, sizeof *kept);
    if (kept) *kept = chunk;
    lane->table_at = (unsigned char *)(chunk + 1);
    lane->table_limit = (unsigned char *)chunk + chunk->size;
  }
  struct row *row = (struct row *)lane->table_at;
  lane->table_at += size;
  row->size = (uint32_t)size;
  return row;
}

static void free_lane(struct lane *lane) {
  struct chunk_header **tables = lane->tables.items;
  for (size_t i = 0; i < lane->tables.count; i++) munmap(tables[i], tables[i]->size);
  vector_free(&lane->tables, sizeof *tables);
  vector_free(&lane->traffic, sizeof(struct traffic_row *));
  lane_free_calls(lane);
  if (lane->events) munmap(lane->events, lane->events->size);
  if (lane->frames) munmap(lane->frames, lane->frame_room * sizeof *lane->frames);
  munmap(lane, sizeof *lane);
}

/* Asks for all the rounds of destructors but the last, so that the program's own are recorded. */
static void close_lane(void *data) {
  struct lane *lane = data;
  if (lane != local.lane) return; /* It is the parent's, after a fork. */
  if (++lane->farewells < PTHREAD_DESTRUCTOR_ITERATIONS - 1) {
    pthread_setspecific(farewell, lane);
    return;
  }
  local.in_probe = 0; /* A cancelled thread may have been in here. */
  leave_all();
  lane->thread->end = clock_monotonic();
  local.is_ignored = true;
  COMMIT(local.shortcuts, NULL);
  COMMIT(local.lane, NULL);
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  free_lane(lane);
}

static bool describe_thread(struct lane *lane) {
  struct thread_row *row = lane->thread = lane_add_row(lane, sizeof *row);
  if (!row) return false;
  row->tid = (int32_t)syscall(SYS_gettid);
  row->handle = (uint64_t)pthread_self();
  row->start = row->tid == getpid() ? process.start : clock_monotonic();
  prctl(PR_GET_NAME, row->name);
  COMMIT(row->row.kind, ROW_THREAD);
  return true;
}

/* A thread that we saw created has its number already. Others pass 0. */
void lane_open(unsigned number) {
  local.is_ignored = true;
  struct lane *lane = process_records() ? allocate(sizeof *lane) : NULL;
  if (!lane) return;
  lane->number = number ? number : ADD(process.threads, 1);
  lane->frames = allocate(FIRST_FRAMES * sizeof *lane->frames);
  lane->frame_room = FIRST_FRAMES;
  lane->calls = allocate(FIRST_CALLS * sizeof *lane->calls);
  lane->call_mask = FIRST_CALLS - 1;
  if (!lane->frames || !lane->calls || !describe_thread(lane)) {
    free_lane(lane);
    return;
  }
  lane->frames[0].place = UINTPTR_MAX;
  struct shelter shelter;
  file_lock(&shelter);
  if (!has_farewell) has_farewell = pthread_key_create(&farewell, close_lane) == 0;
  file_unlock(&shelter);
  if (has_farewell) pthread_setspecific(farewell, lane);
  local.is_ignored = false;
  local.lane = lane;
}
