/* Follows a request from the call that starts it to the wait or test that finds it complete. */
#include "part.h"

#include <stdlib.h>

static struct table requests;

int64_t new_request_id(void) {
  static int64_t last;
  return ADD(last, 1);
}

void note_send(const struct request *request, uint64_t time) {
  if (request->peer < 0) return;
  optweave_probe_traffic(request->peer, (uint64_t)request->bytes);
  NOTE(time, NOTE_SEND, request->peer, request->tag, (int64_t)request->communicator->id,
       request->bytes, request->id);
}

void note_receive(const struct request *request, const MPI_Status *status, uint64_t time) {
  int peer = world_rank(request->communicator, status->MPI_SOURCE), is_cancelled = 0;
  MPI_Count bytes = 0;
  if (request->id) PMPI_Test_cancelled(status, &is_cancelled);
  if (peer < 0 || is_cancelled) return;
  PMPI_Get_elements_x(status, MPI_BYTE, &bytes);
  NOTE(time, NOTE_RECEIVE, peer, status->MPI_TAG, (int64_t)request->communicator->id, bytes,
       request->id);
}

void note_collective(const struct request *request, uint64_t time) {
  NOTE(time, NOTE_COLLECTIVE, request->tag, (int64_t)request->communicator->id, request->peer,
       request->bytes, request->id);
}

static void discard(struct request *request) {
  if (request) communicator_drop(request->communicator);
  free(request);
}

/* An MPI hands out one shared handle for all the sends that were complete at once. */
void keep_request(MPI_Request handle, const struct request *request, uint64_t time) {
  struct request *kept = malloc(sizeof *kept);
  if (!kept) return;
  *kept = *request;
  communicator_keep(kept->communicator);
  table_lock(&requests);
  struct request *old = table_swap(&requests, (word)handle, kept);
  table_unlock(&requests);
  if (old && old->is_active && old->kinds == SENDS) NOTE(time, NOTE_COMPLETE, old->id);
  if (old && old->is_active && old->kinds == IS_COLLECTIVE) note_collective(old, time);
  discard(old);
}

void *reserve(struct mpi_call *call, size_t bytes) {
  return call->memory = bytes <= sizeof call->small_memory ? call->small_memory : malloc(bytes);
}

static int request_count(struct mpi_call *call) {
  return !ARGUMENT(MPI_Request *, 'q') ? 0 : has(call, 'l') ? ARGUMENT(int, 'l') : 1;
}

void before_start(struct mpi_call *call) {
  for (int i = 0; i < request_count(call); i++) {
    table_lock(&requests);
    struct request *request = table_get(&requests, (word)ARGUMENT(MPI_Request *, 'q')[i]);
    table_unlock(&requests);
    if (!request || !request->is_persistent) continue;
    request->is_active = true;
    request->id = new_request_id();
    if (request->kinds & SENDS) note_send(request, call->start);
    if (request->kinds & RECEIVES) NOTE(call->start, NOTE_POST, request->id);
  }
}

void before_free_request(struct mpi_call *call) {
  if (!request_count(call)) return;
  table_lock(&requests);
  struct request *request = table_swap(&requests, (word)*ARGUMENT(MPI_Request *, 'q'), NULL);
  table_unlock(&requests);
  discard(request);
}

/* A request as it was before the call, which frees its handle for any thread to get again. */
struct pending {
  word handle;
  struct request *request;
};

/* The call holds its requests out of the table, and puts back those that aren't done with. */
void before_completion(struct mpi_call *call) {
  int count = request_count(call);
  if (count <= 0) return;
  struct pending *pending = reserve(call, (size_t)count * (sizeof *pending + sizeof(MPI_Status)));
  if (!pending) return;
  table_lock(&requests);
  for (int i = 0; i < count; i++) {
    word handle = (word)ARGUMENT(MPI_Request *, 'q')[i];
    pending[i] = (struct pending){handle, table_swap(&requests, handle, NULL)};
  }
  table_unlock(&requests);
  word *statuses = place_of(call, has(call, 's') ? 's' : 'S');
  if (*statuses == (word)(has(call, 's') ? MPI_STATUS_IGNORE : MPI_STATUSES_IGNORE)) {
    *statuses = (word)(pending + count);
  }
}

static void complete(struct pending *pending, const MPI_Status *status, uint64_t time) {
  struct request *request = pending->request;
  if (!request || !request->is_active) return;
  if (request->kinds & SENDS) NOTE(time, NOTE_COMPLETE, request->id);
  if (request->kinds & RECEIVES) note_receive(request, status, time);
  if (request->kinds & IS_COLLECTIVE) note_collective(request, time);
  request->is_active = false;
}

static void complete_those_done(struct mpi_call *call, struct pending *pending, int count) {
  const MPI_Status *statuses = ARGUMENT(MPI_Status *, has(call, 's') ? 's' : 'S');
  if (has(call, 'i')) {
    int index = *ARGUMENT(int *, 'i');
    if (index >= 0 && index < count) complete(&pending[index], statuses, call->end);
  } else if (has(call, 'k')) {
    for (int i = 0; i < *ARGUMENT(int *, 'k'); i++) {
      complete(&pending[ARGUMENT(int *, 'K')[i]], &statuses[i], call->end);
    }
  } else {
    for (int i = 0; i < count; i++) complete(&pending[i], &statuses[i], call->end);
  }
}

void after_completion(struct mpi_call *call) {
  struct pending *pending = call->memory;
  if (!pending) return;
  int count = request_count(call);
  if (call->has_succeeded) complete_those_done(call, pending, count);
  table_lock(&requests);
  for (int i = 0; i < count; i++) {
    struct request *request = pending[i].request;
    bool remains = request && (word)ARGUMENT(MPI_Request *, 'q')[i] == pending[i].handle;
    discard(remains ? table_swap(&requests, pending[i].handle, request) : request);
  }
  table_unlock(&requests);
}
