/* Follows the executable mappings through /proc, as the loader's own lists are behind its lock. */
#include "timer.h"

#include <elf.h>
#include <fcntl.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MOST_MAPPINGS = 4096 };

struct known {
  uint64_t start, end, inode;
  unsigned seen;
};

/* These are static because a thread's stack may be small. */
static struct known known[MOST_MAPPINGS];
static int known_count;
static unsigned pass;
static struct mapping mapping;
static char chunk[4096], line[sizeof mapping.path];
static uint32_t notes[256];

static int open_to_read(const char *path) {
  return (int)syscall(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
}

static long read_at(int file, void *bytes, size_t size, uint64_t offset) {
  return syscall(SYS_pread64, file, bytes, size, offset);
}

static void find_id_in_notes(int file, const Elf64_Phdr *segment) {
  long size = read_at(file, notes, segment->p_filesz < sizeof notes ? segment->p_filesz : sizeof notes,
                      segment->p_offset);
  for (long at = 0; at + 4 <= size / 4;) {
    long name = (notes[at] + 3L) / 4, content = (notes[at + 1] + 3L) / 4;
    if (notes[at + 2] == NT_GNU_BUILD_ID && notes[at] == 4 && memcmp(&notes[at + 3], "GNU", 4) == 0 &&
        notes[at + 1] <= sizeof mapping.id && at + 4 + content <= size / 4) {
      mapping.id_size = notes[at + 1];
      memcpy(mapping.id, &notes[at + 4], mapping.id_size);
    }
    at += 3 + name + content;
  }
}

/* From the file: another thread may be unmapping the memory. */
static void find_id(void) {
  int is_file = mapping.path[0] == '/' && strncmp(mapping.path, "/dev/", 5) != 0;
  int file = is_file ? open_to_read(mapping.path) : -1;
  if (file < 0) return;
  Elf64_Ehdr elf;
  Elf64_Phdr segment;
  if (read_at(file, &elf, sizeof elf, 0) == sizeof elf && memcmp(elf.e_ident, ELFMAG, SELFMAG) == 0)
    for (unsigned i = 0; i < elf.e_phnum && mapping.id_size == 0; i++)
      if (read_at(file, &segment, sizeof segment, elf.e_phoff + i * sizeof segment) == sizeof segment &&
          segment.p_type == PT_NOTE)
        find_id_in_notes(file, &segment);
  syscall(SYS_close, file);
}

/* Reads a column as hexadecimal, whatever it is, and moves to the next. */
static uint64_t column(const char **at, char end) {
  uint64_t value = 0;
  for (; **at && **at != end; ++*at) value = value << 4 | (**at + (**at > '9' ? 9 : 0)) % 16;
  while (**at == end) ++*at;
  return value;
}

static void forget(int index) {
  mapping.record = (struct record){UNMAPPED, offsetof(struct mapping, end)};
  mapping.start = known[index].start;
  output_write(&mapping.record);
  known[index] = known[--known_count];
}

/* start-end permissions offset device inode path */
static void take_line(void) {
  const char *at = line;
  uint64_t start = column(&at, '-'), end = column(&at, ' ');
  if (strnlen(at, 3) < 3 || at[2] != 'x') return;
  column(&at, ' ');
  uint64_t offset = column(&at, ' ');
  column(&at, ' ');
  uint64_t inode = column(&at, ' ');
  for (int i = known_count - 1; i >= 0; i--) {
    if (known[i].start == start && known[i].end == end && known[i].inode == inode) {
      known[i].seen = pass;
      return;
    } else if (known[i].start < end && start < known[i].end) {
      forget(i);
    }
  }
  if (known_count == MOST_MAPPINGS) return;
  known[known_count++] = (struct known){start, end, inode, pass};
  memset(&mapping, 0, sizeof mapping);
  size_t length = strlen(at);
  memcpy(mapping.path, at, length);
  mapping.record = (struct record){MAPPED, (uint32_t)(offsetof(struct mapping, path) + length + 8) & ~7u};
  mapping.start = start;
  mapping.end = end;
  mapping.offset = offset;
  find_id();
  output_write(&mapping.record);
}

void mappings_reset(void) { known_count = 0; }

int mappings_hold(uint64_t address) {
  for (int i = 0; i < known_count; i++)
    if (known[i].start <= address && address < known[i].end) return 1;
  return 0;
}

void mappings_update(void) {
  /* /proc/self has no mappings once the main thread has ended. */
  int file = open_to_read("/proc/thread-self/maps");
  if (file < 0 && (file = open_to_read("/proc/self/maps")) < 0) return;
  pass++;
  size_t length = 0;
  long size;
  while ((size = syscall(SYS_read, file, chunk, sizeof chunk)) > 0) {
    for (long i = 0; i < size; i++) {
      if (chunk[i] == '\n') {
        line[length] = 0;
        take_line();
        length = 0;
      } else if (length < sizeof line - 1) {
        line[length++] = chunk[i];
      }
    }
  }
  syscall(SYS_close, file);
  for (int i = known_count - 1; size == 0 && i >= 0; i--)
    if (known[i].seen != pass) forget(i);
}
