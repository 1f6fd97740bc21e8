#include <mpi.h>

#include "../sort.h"

/* A node shares the rank of its left child, which then works while the node would wait. */
int rank_of(int node) {
  while (node < LEAVES) node *= 2;
  return node - LEAVES;
}

void sort_node(int node, int *keys, int count) {
  if (node >= LEAVES) {
    sort_leaf(keys, count);
    return;
  }
  int half = count / 2, left = 2 * node, right = left + 1;
  MPI_Send(keys + half, half, MPI_INT, rank_of(right), right, MPI_COMM_WORLD);
  sort_node(left, keys, half);
  MPI_Recv(keys + half, half, MPI_INT, rank_of(right), right, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  merge_halves(keys, count);
}
