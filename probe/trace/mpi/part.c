/* Says what each shape of call did, and records those that move data between two places. */
#include "part.h"

#include <stdlib.h>

static struct table messages; /* The matched ones, as the requests that will receive them. */

/* The caller's own mistakes are left for the caller's own call to report. */
int64_t size_of(int64_t count, MPI_Datatype type) {
  MPI_Count size = 0;
  if (count > 0 && type && type != MPI_DATATYPE_NULL) PMPI_Type_size_x(type, &size);
  return count * size;
}

int64_t count_of(struct mpi_call *call, char letter) {
  return call->signature->is_large ? ARGUMENT(int64_t, letter) : ARGUMENT(int, letter);
}

static int64_t data_size(struct mpi_call *call) {
  return size_of(has(call, 'n') ? count_of(call, 'n') : 1, ARGUMENT(MPI_Datatype, 'd'));
}

struct exchange {
  struct request request;
  MPI_Status status;
};

static struct exchange *begin_exchange(struct mpi_call *call, struct communicator *communicator) {
  struct exchange *exchange = reserve(call, sizeof *exchange);
  exchange->request = (struct request){.communicator = communicator, .peer = -1};
  if (has(call, 's') && ARGUMENT(MPI_Status *, 's') == MPI_STATUS_IGNORE) {
    *place_of(call, 's') = (word)&exchange->status;
  }
  return exchange;
}

static bool is_valid_send(struct mpi_call *call) {
  return has(call, 'p') && ARGUMENT(int, 't') >= 0 && count_of(call, 'n') >= 0 &&
         ARGUMENT(MPI_Datatype, 'd') != MPI_DATATYPE_NULL;
}

/* A send is noted before it is made, so that one that never returns is in the trace. */
static void before_point(struct mpi_call *call) {
  struct communicator *communicator = communicator_of(ARGUMENT(MPI_Comm, 'c'));
  if (!communicator) return;
  struct request *request = &begin_exchange(call, communicator)->request;
  request->is_persistent = call->signature->shape == SHAPE_PERSISTENT;
  request->is_active = !request->is_persistent;
  if (has(call, 'r') && request->is_active) request->id = new_request_id();
  if (is_valid_send(call) && (request->peer = world_rank(communicator, ARGUMENT(int, 'p'))) >= 0) {
    request->kinds |= SENDS;
    request->tag = ARGUMENT(int, 't');
    request->bytes = data_size(call);
    if (request->is_active) note_send(request, call->start);
  }
  if (has(call, 'P') && ARGUMENT(int, 'P') != MPI_PROC_NULL) {
    request->kinds |= RECEIVES;
    if (request->id) NOTE(call->start, NOTE_POST, request->id);
  }
}

static void after_point(struct mpi_call *call) {
  struct request *request = call->memory;
  if (!request || !request->kinds) return;
  if (has(call, 'r')) {
    keep_request(*ARGUMENT(MPI_Request *, 'r'), request, call->end);
  } else if (request->kinds & RECEIVES) {
    note_receive(request, ARGUMENT(MPI_Status *, 's'), call->end);
  }
}

static void after_probe(struct mpi_call *call) {
  struct communicator *communicator = communicator_of(ARGUMENT(MPI_Comm, 'c'));
  const MPI_Status *status = ARGUMENT(MPI_Status *, 's');
  int peer = communicator ? world_rank(communicator, status->MPI_SOURCE) : -1;
  struct request *request = peer >= 0 ? malloc(sizeof *request) : NULL;
  if (!request) return;
  *request = (struct request){new_request_id(), RECEIVES, false, true, communicator, -1, 0, 0};
  communicator_keep(communicator);
  NOTE(call->end, NOTE_POST, request->id);
  table_lock(&messages);
  free(table_swap(&messages, (word)*ARGUMENT(MPI_Message *, 'm'), request));
  table_unlock(&messages);
}

