/* Writes out/traces.otf2 with the OTF2 library: 3 ranks on 2 hosts, of which rank 0 has a second
 * thread. Each location has its own region and communicator ids, a drifting clock, and several chunks. */
#include <otf2/otf2.h>

enum { RANKS = 3, STEPS = 4000, THREAD = RANKS };
enum { MAIN, SEND, RECV, BCAST, PUT, WRITE, BARRIER, REGIONS };
enum { WORLD, REVERSED, TEAM };
enum { NODE = REGIONS, HOST_A, HOST_B, FILE_NAME, CYCLES, EMPTY, STRINGS };
static const char *const strings[STRINGS] = {"main", "MPI_Send", "MPI_Recv", "MPI_Bcast", "MPI_Put", "write",
                                             "!$omp barrier", "node", "a", "b", "ring.c", "cycles", ""};
static const uint64_t locations[] = {7, 3, 1ULL << 32, 8};

static OTF2_FlushType always(void *user, OTF2_FileType file, OTF2_LocationRef at, void *caller, bool last) {
  return OTF2_FLUSH;
}

static uint32_t local(int who, int region) { return (region + who) % REGIONS; }

static void meet(OTF2_EvtWriter *w, int who, uint64_t arrival, uint64_t end) {
  OTF2_EvtWriter_ThreadTeamBegin(w, NULL, end - 900, TEAM);
  OTF2_EvtWriter_Enter(w, NULL, arrival, local(who, BARRIER));
  OTF2_EvtWriter_Leave(w, NULL, end, local(who, BARRIER));
  OTF2_EvtWriter_ThreadTeamEnd(w, NULL, end, TEAM);
}

static void write_rank(OTF2_EvtWriter *w, int rank) {
  uint64_t t = 1000000;
  OTF2_AttributeList *attributes = OTF2_AttributeList_New();
  OTF2_EvtWriter_Enter(w, NULL, t, local(rank, MAIN));
  if (rank == 0) {
    OTF2_EvtWriter_ThreadFork(w, NULL, t + 50, OTF2_PARADIGM_OPENMP, 2);
    meet(w, rank, t + 200, t + 1000);
  }
  t += 1000;
  for (int step = 0; step < STEPS; step++) {
    /* Local communicator 5 is REVERSED, in which world rank r is RANKS - 1 - r. */
    OTF2_EvtWriter_Enter(w, NULL, t += 100, local(rank, SEND));
    OTF2_EvtWriter_MpiSend(w, NULL, t += 10, RANKS - 1 - (rank + 1) % RANKS, 5, step, 8 * (rank + 1));
    OTF2_EvtWriter_Leave(w, NULL, t += 10, local(rank, SEND));
    OTF2_AttributeList_AddSourceCodeLocationRef(attributes, 0, 0);
    OTF2_EvtWriter_Enter(w, attributes, t += 10, local(rank, RECV));
    OTF2_EvtWriter_MpiRecv(w, NULL, t += 900, RANKS - 1 - (rank + RANKS - 1) % RANKS, 5, step, 1);
    OTF2_EvtWriter_Leave(w, NULL, t += 10, local(rank, RECV));
  }
  OTF2_EvtWriter_Enter(w, NULL, t += 10, local(rank, BCAST));
  OTF2_EvtWriter_MpiCollectiveBegin(w, NULL, t);
  OTF2_EvtWriter_MpiCollectiveEnd(w, NULL, t += 10, OTF2_COLLECTIVE_OP_BCAST, 5, 0, 11, 0);
  OTF2_EvtWriter_Leave(w, NULL, t, local(rank, BCAST));
  OTF2_EvtWriter_Enter(w, NULL, t += 10, local(rank, PUT));
  OTF2_EvtWriter_RmaPut(w, NULL, t, 0, 0, 100, 1);
  OTF2_EvtWriter_RmaAtomic(w, NULL, t, 0, 1, OTF2_RMA_ATOMIC_TYPE_ACCUMULATE, 4, 0, 2);
  OTF2_EvtWriter_Leave(w, NULL, t += 10, local(rank, PUT));
  OTF2_EvtWriter_Enter(w, NULL, t += 10, local(rank, WRITE));
  OTF2_EvtWriter_IoOperationBegin(w, NULL, t, 0, OTF2_IO_OPERATION_MODE_WRITE, 0, 4096, 9);
  OTF2_EvtWriter_IoOperationComplete(w, NULL, t += 10, 0, 512, 9);
  OTF2_EvtWriter_Leave(w, NULL, t, local(rank, WRITE));
  OTF2_EvtWriter_Metric(w, NULL, t, 0, 1, (OTF2_Type[]){OTF2_TYPE_DOUBLE},
                        (OTF2_MetricValue[]){{.floating_point = rank + 0.5}});
  OTF2_EvtWriter_Leave(w, NULL, t + 10, local(rank, MAIN));
}

static void write_local_definitions(OTF2_DefWriter *w, int who) {
  OTF2_IdMap *regions = OTF2_IdMap_Create(OTF2_ID_MAP_DENSE, REGIONS);
  for (int id = 0; id < REGIONS; id++)
    OTF2_IdMap_AddIdPair(regions, id, (id + REGIONS - who) % REGIONS);
  OTF2_DefWriter_WriteMappingTable(w, OTF2_MAPPING_REGION, regions);
  OTF2_IdMap *communicators = OTF2_IdMap_Create(OTF2_ID_MAP_SPARSE, 1);
  OTF2_IdMap_AddIdPair(communicators, 5, REVERSED);
  OTF2_DefWriter_WriteMappingTable(w, OTF2_MAPPING_COMM, communicators);
  if (who == 1 || who == 2) {
    OTF2_DefWriter_WriteClockOffset(w, 1500000, -30 * who, 0);
    OTF2_DefWriter_WriteClockOffset(w, 3000000, 170 * who, 0);
    OTF2_DefWriter_WriteClockOffset(w, 4000000, 100, 0);
  }
}

