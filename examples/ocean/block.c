#include "block.h"

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

struct mesh {
  int cells;
  int *owner;
  int *side_count;
  int (*across)[MOST_SIDES];
};

static void require(int holds, const char *what, const char *problem) {
  if (holds) return;
  fprintf(stderr, "%s: %s\n", what, problem);
  MPI_Abort(MPI_COMM_WORLD, 2);
  exit(2);
}

void *allocate(long count, long size) {
  void *memory = calloc(count + 1, size);
  require(memory != NULL, "ocean", "out of memory");
  return memory;
}

static struct mesh read_graph(const char *path) {
  struct mesh mesh = {0};
  char line[256];
  FILE *file = fopen(path, "r");
  require(file && fgets(line, sizeof line, file), path, "can't be read");
  mesh.cells = atoi(line);
  mesh.side_count = allocate(mesh.cells, sizeof *mesh.side_count);
  mesh.across = allocate(mesh.cells, sizeof *mesh.across);
  for (int cell = 0; cell < mesh.cells; cell++) {
    require(fgets(line, sizeof line, file) != NULL, path, "has too few lines");
    char *rest = line;
    for (long other; (other = strtol(rest, &rest, 10)) > 0;) {
      require(other <= mesh.cells && mesh.side_count[cell] < MOST_SIDES, path, "has a bad neighbour");
      mesh.across[cell][mesh.side_count[cell]++] = (int)other - 1;
    }
  }
  fclose(file);
  return mesh;
}

static int *read_owners(const char *path, int cells, int ranks) {
  int *owner = allocate(cells, sizeof *owner);
  FILE *file = fopen(path, "r");
  require(file != NULL, path, "can't be read");
  for (int cell = 0; cell < cells; cell++) {
    require(fscanf(file, "%d", &owner[cell]) == 1, path, "has too few lines");
    require(owner[cell] >= 0 && owner[cell] < ranks, path, "has more blocks than there are ranks");
  }
  fclose(file);
  return owner;
}

/* Lists a rank's cells and then its halo, and gives each of them its place in that list, from 1. */
static int surround(const struct mesh *mesh, int rank, int *list, int *place) {
  int count = 0;
  for (int cell = 0; cell < mesh->cells; cell++) {
    place[cell] = 0;
    if (mesh->owner[cell] == rank) {
      list[count] = cell;
      place[cell] = ++count;
    }
  }
  for (int layer = 0, next = 0; layer < HALO_LAYERS; layer++) {
    for (int end = count; next < end; next++) {
      for (int side = 0; side < mesh->side_count[list[next]]; side++) {
        int other = mesh->across[list[next]][side];
        if (place[other]) continue;
        list[count] = other;
        place[other] = ++count;
      }
    }
  }
  return count;
}

static void find_borders(struct block *block, const struct mesh *mesh, const int *place, int rank,
                         int ranks) {
  int *list = allocate(mesh->cells, sizeof *list);
  int *theirs = allocate(mesh->cells, sizeof *theirs);
  block->borders = allocate(ranks, sizeof *block->borders);
  for (int other = 0; other < ranks; other++) {
    struct border border = {.rank = other};
    int touches = 0;
    for (int i = block->owned; i < block->cells; i++) touches |= mesh->owner[block->mesh_cell[i]] == other;
    if (!touches) continue;
    surround(mesh, other, list, theirs);
    border.sent = allocate(block->owned, sizeof *border.sent);
    border.received = allocate(block->cells, sizeof *border.received);
    for (int cell = 0; cell < mesh->cells; cell++) {
      if (mesh->owner[cell] == rank && theirs[cell]) border.sent[border.sent_count++] = place[cell] - 1;
      if (mesh->owner[cell] == other && place[cell]) border.received[border.received_count++] = place[cell] - 1;
    }
    block->borders[block->border_count++] = border;
  }
  free(theirs);
  free(list);
}

struct block read_block(const char *graph_path, const char *part_path, int rank, int ranks) {
  struct mesh mesh = read_graph(graph_path);
  mesh.owner = read_owners(part_path, mesh.cells, ranks);
  int *place = allocate(mesh.cells, sizeof *place);
  struct block block = {.mesh_cell = allocate(mesh.cells, sizeof *block.mesh_cell)};
  block.cells = surround(&mesh, rank, block.mesh_cell, place);
  block.side_count = allocate(block.cells, sizeof *block.side_count);
  block.across = allocate(block.cells, sizeof *block.across);
  for (int i = 0; i < block.cells; i++) {
    int cell = block.mesh_cell[i];
    block.owned += mesh.owner[cell] == rank;
    for (int side = 0; side < mesh.side_count[cell]; side++) {
      int other = place[mesh.across[cell][side]];
      if (other) block.across[i][block.side_count[i]++] = other - 1;
    }
  }
  find_borders(&block, &mesh, place, rank, ranks);
  free(place);
  free(mesh.owner);
  free(mesh.side_count);
  free(mesh.across);
  return block;
}