static void before_matched(struct mpi_call *call) {
  if (!ARGUMENT(MPI_Message *, 'm')) return;
  table_lock(&messages);
  struct request *request = table_swap(&messages, (word)*ARGUMENT(MPI_Message *, 'm'), NULL);
  table_unlock(&messages);
  if (request) begin_exchange(call, NULL)->request = *request;
  free(request);
}

static void after_one_sided(struct mpi_call *call, enum transfer transfer) {
  struct communicator *communicator = communicator_of_window(ARGUMENT(MPI_Win, 'y'));
  int peer = communicator ? world_rank(communicator, ARGUMENT(int, 'p')) : -1;
  if (peer >= 0) NOTE(call->end, NOTE_TRANSFER, transfer, peer, data_size(call));
}

/* A read can end early, at the end of the file. Only a status tells. */
static void after_file(struct mpi_call *call, enum transfer transfer) {
  int64_t bytes = data_size(call);
  MPI_Count done = bytes;
  if (has(call, 's') && bytes > 0)
    PMPI_Get_elements_x(ARGUMENT(MPI_Status *, 's'), MPI_BYTE, &done);
  NOTE(call->end, NOTE_TRANSFER, transfer, -1, done >= 0 && done < bytes ? done : bytes);
}

static void before(struct mpi_call *call) {
  switch (call->signature->shape) {
    case SHAPE_POINT:
    case SHAPE_PERSISTENT: before_point(call); break;
    case SHAPE_PROBE:
    case SHAPE_READ:
    case SHAPE_WRITE: begin_exchange(call, NULL); break;
    case SHAPE_MATCHED: before_matched(call); break;
    case SHAPE_START: before_start(call); break;
    case SHAPE_COMPLETE: before_completion(call); break;
    case SHAPE_FREE_REQUEST: before_free_request(call); break;
    case SHAPE_FREE: before_free(call); break;
    default: break;
  }
}

static void after_success(struct mpi_call *call) {
  switch (call->signature->shape) {
    case SHAPE_POINT:
    case SHAPE_PERSISTENT:
    case SHAPE_MATCHED: after_point(call); break;
    case SHAPE_PROBE: after_probe(call); break;
    case SHAPE_BARRIER:
    case SHAPE_BROADCAST:
    case SHAPE_SCATTER:
    case SHAPE_GATHER:
    case SHAPE_ALL_GATHER:
    case SHAPE_ALL_TO_ALL:
    case SHAPE_REDUCE_SCATTER:
    case SHAPE_SCAN: after_collective(call); break;
    case SHAPE_DUPLICATE:
    case SHAPE_DERIVE:
    case SHAPE_JOIN:
    case SHAPE_WINDOW: after_new_handle(call); break;
    case SHAPE_FENCE: {
      struct communicator *communicator = communicator_of_window(ARGUMENT(MPI_Win, 'y'));
      if (communicator) record_collective(call, communicator, PATTERN_LOOSE, -1, 0);
      break;
    }
    case SHAPE_PUT: after_one_sided(call, TRANSFER_PUT); break;
    case SHAPE_GET: after_one_sided(call, TRANSFER_GET); break;
    case SHAPE_ACCUMULATE: after_one_sided(call, TRANSFER_ACCUMULATE); break;
    case SHAPE_READ: after_file(call, TRANSFER_READ); break;
    case SHAPE_WRITE: after_file(call, TRANSFER_WRITE); break;
    default: break;
  }
}

static void after(struct mpi_call *call) {
  enum shape shape = call->signature->shape;
  if (call->has_succeeded) after_success(call);
  if (shape == SHAPE_COMPLETE) after_completion(call);
  if (shape == SHAPE_MATCHED && call->memory) {
    communicator_drop(((struct request *)call->memory)->communicator);
  }
  if (call->memory != call->small_memory) free(call->memory);
}

static void identify(int *rank, int *ranks) {
  PMPI_Comm_rank(MPI_COMM_WORLD, rank);
  PMPI_Comm_size(MPI_COMM_WORLD, ranks);
}

EXPORT extern const struct mpi_part optweave_mpi_part;
const struct mpi_part optweave_mpi_part = {before, after, identify};
