#include <mpi.h>

#include "../sort.h"

/* Merging is costly, so each node gets a rank of its own. */
int rank_of(int node) { return node - 1; }

void sort_node(int node, int *keys, int count) {
  if (node >= LEAVES) {
    sort_leaf(keys, count);
    return;
  }
  int half = count / 2, left = 2 * node, right = left + 1;
  MPI_Send(keys, half, MPI_INT, rank_of(left), left, MPI_COMM_WORLD);
  MPI_Recv(keys, half, MPI_INT, rank_of(left), left, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Send(keys + half, half, MPI_INT, rank_of(right), right, MPI_COMM_WORLD);
  MPI_Recv(keys + half, half, MPI_INT, rank_of(right), right, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  merge_halves(keys, count);
}
