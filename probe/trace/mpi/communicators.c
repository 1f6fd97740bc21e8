/* Gives a communicator one number in all its ranks, without a message. Its ranks agree on its
 * parent, on its members, and on how many such they have made before. */
#include "part.h"

#include <stdlib.h>
#include <string.h>

static struct table communicators, windows, births;

void communicator_keep(struct communicator *communicator) {
  if (communicator->id) ADD(communicator->uses, 1);
}

void communicator_drop(struct communicator *communicator) {
  if (communicator && communicator->id && ADD(communicator->uses, -1) == 0) {
    free(communicator->peers);
    free(communicator);
  }
}

/* It is -1 for MPI_PROC_NULL, and for a process of another launch. */
int world_rank(const struct communicator *communicator, int rank) {
  if (rank < 0 || rank >= communicator->peer_count) return -1;
  return communicator->peers ? communicator->peers[rank] : rank;
}

/* Frees the group. */
static int *members_of(MPI_Group group, int size, uint64_t *hash) {
  int *ranks = calloc((size_t)size + 1, sizeof *ranks);
  int *members = calloc((size_t)size + 1, sizeof *members);
  MPI_Group world;
  if (ranks && members && PMPI_Comm_group(MPI_COMM_WORLD, &world) == MPI_SUCCESS) {
    for (int i = 0; i < size; i++) ranks[i] = i;
    PMPI_Group_translate_ranks(group, size, ranks, world, members);
    PMPI_Group_free(&world);
    for (int i = 0; i < size; i++) {
      if (members[i] == MPI_UNDEFINED) members[i] = -1;
      *hash = mix(*hash + 1, (uint64_t)members[i]);
    }
  }
  free(ranks);
  PMPI_Group_free(&group);
  return members;
}

static uint64_t next_id(uint64_t family) {
  table_lock(&births);
  uintptr_t ordinal = (uintptr_t)table_get(&births, family) + 1;
  table_swap(&births, family, (void *)ordinal);
  table_unlock(&births);
  return mix(family, ordinal) >> 23 | 1; /* Six bytes in an event, and not the world's 0. */
}

static struct communicator *describe(MPI_Comm handle, uint64_t parent) {
  struct communicator *made = calloc(1, sizeof *made);
  if (!made) return NULL;
  int is_inter = 0;
  uint64_t own = 0, remote = 0;
  MPI_Group group;
  PMPI_Comm_rank(handle, &made->rank);
  PMPI_Comm_size(handle, &made->size);
  PMPI_Comm_test_inter(handle, &is_inter);
  PMPI_Comm_group(handle, &group);
  made->peers = members_of(group, made->peer_count = made->size, &own);
  if (is_inter) {
    free(made->peers);
    PMPI_Comm_remote_size(handle, &made->peer_count);
    PMPI_Comm_remote_group(handle, &group);
    made->peers = members_of(group, made->peer_count, &remote);
  }
  made->is_inter = is_inter;
  made->id = next_id(mix(parent, own + remote));
  made->uses = 1;
  return made;
}

/* The result of MPI_Comm_idup can't be asked yet, and translating all ranks again is slow. */
static struct communicator *duplicate(const struct communicator *parent) {
  struct communicator *made = malloc(sizeof *made);
  if (!made) return NULL;
  *made = *parent;
  size_t bytes = (size_t)parent->peer_count * sizeof *parent->peers;
  if (parent->peers && (made->peers = malloc(bytes))) memcpy(made->peers, parent->peers, bytes);
  made->id = next_id(mix(parent->id, 1));
  made->uses = 1;
  return made;
}

static struct communicator *look_up(struct table *table, word handle) {
  table_lock(table);
  struct communicator *known = table_get(table, handle);
  table_unlock(table);
  return known;
}

static void replace(struct table *table, word handle, struct communicator *communicator) {
  table_lock(table);
  struct communicator *old = table_swap(table, handle, communicator);
  table_unlock(table);
  communicator_drop(old);
}

/* It lasts for as long as the handle does. */
struct communicator *communicator_of(MPI_Comm handle) {
  static struct communicator world;
  if (handle == MPI_COMM_WORLD) {
    if (UNLIKELY(!__atomic_load_n(&world.peer_count, __ATOMIC_ACQUIRE))) {
      PMPI_Comm_rank(handle, &world.rank);
      PMPI_Comm_size(handle, &world.size);
      COMMIT(world.peer_count, world.size);
    }
    return &world;
  }
  if (handle == MPI_COMM_NULL || !handle) return NULL;
  struct communicator *known = look_up(&communicators, (word)handle);
  if (known) return known;
  replace(&communicators, (word)handle, describe(handle, 0));
  return look_up(&communicators, (word)handle);
}

struct communicator *communicator_of_window(MPI_Win handle) {
  return look_up(&windows, (word)handle);
}

void after_new_handle(struct mpi_call *call) {
  struct communicator *parent = has(call, 'c') ? communicator_of(ARGUMENT(MPI_Comm, 'c')) : NULL;
  if (parent) record_collective(call, parent, PATTERN_LOOSE, -1, 0);
  if (has(call, 'Y')) {
    if (parent) replace(&windows, (word)*ARGUMENT(MPI_Win *, 'Y'), duplicate(parent));
    return;
  }
  MPI_Comm made = *ARGUMENT(MPI_Comm *, 'C');
  if (made == MPI_COMM_NULL) return;
  bool is_copy = parent && call->signature->shape == SHAPE_DUPLICATE;
  replace(&communicators, (word)made,
          is_copy ? duplicate(parent) : describe(made, parent ? parent->id : 0));
}

void before_free(struct mpi_call *call) {
  if (has(call, 'Y') && ARGUMENT(MPI_Win *, 'Y')) {
    replace(&windows, (word)*ARGUMENT(MPI_Win *, 'Y'), NULL);
  } else if (has(call, 'C') && ARGUMENT(MPI_Comm *, 'C')) {
    replace(&communicators, (word)*ARGUMENT(MPI_Comm *, 'C'), NULL);
  }
}
