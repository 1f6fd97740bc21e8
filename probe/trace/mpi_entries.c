/* Stands in for the MPI calls, and records each with its time and site. What a call did is found by
 * the part that was compiled for the MPI that the program has loaded. For libmpi.so.40, the
 * variable OPTWEAVE_TRACE_MPI_libmpi_so_40 names that part.
 *
 * Some Fortran bindings call MPI_Send and others PMPI_Send, so we stand in for both. Whatever MPI
 * or another tool calls in turn is passed on unrecorded. */
#include "mpi_part.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WORDS word, word, word, word, word, word, word, word
typedef int (*mpi_function)(WORDS, WORDS);
#define PARAMETERS                                                                                \
  word a, word b, word c, word d, word e, word f, word g, word h, word i, word j, word k, word l, \
      word m, word n, word o, word p
#define ARGUMENTS a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p
#define SPREAD(w)                                                                                \
  w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], w[9], w[10], w[11], w[12], w[13], w[14], \
      w[15]

enum { NO_MPI = 16 }; /* MPI_ERR_OTHER in Open MPI, and an error in any. */

struct entry {
  const char *symbol;
  struct signature *signature;
  procedure next;
};

static const struct mpi_part *part;
static char unknown_library[256];
static uintptr_t first_caller;

static bool load_part(const char *library) {
  char variable[128];
  snprintf(variable, sizeof variable, "OPTWEAVE_TRACE_MPI_%.100s", basename(library));
  for (char *at = variable; (at = strpbrk(at, ".-+"));) *at = '_';
  const char *path = getenv(variable);
  void *handle = path ? dlopen(path, RTLD_LAZY | RTLD_LOCAL) : NULL;
  part = handle ? dlsym(handle, "optweave_mpi_part") : NULL;
  return part;
}

/* A part that needs a library of the same name shares the one that is loaded, and its types. */
static void attach(void) {
  int error = errno;
  Dl_info library;
  procedure function = find_next("PMPI_Comm_rank", LOAD(first_caller));
  if (function && dladdr((void *)function, &library) && !load_part(library.dli_fname)) {
    snprintf(unknown_library, sizeof unknown_library, "%s", library.dli_fname);
  }
  dlerror();
  errno = error;
}

static mpi_function resolve(struct entry *entry, uintptr_t caller) {
  procedure next = __atomic_load_n(&entry->next, __ATOMIC_ACQUIRE);
  if (UNLIKELY(!next)) {
    struct signature *signature = entry->signature;
    for (int at = 0; signature && signature->parameters[at]; at++) {
      char letter = signature->parameters[at];
      if (letter != '.') STORE(signature->places[letter - 'A'], (unsigned char)(at + 1));
    }
    next = find_next(entry->symbol, caller);
    COMMIT(entry->next, next);
  }
  return (mpi_function)next;
}

static void note_rank(bool has_started) {
  int rank = process_announced_rank(), ranks = 0;
  if (has_started && part) part->identify(&rank, &ranks);
  process_set_rank(rank, ranks);
  if (process.header) memcpy(process.header->unknown_mpi, unknown_library, sizeof unknown_library);
}

static bool is_poll(const struct mpi_call *call) {
  return has(call, 'f') || (has(call, 'k') && call->signature->name[strlen("MPI_")] == 'T');
}

/* A program can poll millions of times, so polls that find nothing are told apart, and throttled.
 * Which kind a poll is shows only afterwards. */
static int record(struct mpi_call *call, mpi_function next, uintptr_t site) {
  static pthread_once_t attached = PTHREAD_ONCE_INIT;
  enum shape shape = call->signature->shape;
  struct callee callee = {shape >= SHAPE_FILE ? ROLE_MPI_FILE : ROLE_MPI, call->signature->name, 0,
                          site};
  local.in_mpi = HERE;
  if (UNLIKELY(!part)) {
    STORE(first_caller, site);
    pthread_once(&attached, attach);
  }
  call->start = now();
  bool polls = is_poll(call);
  if (!polls) enter(callee, HERE, call->start);
  if (shape == SHAPE_INIT) note_rank(false);
  if (part) part->before(call);
  int result = next(SPREAD(call->arguments));
  call->end = now();
  call->has_succeeded = result == 0;
  if (polls) {
    if (result == 0 && !*ARGUMENT(int *, has(call, 'f') ? 'f' : 'k')) {
      callee.role = ROLE_MPI_FAILED_POLL;
      call->has_succeeded = false;
    }
    enter(callee, HERE, call->start);
  }
  if (shape == SHAPE_INIT && result == 0) note_rank(true);
  if (part) part->after(call);
  leave(HERE, call->end);
  local.in_mpi = 0;
  return result;
}

