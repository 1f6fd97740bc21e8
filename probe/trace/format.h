/* Format 1 of a process's file, as docs/tracing.md describes it. Files outlive releases: add kinds,
 * tags and trailing fields, and never change a number. */
#ifndef OPTWEAVE_FORMAT_H
#define OPTWEAVE_FORMAT_H
#include <stdint.h>

#define FORMAT_MAGIC "OWEVENTS"
enum { FORMAT_VERSION = 1 };

enum stop { STOP_NONE, STOP_SIZE_CAP, STOP_DISK_FULL, STOP_FILE_LIMIT, STOP_ERROR };
enum { FLAG_TOTALS_ONLY = 1 };

/* Times are nanoseconds of CLOCK_MONOTONIC, but for the two of the wall clock. */
struct file_header {
  char magic[8];
  uint32_t version, size;
  int32_t pid, rank, ranks, traced_ranks;
  uint32_t flags, unused;
  uint64_t clock; /* Equal in processes whose monotonic clocks are the same one. */
  uint64_t start, wall_start, end, wall_end;
  uint64_t stopped;
  uint32_t stop, error;
  char host[256], program[256], unknown_mpi[256];
};

enum chunk_kind { CHUNK_TABLE = 1, CHUNK_EVENTS };
struct chunk_header {
  uint32_t kind, size, thread, unused;
};

/* A table is a run of rows, which stay mapped so that their totals survive a kill. */
enum row_kind { ROW_THREAD = 1, ROW_MODULE, ROW_CALL, ROW_TRAFFIC, ROW_METADATA };
struct row {
  uint32_t kind, size;
};

struct thread_row {
  struct row row;
  int32_t tid;
  uint32_t is_worker; /* Of an OpenMP pool. */
  uint64_t handle, start, end;
  char name[16];
};

struct module_row {
  struct row row;
  uint32_t build_id_size;
  unsigned char build_id[36];
  char path[];
};

enum role {
  ROLE_FUNCTION = 1,
  ROLE_PHASE,
  ROLE_MPI,
  ROLE_MPI_FAILED_POLL,
  ROLE_MPI_FILE,
  ROLE_THREAD, /* A call that lets another thread go on. */
  ROLE_THREAD_JOIN,
  ROLE_LOCK,
  ROLE_CONDITION,
  ROLE_THREAD_BARRIER,
  ROLE_OMP_PARALLEL,
  ROLE_OMP_BARRIER,
  ROLE_OMP_TASK,
  ROLE_OMP_TASK_WAIT,
  ROLE_OMP_LOCK,
};

/* What was called, and from where. Addresses are link-time addresses in the thread's nth module,
 * or have the module -1. The times are of the calls that left no events. */
struct call_row {
  struct row row;
  uint32_t role, unused;
  int32_t function_module, site_module;
  uint64_t function, site;
  uint64_t calls, traced, inclusive, exclusive, throttled;
  char name[];
};

struct traffic_row {
  struct row row;
  int64_t peer;
  uint64_t messages, bytes;
};

/* The text is a name and, unless the value is a number, a second string. The last of a name holds.
 */
struct metadata_row {
  struct row row;
  uint64_t time, is_number, number_bits;
  char text[];
};

/* An event is a tag and the time since the thread's last, as LEB128. An enter goes on with its
 * call's row, and a note with a count and that many zigzag numbers. */
enum tag {
  TAG_ENTER = 1,
  TAG_ENTER_WITH_ARGUMENTS, /* and the changes of the first two since this call's last */
  TAG_LEAVE,
  NOTE_SEND,        /* peer, tag, communicator, bytes, request or 0 */
  NOTE_RECEIVE,     /* the same */
  NOTE_POST,        /* request, of a receive or a collective */
  NOTE_COMPLETE,    /* request, of a send */
  NOTE_COLLECTIVE,  /* pattern, communicator, root or -1, bytes sent, request or 0 */
  NOTE_TRANSFER,    /* transfer, peer or -1, bytes */
  NOTE_SYNC,        /* sync, key */
  NOTE_PHASE_BEGIN, /* call */
  NOTE_PHASE_END,   /* call */
};

enum pattern {
  PATTERN_BARRIER,
  PATTERN_ALL_TO_ALL,
  PATTERN_ONE_TO_ALL,
  PATTERN_ALL_TO_ONE,
  PATTERN_SCAN,
  PATTERN_LOOSE, /* All ranks call it, and usually wait for one another, but MPI makes no promise.
                  */
};

enum transfer { TRANSFER_PUT, TRANSFER_GET, TRANSFER_ACCUMULATE, TRANSFER_READ, TRANSFER_WRITE };

enum sync {
  SYNC_CREATE,
  SYNC_JOIN,
  SYNC_ACQUIRE,
  SYNC_RELEASE,
  SYNC_SIGNAL,
  SYNC_WAKE,
  SYNC_FORK,
  SYNC_TEAM,
  SYNC_BARRIER,
  SYNC_TASK_CREATE,
  SYNC_TASK_BEGIN,
};

#endif
