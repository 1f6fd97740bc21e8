/* The process's one file. Threads write to mapped chunks of it, so that a kill loses nothing.
 *
 * A store to a mapped page that the disk has no room for raises SIGBUS. So a chunk's blocks are
 * allocated, and its pages touched by the kernel, before any thread gets it. */
#include "probe.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum { POPULATE_WRITE = 23 }; /* MADV_POPULATE_WRITE, from Linux 5.14. */
/* The program's own output needs room too, and so does a file system that copies on write. */
enum { MOST_LEFT_FREE = 256 << 20, LEFT_FREE_DIVISOR = 16 };

static char path[PATH_MAX + 320];
static uint64_t size;
static uint64_t *spent_by_run;
static bool is_locked, has_failed;

void file_lock(struct shelter *shelter) {
  sigset_t all;
  shelter->error = errno;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &shelter->signals);
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &shelter->cancel_state);
  while (__atomic_test_and_set(&is_locked, __ATOMIC_ACQUIRE)) sched_yield();
}

void file_unlock(const struct shelter *shelter) {
  __atomic_clear(&is_locked, __ATOMIC_RELEASE);
  pthread_setcancelstate(shelter->cancel_state, NULL);
  pthread_sigmask(SIG_SETMASK, &shelter->signals, NULL);
  errno = shelter->error;
}

static size_t page_size(void) { return (size_t)sysconf(_SC_PAGESIZE); }

static size_t whole_pages(size_t bytes) { return (bytes + page_size() - 1) & -page_size(); }

static void *stop(enum stop reason, int error) {
  STORE(process.writes_events, false);
  has_failed |= reason != STOP_SIZE_CAP;
  if (process.header && !process.header->stop) {
    process.header->stopped = clock_monotonic();
    process.header->error = (uint32_t)error;
    COMMIT(process.header->stop, reason);
  }
  return NULL;
}

static bool leaves_room(int file, size_t bytes) {
  struct statvfs disk;
  if (fstatvfs(file, &disk) != 0 || disk.f_blocks == 0) return true;
  uint64_t spare = (uint64_t)disk.f_blocks * disk.f_frsize / LEFT_FREE_DIVISOR;
  return (uint64_t)disk.f_bavail * disk.f_frsize >=
         bytes + (spare < MOST_LEFT_FREE ? spare : MOST_LEFT_FREE);
}

/* The file is opened each time, as a program may close any descriptor and reuse its number. */
static void *map(const char *name, int flags, uint64_t offset, size_t bytes) {
  struct rlimit limit;
  if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && offset + bytes > limit.rlim_cur) {
    return stop(STOP_FILE_LIMIT, 0); /* Going past it raises SIGXFSZ. */
  }
  void *start = MAP_FAILED;
  int file = open(name, O_RDWR | O_CLOEXEC | flags, 0666);
  int error = file < 0 ? errno : 0;
  if (!error && offset > 0 && !leaves_room(file, bytes)) error = ENOSPC;
  if (!error) error = posix_fallocate(file, (off_t)offset, (off_t)bytes);
  if (!error) {
    start = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, (off_t)offset);
    if (start == MAP_FAILED) error = errno;
  }
  if (file >= 0 && close(file) != 0 && !error) error = errno; /* NFS tells of a full disk here. */
  if (!error && madvise(start, bytes, POPULATE_WRITE) != 0 && errno == EFAULT) error = ENOSPC;
  if (!error) return start;
  if (start != MAP_FAILED) munmap(start, bytes);
  return stop(error == ENOSPC || error == EDQUOT ? STOP_DISK_FULL : STOP_ERROR, error);
}

bool file_open(void) {
  if (process.header || has_failed) return process.header;
  char host[sizeof process.header->host] = "", name[sizeof host];
  gethostname(host, sizeof host - 1);
  for (size_t i = 0; i < sizeof host; i++) name[i] = host[i] == '/' ? '_' : host[i];
  if (process_size_cap() && !spent_by_run && !process_traced_ranks()) {
    snprintf(path, sizeof path, "%s/spent", process_folder());
    spent_by_run = map(path, O_CREAT, 0, sizeof *spent_by_run);
  }
  /* An exec keeps the pid, and containers repeat it. */
  snprintf(path, sizeof path, "%s/%s-%d-%llx.events", process_folder(), name, (int)getpid(),
           (unsigned long long)process.start);
  struct file_header *header = map(path, O_CREAT | O_EXCL, 0, page_size());
  if (!header) return false;
  size = page_size();
  if (spent_by_run) ADD(*spent_by_run, size);
  header->version = FORMAT_VERSION;
  header->size = (uint32_t)size;
  header->pid = getpid();
  header->rank = -1;
  header->flags = process.totals_only ? FLAG_TOTALS_ONLY : 0;
  header->clock = clock_identity();
  header->start = process.start;
  uint64_t wall = clock_wall();
  header->wall_start = wall - (clock_monotonic() - process.start);
  memcpy(header->host, host, sizeof host);
  snprintf(header->program, sizeof header->program, "%.255s", basename(process.executable));
  memcpy(header->magic, FORMAT_MAGIC, sizeof header->magic);
  process.header = header;
  return true;
}

/* Ranks share the cap evenly, as their hosts can't count together. Other processes can. */
static uint64_t bytes_left(void) {
  uint64_t cap = process_size_cap(), spent = size;
  if (!cap) return UINT64_MAX;
  if (process_traced_ranks() > 0) {
    cap /= (uint64_t)process_traced_ranks();
  } else if (spent_by_run) {
    spent = LOAD(*spent_by_run);
  }
  return cap > spent ? cap - spent : 0;
}

struct chunk_header *file_add_chunk(enum chunk_kind kind, unsigned thread, size_t least,
                                    size_t wanted) {
  if (!file_open() || has_failed) return NULL;
  uint64_t left = bytes_left();
  if (wanted > left / 4) wanted = left / 4;
  least += sizeof(struct chunk_header);
  size_t bytes = whole_pages(wanted > least ? wanted : least);
  /* Events leave a little for tables, so that calls can still be counted. */
  if (bytes + (kind == CHUNK_EVENTS ? 2 * page_size() : 0) > left) return stop(STOP_SIZE_CAP, 0);
  struct chunk_header *chunk = map(path, 0, size, bytes);
  if (!chunk) return NULL;
  size += bytes;
  if (spent_by_run) ADD(*spent_by_run, bytes);
  chunk->size = (uint32_t)bytes;
  chunk->thread = thread;
  COMMIT(chunk->kind, kind);
  return chunk;
}

void file_remove(void) {
  if (process.header) unlink(path);
  has_failed = true;
}

void file_forget(void) {
  process.header = NULL;
  is_locked = has_failed = false;
}