static __thread struct entry *entered __attribute__((used));

/* Each has the stack and the registers of the user's call, and the entry that it came through. */
__attribute__((used)) int on_c_call(PARAMETERS) {
  struct entry *entry = entered;
  mpi_function next = resolve(entry, CALLER);
  if (!next) return NO_MPI;
  if (!process_records() || !is_recording()) return next(ARGUMENTS);
  struct mpi_call call;
  call.signature = entry->signature;
  call.memory = NULL;
  memcpy(call.arguments, (const word[]){ARGUMENTS}, sizeof call.arguments);
  return record(&call, next, local.site ? local.site : CALLER);
}

/* Only notes where the user called it. The binding goes on to one of the C functions. */
__attribute__((used)) int on_fortran_call(PARAMETERS) {
  mpi_function next = resolve(entered, CALLER);
  if (!next) return NO_MPI;
  uintptr_t outer = local.site;
  if (!outer) local.site = CALLER;
  int result = next(ARGUMENTS);
  local.site = outer;
  return result;
}

/* There are over a thousand entries, which as C functions would take ten seconds to compile. */
#if defined __x86_64__
#define PASS(entry, handler)                         \
  "endbr64\nlea " entry                              \
  "(%rip), %r10\nmov entered@gottpoff(%rip), %r11\n" \
  "mov %r10, %fs:(%r11)\njmp " handler
#elif defined __aarch64__
#define PASS(entry, handler)                              \
  "hint 34\nadrp x9, " entry "\nadd x9, x9, :lo12:" entry \
  "\nadrp x10, :gottprel:entered\n"                       \
  "ldr x10, [x10, :gottprel_lo12:entered]\nmrs x11, tpidr_el0\nstr x9, [x11, x10]\nb " handler
#else
#error "tracing takes an x86-64 or AArch64 machine"
#endif
#define ENTRY(symbol, signature, handler)                                                         \
  __attribute__((used)) static struct entry symbol##_entry = {#symbol, signature, NULL};          \
  __asm__(".pushsection .text\n.p2align 2\n.globl " #symbol "\n.type " #symbol                    \
          ", %function\n" #symbol                                                                 \
          ":\n.cfi_startproc\n" PASS(#symbol "_entry", #handler) "\n.cfi_endproc\n.size " #symbol \
                                                                 ", .-" #symbol "\n.popsection");
#define IN_C(name, symbol, shape, parameters, is_large)                                          \
  static struct signature symbol##_signature = {"MPI_" #name, parameters, shape, is_large, {0}}; \
  ENTRY(MPI_##symbol, &symbol##_signature, on_c_call)                                            \
  ENTRY(PMPI_##symbol, &symbol##_signature, on_c_call)
#define IN_ALL(name, fortran, shape, parameters) \
  IN_C(name, name, shape, parameters, false)     \
  ENTRY(mpi_##fortran##_, NULL, on_fortran_call) \
  ENTRY(mpi_##fortran##_f08_, NULL, on_fortran_call)
#define CALL(name, fortran, shape, parameters) IN_ALL(name, fortran, SHAPE_##shape, parameters)
#define LARGE(name, fortran, shape, parameters)         \
  IN_ALL(name, fortran, SHAPE_##shape, parameters)      \
  IN_C(name, name##_c, SHAPE_##shape, parameters, true) \
  ENTRY(mpi_##fortran##_f08ts_, NULL, on_fortran_call)  \
  ENTRY(mpi_##fortran##_f08ts_large_, NULL, on_fortran_call)
#include "mpi_calls.h"
