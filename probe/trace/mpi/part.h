/* The part of the probe that is compiled against the user's MPI. It asks MPI only what a rank knows
 * by itself, and so can't hang a run in which some ranks have no probe. */
#ifndef OPTWEAVE_PART_H
#define OPTWEAVE_PART_H
#include "../mpi_part.h"

#include <mpi.h>

/* table.c: from handles to pointers. Any thread may use it. */
struct table {
  struct slot *slots;
  size_t mask, count;
  bool is_locked;
};
void table_lock(struct table *table);
void table_unlock(struct table *table);
void *table_get(const struct table *table, word key);
/* Returns what was there, or the value if there is no room for it. A null value removes the key. */
void *table_swap(struct table *table, word key, void *value);

/* communicators.c */
struct communicator {
  uint64_t id; /* The same in all its ranks. */
  int rank, size, peer_count;
  bool is_inter;
  int *peers; /* The ranks in MPI_COMM_WORLD of those that it reaches, or null if they're equal. */
  int uses;
};
struct communicator *communicator_of(MPI_Comm handle);
struct communicator *communicator_of_window(MPI_Win handle);
void communicator_keep(struct communicator *communicator);
void communicator_drop(struct communicator *communicator);
int world_rank(const struct communicator *communicator, int rank);
void after_new_handle(struct mpi_call *call);
void before_free(struct mpi_call *call);

/* requests.c */
enum request_kind { SENDS = 1, RECEIVES = 2, IS_COLLECTIVE = 4 };
struct request {
  int64_t id;
  int kinds;
  bool is_persistent, is_active;
  struct communicator *communicator;
  int peer, tag; /* Of a send, or else the root and the pattern. */
  int64_t bytes;
};
int64_t new_request_id(void);
void note_send(const struct request *request, uint64_t time);
void note_receive(const struct request *request, const MPI_Status *status, uint64_t time);
void note_collective(const struct request *request, uint64_t time);
void keep_request(MPI_Request handle, const struct request *request, uint64_t time);
void *reserve(struct mpi_call *call, size_t bytes);
void before_completion(struct mpi_call *call);
void after_completion(struct mpi_call *call);
void before_start(struct mpi_call *call);
void before_free_request(struct mpi_call *call);

/* collectives.c */
void after_collective(struct mpi_call *call);
void record_collective(struct mpi_call *call, struct communicator *communicator,
                       enum pattern pattern, int root, int64_t bytes);

/* part.c */
int64_t size_of(int64_t count, MPI_Datatype type);
int64_t count_of(struct mpi_call *call, char letter);

#endif
