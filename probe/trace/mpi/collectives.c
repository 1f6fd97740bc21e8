/* Notes who must wait for whom in a collective, and how many bytes this rank gave to it. An
 * argument is looked at only where the standard calls it significant. */
#include "part.h"

void record_collective(struct mpi_call *call, struct communicator *communicator,
                       enum pattern pattern, int root, int64_t bytes) {
  struct request request = {.kinds = IS_COLLECTIVE,
                            .is_active = true,
                            .communicator = communicator,
                            .peer = root,
                            .tag = pattern,
                            .bytes = bytes};
  if (has(call, 'r')) {
    request.id = new_request_id();
    NOTE(call->start, NOTE_POST, request.id);
    keep_request(*ARGUMENT(MPI_Request *, 'r'), &request, call->end);
  } else {
    note_collective(&request, call->end);
  }
}

/* The bytes for one peer. In place, it is the receiving arguments that describe them. */
static int64_t share(struct mpi_call *call, int peer) {
  bool in_place = ARGUMENT(void *, 'x') == MPI_IN_PLACE && (has(call, 'D') || has(call, 'W'));
  const char *letters = in_place ? "NVDW" : "nvdw";
  int64_t count = has(call, letters[0])       ? count_of(call, letters[0])
                  : call->signature->is_large ? ARGUMENT(MPI_Count *, letters[1])[peer]
                                              : ARGUMENT(int *, letters[1])[peer];
  return size_of(count, has(call, letters[2]) ? ARGUMENT(MPI_Datatype, letters[2])
                                              : ARGUMENT(MPI_Datatype *, letters[3])[peer]);
}

static int64_t shares(struct mpi_call *call, int peers) {
  if (!has(call, 'v')) return peers * share(call, 0);
  int64_t bytes = 0;
  for (int peer = 0; peer < peers; peer++) bytes += share(call, peer);
  return bytes;
}

static void after_rooted(struct mpi_call *call, struct communicator *communicator) {
  int root = ARGUMENT(int, 'o'), own;
  bool is_root = root == (communicator->is_inter ? MPI_ROOT : communicator->rank);
  PMPI_Comm_rank(MPI_COMM_WORLD, &own);
  int world_root = is_root ? own : world_rank(communicator, root);
  enum shape shape = call->signature->shape;
  if (shape == SHAPE_GATHER) {
    int64_t bytes = root >= 0 ? share(call, communicator->rank) : 0;
    record_collective(call, communicator, PATTERN_ALL_TO_ONE, world_root, bytes);
  } else {
    int peers = shape == SHAPE_SCATTER ? communicator->peer_count : 1;
    record_collective(call, communicator, PATTERN_ONE_TO_ALL, world_root,
                      is_root ? shares(call, peers) : 0);
  }
}

void after_collective(struct mpi_call *call) {
  struct communicator *communicator = communicator_of(ARGUMENT(MPI_Comm, 'c'));
  enum shape shape = call->signature->shape;
  if (!communicator) return;
  if (has(call, 'o')) {
    after_rooted(call, communicator);
  } else if (shape == SHAPE_BARRIER) {
    record_collective(call, communicator, PATTERN_BARRIER, -1, 0);
  } else {
    int64_t bytes = shape == SHAPE_ALL_TO_ALL       ? shares(call, communicator->peer_count)
                    : shape == SHAPE_REDUCE_SCATTER ? shares(call, communicator->size)
                                                    : share(call, communicator->rank);
    record_collective(call, communicator, shape == SHAPE_SCAN ? PATTERN_SCAN : PATTERN_ALL_TO_ALL,
                      -1, bytes);
  }
}
