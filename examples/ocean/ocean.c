/* Heat spreads through an ocean with a flat floor. A step has a stage for each layer of the halo,
 * and every stage computes the halo too, so that the ranks exchange it only once a step.
 *
 *   mpirun -n BLOCKS ocean GRAPH PART-FILE [STEPS] */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "block.h"
#include "optweave.h"
#include "pace.h"

enum { LEVELS = 64, STEPS = 50 };

typedef double column[LEVELS];

struct ocean {
  struct block block;
  column *heat, *stirred;
  column *outbox, *inbox;
  MPI_Request *requests;
  MPI_Status *statuses;
};

/* Each column trades heat with those beside it, level by level. */
static void stir(const struct block *block, column *restrict heat, column *restrict stirred) {
  for (int cell = 0; cell < block->cells; cell++) {
    memcpy(stirred[cell], heat[cell], sizeof(column));
    for (int side = 0; side < block->side_count[cell]; side++) {
      const double *beside = heat[block->across[cell][side]];
      for (int level = 0; level < LEVELS; level++)
        stirred[cell][level] += 0.05 * (beside[level] - heat[cell][level]);
    }
  }
}

/* Implicit mixing within a column, which is strong where cold water lies on warm. It solves a
 * tridiagonal system, so each level needs the one above it. */
static void mix_column(const double *before, double *after) {
  column carried;
  double above = 0, share = 0, value = 0;
  for (int level = 0; level < LEVELS; level++) {
    double below = level == LEVELS - 1 ? 0 : before[level] < before[level + 1] ? 0.5 : 0.01;
    double pivot = 1 + below + above * (1 - share);
    share = carried[level] = below / pivot;
    value = after[level] = (before[level] + above * value) / pivot;
    above = below;
  }
  for (int level = LEVELS - 2; level >= 0; level--) after[level] += carried[level] * after[level + 1];
}

static void advance(struct ocean *ocean) {
  for (int stage = 0; stage < HALO_LAYERS; stage++) {
    stir(&ocean->block, ocean->heat, ocean->stirred);
    for (int cell = 0; cell < ocean->block.cells; cell++) mix_column(ocean->stirred[cell], ocean->heat[cell]);
  }
}

static void pack(struct ocean *ocean) {
  column *out = ocean->outbox;
  for (int i = 0; i < ocean->block.border_count; i++) {
    const struct border *border = &ocean->block.borders[i];
    for (int j = 0; j < border->sent_count; j++) memcpy(out++, ocean->heat[border->sent[j]], sizeof *out);
  }
}

static void unpack(struct ocean *ocean) {
  column *in = ocean->inbox;
  for (int i = 0; i < ocean->block.border_count; i++) {
    const struct border *border = &ocean->block.borders[i];
    for (int j = 0; j < border->received_count; j++) memcpy(ocean->heat[border->received[j]], in++, sizeof *in);
  }
}

static void exchange_halos(struct ocean *ocean) {
  column *in = ocean->inbox, *out = ocean->outbox;
  int count = 0;
  for (int i = 0; i < ocean->block.border_count; i++) {
    const struct border *border = &ocean->block.borders[i];
    MPI_Irecv(in, border->received_count * LEVELS, MPI_DOUBLE, border->rank, 0, MPI_COMM_WORLD,
              &ocean->requests[count++]);
    MPI_Isend(out, border->sent_count * LEVELS, MPI_DOUBLE, border->rank, 0, MPI_COMM_WORLD,
              &ocean->requests[count++]);
    in += border->received_count;
    out += border->sent_count;
  }
  MPI_Waitall(count, ocean->requests, ocean->statuses);
}

static struct ocean fill(struct block block) {
  struct ocean ocean = {
      .block = block,
      .heat = allocate(block.cells, sizeof(column)),
      .stirred = allocate(block.cells, sizeof(column)),
      .outbox = allocate((long)block.owned * block.border_count, sizeof(column)),
      .inbox = allocate(block.cells, sizeof(column)),
      .requests = allocate(2 * block.border_count, sizeof(MPI_Request)),
      .statuses = allocate(2 * block.border_count, sizeof(MPI_Status)),
  };
  for (int cell = 0; cell < block.cells; cell++)
    for (int level = 0; level < LEVELS; level++)
      ocean.heat[cell][level] = 2 + (5.0 + block.mesh_cell[cell] % 23) / (1 + level);
  return ocean;
}

/* It is the same under every partition. */
static double sum_of_squares(const struct ocean *ocean) {
  double sum = 0;
  for (int cell = 0; cell < ocean->block.owned; cell++)
    for (int level = 0; level < LEVELS; level++) sum += ocean->heat[cell][level] * ocean->heat[cell][level];
  MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  return sum;
}

int main(int argc, char **argv) {
  if (argc < 3) {
    fputs("usage: ocean GRAPH PART-FILE [STEPS]\n", stderr);
    return 2;
  }
  int rank, ranks;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  int steps = argc > 3 ? atoi(argv[3]) : STEPS;
  struct ocean ocean = fill(read_block(argv[1], argv[2], rank, ranks));
  struct pace pace = pace_for(ranks);
  optweave_metadata_number("nCells", ocean.block.cells);
  optweave_metadata_number("nCellsSolve", ocean.block.owned);
  optweave_metadata_number("nNeighbours", ocean.block.border_count);
  optweave_metadata_number("slowdown", pace.slowdown);

  pack(&ocean);
  for (int step = 0; step < steps; step++) {
    exchange_halos(&ocean);
    optweave_phase_begin("advance");
    start_work(&pace);
    unpack(&ocean);
    advance(&ocean);
    pack(&ocean);
    finish_work(&pace);
    optweave_phase_end("advance");
  }

  double sum = sum_of_squares(&ocean);
  if (rank == 0) printf("sum of squares after %d steps: %.9g\n", steps, sum);
  MPI_Finalize();
  return 0;
}
