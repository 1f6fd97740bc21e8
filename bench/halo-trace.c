/* halo-trace FOLDER RANKS STEPS: writes an OTF2 trace of ranks in a ring, 32 to a host. In each step, a rank
 * computes, sends to its right and receives from its left: 10 events, 4 calls and a message. */
#include <otf2/otf2.h>
#include <stdio.h>
#include <stdlib.h>

enum { SEND, RECEIVE, STEP, FIRST_KERNEL, REGIONS = 200, RANKS_A_HOST = 32, STEP_NANOS = 1000, BYTES = 4096 };

/* The list of all ranks must fit in one. */
enum { DEFINITION_CHUNK = 4 << 20 };

static uint32_t ranks, steps;

/* When in a step a rank is done computing. It varies, so that some receives wait. */
static uint64_t computed(uint32_t rank, uint32_t step) {
  return 300 + ((rank * 2654435761u + step) * 2246822519u >> 16) % 400;
}

static void write_rank(OTF2_EvtWriter *out, uint32_t rank) {
  uint32_t left = (rank + ranks - 1) % ranks;
  for (uint32_t step = 0; step < steps; step++) {
    uint64_t start = (uint64_t)step * STEP_NANOS;
    uint64_t ready = start + computed(rank, step), sent = start + computed(left, step);
    uint64_t arrival = (ready > sent ? ready : sent) + 150;
    uint32_t kernel = FIRST_KERNEL + (step * 31 + rank) % (REGIONS - FIRST_KERNEL);
    OTF2_EvtWriter_Enter(out, NULL, start, STEP);
    OTF2_EvtWriter_Enter(out, NULL, start + 10, kernel);
    OTF2_EvtWriter_Leave(out, NULL, ready - 10, kernel);
    OTF2_EvtWriter_Enter(out, NULL, ready, SEND);
    OTF2_EvtWriter_MpiSend(out, NULL, ready + 10, (rank + 1) % ranks, 0, 0, BYTES);
    OTF2_EvtWriter_Leave(out, NULL, ready + 40, SEND);
    OTF2_EvtWriter_Enter(out, NULL, ready + 50, RECEIVE);
    OTF2_EvtWriter_MpiRecv(out, NULL, arrival, left, 0, 0, BYTES);
    OTF2_EvtWriter_Leave(out, NULL, arrival + 10, RECEIVE);
    OTF2_EvtWriter_Leave(out, NULL, start + STEP_NANOS - 20, STEP);
  }
}

static OTF2_StringRef string(OTF2_GlobalDefWriter *out, const char *format, uint32_t number) {
  static OTF2_StringRef next;
  char text[32];
  snprintf(text, sizeof text, format, number);
  OTF2_GlobalDefWriter_WriteString(out, next, text);
  return next++;
}

static void define(OTF2_GlobalDefWriter *out) {
  static const char *const names[] = {"MPI_Send", "MPI_Recv", "step", "kernel_%u"};
  OTF2_GlobalDefWriter_WriteClockProperties(out, 1000000000, 0, (uint64_t)steps * STEP_NANOS, OTF2_UNDEFINED_TIMESTAMP);
  OTF2_StringRef empty = string(out, "", 0), node = string(out, "node", 0);
  for (uint32_t region = 0; region < REGIONS; region++) {
    OTF2_StringRef name = string(out, names[region < FIRST_KERNEL ? region : FIRST_KERNEL], region);
    int mpi = region < STEP;
    OTF2_GlobalDefWriter_WriteRegion(out, region, name, name, empty,
                                     mpi ? OTF2_REGION_ROLE_POINT2POINT : OTF2_REGION_ROLE_FUNCTION,
                                     mpi ? OTF2_PARADIGM_MPI : OTF2_PARADIGM_COMPILER, 0, empty, 0, 0);
  }
  for (uint32_t host = 0; host * RANKS_A_HOST < ranks; host++)
    OTF2_GlobalDefWriter_WriteSystemTreeNode(out, host, string(out, "n%03u", host), node,
                                             OTF2_UNDEFINED_SYSTEM_TREE_NODE);
  uint64_t *world = calloc(ranks, sizeof *world);
  for (uint32_t rank = 0; rank < ranks; rank++) {
    world[rank] = rank;
    OTF2_GlobalDefWriter_WriteLocationGroup(out, rank, empty, OTF2_LOCATION_GROUP_TYPE_PROCESS, rank / RANKS_A_HOST,
                                            OTF2_UNDEFINED_LOCATION_GROUP);
    OTF2_GlobalDefWriter_WriteLocation(out, rank, empty, OTF2_LOCATION_TYPE_CPU_THREAD, 10ull * steps, rank);
  }
  OTF2_GlobalDefWriter_WriteGroup(out, 0, empty, OTF2_GROUP_TYPE_COMM_LOCATIONS, OTF2_PARADIGM_MPI, 0, ranks, world);
  OTF2_GlobalDefWriter_WriteGroup(out, 1, empty, OTF2_GROUP_TYPE_COMM_GROUP, OTF2_PARADIGM_MPI, 0, ranks, world);
  OTF2_GlobalDefWriter_WriteComm(out, 0, empty, 1, OTF2_UNDEFINED_COMM, 0);
  free(world);
}

static OTF2_FlushType flush(void *data, OTF2_FileType type, OTF2_LocationRef location, void *writer, bool final) {
  return OTF2_FLUSH;
}

int main(int argc, char **argv) {
  if (argc != 4 || (ranks = atoi(argv[2])) < 2 || (steps = atoi(argv[3])) < 1) {
    fputs("usage: halo-trace FOLDER RANKS STEPS\n", stderr);
    return 2;
  }
  OTF2_Archive *archive = OTF2_Archive_Open(argv[1], "halo", OTF2_FILEMODE_WRITE, OTF2_CHUNK_SIZE_MIN,
                                            DEFINITION_CHUNK, OTF2_SUBSTRATE_POSIX, OTF2_COMPRESSION_NONE);
  OTF2_FlushCallbacks callbacks = {.otf2_pre_flush = flush};
  if (!archive || OTF2_Archive_SetFlushCallbacks(archive, &callbacks, NULL) ||
      OTF2_Archive_SetSerialCollectiveCallbacks(archive) || OTF2_Archive_OpenEvtFiles(archive))
    return 1;
  for (uint32_t rank = 0; rank < ranks; rank++) {
    OTF2_EvtWriter *events = OTF2_Archive_GetEvtWriter(archive, rank);
    write_rank(events, rank);
    OTF2_Archive_CloseEvtWriter(archive, events);
  }
  OTF2_Archive_CloseEvtFiles(archive);
  define(OTF2_Archive_GetGlobalDefWriter(archive));
  return OTF2_Archive_Close(archive) != OTF2_SUCCESS;
}
