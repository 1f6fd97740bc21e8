/* Between the probe, which knows no MPI's types, and the part that is compiled for each MPI. */
#ifndef OPTWEAVE_MPI_PART_H
#define OPTWEAVE_MPI_PART_H
#include "probe.h"

enum shape {
  SHAPE_PLAIN,
  SHAPE_INIT,
  SHAPE_POINT,
  SHAPE_PERSISTENT,
  SHAPE_START,
  SHAPE_PROBE,
  SHAPE_MATCHED,
  SHAPE_COMPLETE,
  SHAPE_FREE_REQUEST,
  SHAPE_BARRIER,
  SHAPE_BROADCAST,
  SHAPE_SCATTER,
  SHAPE_GATHER,
  SHAPE_ALL_GATHER,
  SHAPE_ALL_TO_ALL,
  SHAPE_REDUCE_SCATTER,
  SHAPE_SCAN,
  SHAPE_DUPLICATE,
  SHAPE_DERIVE,
  SHAPE_JOIN, /* Makes a communicator whose members have no one parent. */
  SHAPE_FREE,
  SHAPE_WINDOW,
  SHAPE_FENCE,
  SHAPE_PUT,
  SHAPE_GET,
  SHAPE_ACCUMULATE,
  SHAPE_FILE,
  SHAPE_READ,
  SHAPE_WRITE,
};

/* Every MPI argument is an integer or a pointer, and so takes one register or one stack slot. A
 * wrapper can pass on this many without knowing how many there are. */
enum { MOST_ARGUMENTS = 16 };
typedef uintptr_t word;

struct signature {
  const char *name, *parameters;
  enum shape shape;
  bool is_large;
  unsigned char places['z' - 'A' + 1]; /* Of each letter in the parameters, from 1. */
};

struct mpi_call {
  const struct signature *signature;
  word arguments[MOST_ARGUMENTS];
  uint64_t start, end;
  bool has_succeeded;
  void *memory; /* The part's own, from before the call to after it. It is freed then. */
  uint64_t small_memory[128];
};

INLINE bool has(const struct mpi_call *call, char letter) {
  return call->signature->places[letter - 'A'];
}

INLINE word *place_of(struct mpi_call *call, char letter) {
  return &call->arguments[call->signature->places[letter - 'A'] - 1];
}

#define ARGUMENT(type, letter) ((type) * place_of(call, letter))

struct mpi_part {
  /* May change the arguments, such as to get a status that the caller ignores. */
  void (*before)(struct mpi_call *call);
  void (*after)(struct mpi_call *call);
  void (*identify)(int *rank, int *ranks);
};

#endif
