/* The timer sampler stands in where perf is missing or forbidden. It is preloaded, gives each thread
 * a timer on its own CPU time, and writes a record for each tick at once, so that a crash loses
 * nothing. It never unwinds: it copies registers and stack, and the reader does the rest.
 *
 * All that a signal handler reaches uses bare system calls, which take no lock, are no cancellation
 * points, and can't be interposed. */
#ifndef OPTWEAVE_TIMER_H
#define OPTWEAVE_TIMER_H

#define _GNU_SOURCE
#include <stddef.h>
#include <stdint.h>

#pragma GCC visibility push(hidden)

#if defined __x86_64__
enum { MACHINE = 62, REGISTERS = 16, STACK_POINTER = 7 };
#elif defined __aarch64__
enum { MACHINE = 183, REGISTERS = 32, STACK_POINTER = 31 };
#else
#error "the timer sampler knows x86-64 and AArch64"
#endif

/* A file is a header and then records, whose sizes are multiples of 8. Version 1. */
struct header {
  char magic[8]; /* "OWTIMER" */
  uint16_t version, machine;
  uint32_t pid;
};

enum kind { MAPPED = 1, UNMAPPED, SAMPLE, DISPLACED };

struct record {
  uint32_t kind, size;
};

/* It may come after the first samples that need it. UNMAPPED ends after `start`. */
struct mapping {
  struct record record;
  uint64_t start, end, offset, id_size;
  uint8_t id[64];
  char path[4104];
};

/* Writer and reader keep a ring of this many words for each thread, in which the word at an address
 * has the slot address / 8 % RING_WORDS. A sample lists only those words that differ from it. */
enum { RING_WORDS = 8192 };

struct sample {
  struct record record;
  uint32_t thread;
  uint16_t stack_words; /* From the stack pointer up. */
  uint16_t is_first;    /* Of its thread, whose ring is all zeros. */
  uint64_t monotonic, cpu_nanos;
  char name[16];
  uint64_t program_counter, registers[REGISTERS]; /* By DWARF number. */
  uint64_t runs[RING_WORDS + 1]; /* Each is first word | count << 32, and then that many words. */
};

/* Names the file of this process, which is made by the first record. */
void output_begin(const char *stem);
int output_exists(void);
/* Not for two threads at once. Returns whether records can be written. */
int output_open(void);
int output_write(const struct record *record);

/* Forgets what was written, for a new file. */
void mappings_reset(void);
int mappings_hold(uint64_t address);
/* Writes what has changed. Not for two threads at once. */
void mappings_update(void);

#pragma GCC visibility pop

#endif
