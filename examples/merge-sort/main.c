#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../common/nap.h"
#include "sort.h"

static int keys[KEYS], spare[KEYS / 2];

static int compare(const void *a, const void *b) {
  int x = *(const int *)a, y = *(const int *)b;
  return (x > y) - (x < y);
}

void sort_leaf(int *part, int count) { qsort(part, count, sizeof *part, compare); }

void merge_halves(int *part, int count) {
  int half = count / 2;
  memcpy(spare, part, half * sizeof *part);
  for (int left = 0, right = half, to = 0; left < half; to++) {
    part[to] = right < count && part[right] < spare[left] ? part[right++] : spare[left++];
  }
}

static int sort_all(void) {
  unsigned state = 1;
  for (int i = 0; i < KEYS; i++) keys[i] = (state = state * 1664525 + 1013904223) >> 1;
  sort_node(1, keys, KEYS);
  int misplaced = 0;
  for (int i = 1; i < KEYS; i++) misplaced += keys[i - 1] > keys[i];
  printf("%d keys, %d out of order\n", KEYS, misplaced);
  return misplaced > 0;
}

/* The tag of the call names the node. */
static void serve(void) {
  int count;
  MPI_Status call;
  MPI_Recv(keys, KEYS, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &call);
  MPI_Get_count(&call, MPI_INT, &count);
  sort_node(call.MPI_TAG, keys, count);
  MPI_Send(keys, count, MPI_INT, call.MPI_SOURCE, call.MPI_TAG, MPI_COMM_WORLD);
}

int main(int argc, char **argv) {
  int rank, ranks, needed = rank_of(NODES) + 1, status = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  if (ranks != needed) {
    if (rank == 0) fprintf(stderr, "run it on %d ranks\n", needed);
    status = 1;
  } else if (rank == 0) {
    status = sort_all();
  } else {
    serve();
  }
  MPI_Finalize();
  return status;
}