static void write_definitions(OTF2_GlobalDefWriter *w) {
  const uint32_t none = OTF2_UNDEFINED_UINT32;
  OTF2_GlobalDefWriter_WriteClockProperties(w, 500000000, 900000, 9000000, OTF2_UNDEFINED_TIMESTAMP);
  for (int i = 0; i < STRINGS; i++)
    OTF2_GlobalDefWriter_WriteString(w, i, strings[i]);
  for (int i = 0; i < REGIONS; i++)
    OTF2_GlobalDefWriter_WriteRegion(
        w, i, i, i, EMPTY, i == BARRIER ? OTF2_REGION_ROLE_BARRIER : OTF2_REGION_ROLE_FUNCTION,
        i == BARRIER ? OTF2_PARADIGM_OPENMP : i >= SEND && i <= PUT ? OTF2_PARADIGM_MPI : OTF2_PARADIGM_COMPILER, 0,
        FILE_NAME, i == MAIN ? 5 : 0, 0);
  OTF2_GlobalDefWriter_WriteAttribute(w, 0, EMPTY, EMPTY, OTF2_TYPE_SOURCE_CODE_LOCATION);
  OTF2_GlobalDefWriter_WriteSourceCodeLocation(w, 0, FILE_NAME, 12);
  OTF2_GlobalDefWriter_WriteSystemTreeNode(w, 0, HOST_A, NODE, none);
  OTF2_GlobalDefWriter_WriteSystemTreeNode(w, 1, HOST_B, NODE, none);
  for (int rank = 0; rank < RANKS; rank++)
    OTF2_GlobalDefWriter_WriteLocationGroup(w, rank, EMPTY, OTF2_LOCATION_GROUP_TYPE_PROCESS, rank / 2, none);
  for (int who = 0; who <= THREAD; who++)
    OTF2_GlobalDefWriter_WriteLocation(w, locations[who], EMPTY, OTF2_LOCATION_TYPE_CPU_THREAD, 1, who % RANKS);
  OTF2_GlobalDefWriter_WriteGroup(w, 0, EMPTY, OTF2_GROUP_TYPE_COMM_LOCATIONS, OTF2_PARADIGM_MPI, 0, RANKS, locations);
  OTF2_GlobalDefWriter_WriteGroup(w, 1, EMPTY, OTF2_GROUP_TYPE_COMM_GROUP, OTF2_PARADIGM_MPI, 0, RANKS,
                                  (uint64_t[]){0, 1, 2});
  OTF2_GlobalDefWriter_WriteGroup(w, 2, EMPTY, OTF2_GROUP_TYPE_COMM_GROUP, OTF2_PARADIGM_MPI, 0, RANKS,
                                  (uint64_t[]){2, 1, 0});
  OTF2_GlobalDefWriter_WriteComm(w, WORLD, EMPTY, 1, none, 0);
  OTF2_GlobalDefWriter_WriteComm(w, REVERSED, EMPTY, 2, WORLD, 0);
  OTF2_GlobalDefWriter_WriteComm(w, TEAM, EMPTY, 1, none, 0);
  OTF2_GlobalDefWriter_WriteRmaWin(w, 0, EMPTY, REVERSED, 0);
  OTF2_GlobalDefWriter_WriteMetricMember(w, 0, CYCLES, EMPTY, OTF2_METRIC_TYPE_USER, OTF2_METRIC_ABSOLUTE_POINT,
                                         OTF2_TYPE_DOUBLE, OTF2_BASE_DECIMAL, 3, EMPTY);
  OTF2_GlobalDefWriter_WriteMetricClass(w, 0, 1, (OTF2_MetricMemberRef[]){0}, OTF2_METRIC_ASYNCHRONOUS,
                                        OTF2_RECORDER_KIND_CPU);
}

int main(void) {
  OTF2_Archive *archive = OTF2_Archive_Open("out", "traces", OTF2_FILEMODE_WRITE, 1 << 18, 1 << 18,
                                            OTF2_SUBSTRATE_POSIX, OTF2_COMPRESSION_NONE);
  OTF2_FlushCallbacks flush = {always, NULL};
  OTF2_Archive_SetFlushCallbacks(archive, &flush, NULL);
  OTF2_Archive_SetSerialCollectiveCallbacks(archive);
  OTF2_Archive_OpenEvtFiles(archive);
  OTF2_Archive_OpenDefFiles(archive);
  for (int who = 0; who <= THREAD; who++) {
    OTF2_EvtWriter *events = OTF2_Archive_GetEvtWriter(archive, locations[who]);
    if (who == THREAD)
      meet(events, who, 1000700, 1001000);
    else
      write_rank(events, who);
    OTF2_Archive_CloseEvtWriter(archive, events);
    OTF2_DefWriter *definitions = OTF2_Archive_GetDefWriter(archive, locations[who]);
    write_local_definitions(definitions, who);
    OTF2_Archive_CloseDefWriter(archive, definitions);
  }
  OTF2_Archive_CloseEvtFiles(archive);
  OTF2_Archive_CloseDefFiles(archive);
  write_definitions(OTF2_Archive_GetGlobalDefWriter(archive));
  return OTF2_Archive_Close(archive);
}
