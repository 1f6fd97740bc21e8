/* Three ranks. Rank 0 sends rank 2 a message of N ints with the tag N, for N from 1 to 16, each in
 * another way. Then come collectives, one-sided calls and a file. */
#include <mpi.h>
#include <stdio.h>

static int rank, out[64], in[64], more[64];
#define WORLD MPI_COMM_WORLD

static void send_all(void) {
  MPI_Request r[3];
  MPI_Send(out, 1, MPI_INT, 2, 1, WORLD);
  MPI_Ssend(out, 2, MPI_INT, 2, 2, WORLD);
  MPI_Send(out, 9, MPI_INT, MPI_PROC_NULL, 99, WORLD);
  for (int n = 3; n <= 11; n++) {
    MPI_Isend(out, n, MPI_INT, 2, n, WORLD, &r[n % 3]);
    if (n % 3 == 2) MPI_Waitall(3, r, MPI_STATUSES_IGNORE);
  }
  MPI_Send_init(out, 12, MPI_INT, 2, 12, WORLD, r);
  for (int round = 0; round < 2; round++) {
    MPI_Start(r);
    MPI_Wait(r, MPI_STATUS_IGNORE);
  }
  MPI_Wait(r, MPI_STATUS_IGNORE);
  MPI_Request_free(r);
  MPI_Datatype thirteen;
  MPI_Type_vector(13, 1, 2, MPI_INT, &thirteen);
  MPI_Type_commit(&thirteen);
  MPI_Sendrecv(out, 1, thirteen, 2, 13, in, 1, MPI_INT, MPI_PROC_NULL, 0, WORLD, MPI_STATUS_IGNORE);
  MPI_Type_free(&thirteen);
}

static void receive_all(void) {
  MPI_Request r[2] = {MPI_REQUEST_NULL, MPI_REQUEST_NULL};
  MPI_Status status;
  MPI_Message message;
  int done, index, indices[2];
  MPI_Recv(in, 64, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, MPI_STATUS_IGNORE);
  MPI_Mprobe(MPI_ANY_SOURCE, 2, WORLD, &message, MPI_STATUS_IGNORE);
  MPI_Mrecv(in, 64, MPI_INT, &message, &status);
  printf("from %d tag %d\n", status.MPI_SOURCE, status.MPI_TAG);
  MPI_Irecv(in, 64, MPI_INT, MPI_ANY_SOURCE, 3, WORLD, &r[0]);
  MPI_Irecv(more, 64, MPI_INT, 0, MPI_ANY_TAG, WORLD, &r[1]);
  MPI_Waitall(2, r, MPI_STATUSES_IGNORE);
  for (int n = 5; n <= 11; n++) {
    MPI_Irecv(in, 64, MPI_INT, 0, n, WORLD, &r[1]);
    while (r[1] != MPI_REQUEST_NULL) {
      if (n == 5) MPI_Wait(&r[1], &status);
      if (n == 6) MPI_Waitany(2, r, &index, MPI_STATUS_IGNORE);
      if (n == 7) MPI_Waitsome(2, r, &done, indices, MPI_STATUSES_IGNORE);
      if (n == 8) MPI_Test(&r[1], &done, MPI_STATUS_IGNORE);
      if (n == 9) MPI_Testany(2, r, &index, &done, MPI_STATUS_IGNORE);
      if (n == 10) MPI_Testsome(2, r, &done, indices, MPI_STATUSES_IGNORE);
      if (n == 11) MPI_Testall(2, r, &done, MPI_STATUSES_IGNORE);
    }
  }
  MPI_Recv_init(in, 64, MPI_INT, MPI_ANY_SOURCE, 12, WORLD, r);
  for (int round = 0; round < 2; round++) {
    MPI_Startall(1, r);
    MPI_Wait(r, MPI_STATUS_IGNORE);
  }
  MPI_Request_free(r);
  MPI_Probe(0, 13, WORLD, &status);
  MPI_Recv(in, 64, MPI_INT, 0, 13, WORLD, &status);
  MPI_Irecv(in, 1, MPI_INT, 1, 98, WORLD, r);
  MPI_Cancel(r);
  MPI_Wait(r, MPI_STATUS_IGNORE);
}

static void on_other_communicators(void) {
  MPI_Comm backwards, copy, side, bridge;
  MPI_Comm_split(WORLD, 0, -rank, &backwards);
  MPI_Comm_dup(backwards, &copy);
  MPI_Comm_split(WORLD, rank == 2, rank, &side);
  MPI_Intercomm_create(side, 0, WORLD, rank == 2 ? 0 : 2, 97, &bridge);
  if (rank == 0) {
    MPI_Send(out, 14, MPI_INT, 0, 14, backwards);
    MPI_Send(out, 15, MPI_INT, 0, 15, copy);
    MPI_Send(out, 16, MPI_INT, 0, 16, bridge);
  } else if (rank == 2) {
    MPI_Request request;
    MPI_Recv(in, 64, MPI_INT, 2, 14, backwards, MPI_STATUS_IGNORE);
    MPI_Irecv(in, 64, MPI_INT, MPI_ANY_SOURCE, 15, copy, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Recv(in, 64, MPI_INT, 0, 16, bridge, MPI_STATUS_IGNORE);
  }
  MPI_Bcast(out, 5, MPI_INT, 0, copy);
  MPI_Comm_free(&copy);
}

static void together(void) {
  int counts[3] = {1, 2, 3}, places[3] = {0, 8, 16};
  MPI_Request request;
  MPI_Barrier(WORLD);
  MPI_Allreduce(MPI_IN_PLACE, in, 6, MPI_INT, MPI_SUM, WORLD);
  MPI_Gatherv(rank == 2 ? MPI_IN_PLACE : out, rank + 1, rank == 2 ? MPI_DATATYPE_NULL : MPI_INT, in, counts, places, MPI_INT, 2, WORLD);
  MPI_Scatterv(out, rank == 2 ? counts : NULL, places, MPI_INT, in, rank + 1, MPI_INT, 2, WORLD);
  MPI_Ialltoall(out, 7, MPI_INT, in, 7, MPI_INT, WORLD, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_Scan(out, in, 2, MPI_INT, MPI_SUM, WORLD);
}

static void move_data(void) {
  MPI_Win window;
  MPI_File file;
  int *memory;
  MPI_Win_allocate(256, 4, MPI_INFO_NULL, WORLD, &memory, &window);
  MPI_Win_fence(0, window);
  if (rank == 2) {
    MPI_Put(out, 3, MPI_INT, 0, 0, 3, MPI_INT, window);
    MPI_Get(in, 4, MPI_INT, 1, 0, 4, MPI_INT, window);
    MPI_Accumulate(out, 5, MPI_INT, 1, 8, 5, MPI_INT, MPI_SUM, window);
  }
  MPI_Win_fence(0, window);
  MPI_Win_free(&window);
  MPI_File_open(WORLD, "data", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file);
  MPI_File_write_at_all(file, 24 * rank, out, 6, MPI_INT, MPI_STATUS_IGNORE);
  MPI_File_sync(file);
  MPI_Barrier(WORLD);
  if (rank == 2) MPI_File_read_at(file, 48, in, 64, MPI_INT, MPI_STATUS_IGNORE);
  MPI_File_close(&file);
}

int main(int count, char **words) {
  MPI_Init(&count, &words);
  MPI_Comm_rank(WORLD, &rank);
  if (rank == 0) send_all();
  if (rank == 2) receive_all();
  on_other_communicators();
  together();
  move_data();
  MPI_Finalize();
  return 0;
}
