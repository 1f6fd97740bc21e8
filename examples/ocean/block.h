#ifndef BLOCK_H
#define BLOCK_H

enum { MOST_SIDES = 8, HALO_LAYERS = 3 };

/* The cells that go to one other rank and that come from it, in the same order on both. */
struct border {
  int rank;
  int sent_count, received_count;
  int *sent, *received;
};

/* One rank's part of the mesh. Its own cells come first, then those of its halo. */
struct block {
  int owned, cells;
  int *mesh_cell;
  int *side_count;
  int (*across)[MOST_SIDES];
  int border_count;
  struct border *borders;
};

/* From a METIS graph without weights, and a part file with a block for each rank. */
struct block read_block(const char *graph_path, const char *part_path, int rank, int ranks);

/* Zeroed memory, or the end of the run. */
void *allocate(long count, long size);

#endif
