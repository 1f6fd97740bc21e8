/* The timers, their handler, and the calls that are interposed. The launcher sets OPTWEAVE_STEM to
 * the start of our files' paths, and OPTWEAVE_TIMER to "FREQUENCY WITH-STACKS". */
#include "timer.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

/* Its default action is none, so a tick that is pending across exec, or that comes after a program
 * has reset its handlers, does no harm. SIGPROF would kill there, and belongs to gprof. */
#define TICK SIGURG

enum { BILLION = 1000000000, NANOS_BETWEEN_UPDATES = 200000000 };

struct thread {
  int timer;
  uintptr_t stack_low, stack_high;
  uint64_t cpu_nanos; /* At its last sample. */
  uint64_t ring[RING_WORDS];
  struct sample sample;
};

struct start {
  void *(*routine)(void *);
  void *argument;
};

static __thread struct thread *self __attribute__((tls_model("initial-exec")));
static pthread_once_t once = PTHREAD_ONCE_INIT;
static pthread_key_t ending;
static char stem[PATH_MAX];
static int frequency, with_stacks;
static char is_busy; /* Guards the mappings and the opening of the file. */
static uint64_t last_update;

static uint64_t now(clockid_t clock) {
  struct timespec time = {0};
  syscall(SYS_clock_gettime, clock, &time);
  return (uint64_t)time.tv_sec * BILLION + (uint64_t)time.tv_nsec;
}

static void copy_registers(struct sample *sample, const mcontext_t *context) {
#if defined __x86_64__
  static const int by_dwarf_number[REGISTERS] = {
      REG_RAX, REG_RDX, REG_RCX, REG_RBX, REG_RSI, REG_RDI, REG_RBP, REG_RSP,
      REG_R8,  REG_R9,  REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15};
  for (int i = 0; i < REGISTERS; i++) sample->registers[i] = (uint64_t)context->gregs[by_dwarf_number[i]];
  sample->program_counter = (uint64_t)context->gregs[REG_RIP];
#else
  for (int i = 0; i < STACK_POINTER; i++) sample->registers[i] = context->regs[i];
  sample->registers[STACK_POINTER] = context->sp;
  sample->program_counter = context->pc;
#endif
}

/* Only the thread's own stack is known to be readable: a coroutine's gives no callers. Returns the
 * length of the runs in words. */
static size_t copy_stack(struct thread *thread) {
  struct sample *sample = &thread->sample;
  uintptr_t top = sample->registers[STACK_POINTER];
  int is_known = with_stacks && top % 8 == 0 && thread->stack_low <= top && top < thread->stack_high;
  size_t words = is_known ? (thread->stack_high - top) / 8 : 0, length = 0;
  sample->stack_words = (uint16_t)(words < RING_WORDS ? words : RING_WORDS);
  uint64_t *run = NULL;
  for (size_t i = 0; i < sample->stack_words; i++) {
    uint64_t word = ((volatile uint64_t *)top)[i], *slot = &thread->ring[(top / 8 + i) % RING_WORDS];
    if (word == *slot) {
      run = NULL;
      continue;
    }
    if (!run) *(run = &sample->runs[length++]) = i;
    *run += (uint64_t)1 << 32;
    sample->runs[length++] = *slot = word;
  }
  return length;
}

/* Returns whether a sample can be written. A handler never waits for another thread. */
static int prepare_output(const struct sample *sample) {
  if (__atomic_test_and_set(&is_busy, __ATOMIC_ACQUIRE)) return output_exists();
  int is_open = output_open();
  if (is_open && (sample->monotonic > last_update + NANOS_BETWEEN_UPDATES ||
                  !mappings_hold(sample->program_counter))) {
    mappings_update();
    last_update = sample->monotonic;
  }
  __atomic_clear(&is_busy, __ATOMIC_RELEASE);
  return is_open;
}

/* The kernel looks at CPU timers only at its own tick, which may be rarer than ours. So a sample
 * weighs the CPU time since the last one. */
static void on_tick(int signal, siginfo_t *info, void *context) {
  (void)signal;
  struct thread *thread = self;
  if (!thread || info->si_code != SI_TIMER) return;
  int saved = errno;
  struct sample *sample = &thread->sample;
  uint64_t cpu_nanos = now(CLOCK_THREAD_CPUTIME_ID);
  sample->monotonic = now(CLOCK_MONOTONIC);
  copy_registers(sample, &((ucontext_t *)context)->uc_mcontext);
  if (prepare_output(sample)) {
    sample->cpu_nanos = cpu_nanos - thread->cpu_nanos;
    syscall(SYS_prctl, PR_GET_NAME, sample->name, 0, 0, 0);
    sample->record =
        (struct record){SAMPLE, (uint32_t)(offsetof(struct sample, runs) + 8 * copy_stack(thread))};
    sample->is_first = !output_write(&sample->record);
    if (sample->is_first) memset(thread->ring, 0, sizeof thread->ring);
    else thread->cpu_nanos = cpu_nanos;
  }
  errno = saved;
}

static void start_timer(struct thread *thread) {
  thread->sample.thread = (uint32_t)syscall(SYS_gettid);
  thread->sample.is_first = 1;
  thread->cpu_nanos = now(CLOCK_THREAD_CPUTIME_ID);
  struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = TICK};
  event._sigev_un._tid = (pid_t)thread->sample.thread;
  long period = BILLION / frequency;
  struct timespec each = {period / BILLION, period % BILLION};
  struct itimerspec ticks = {each, each};
  if (syscall(SYS_timer_create, CLOCK_THREAD_CPUTIME_ID, &event, &thread->timer) != 0) thread->timer = -1;
  syscall(SYS_timer_settime, thread->timer, 0, &ticks, NULL);
}

static void begin_thread(void) {
  struct thread *thread = mmap(NULL, sizeof *thread, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (thread == MAP_FAILED) return;
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
    void *low;
    size_t size;
    pthread_attr_getstack(&attributes, &low, &size);
    pthread_attr_destroy(&attributes);
    /* Without a limit, the main thread's stack is said to reach down to the heap, which grows into
     * that space. */
    thread->stack_high = (uintptr_t)low + size;
    thread->stack_low = thread->stack_high - (size < (size_t)16 << 30 ? size : (size_t)16 << 30);
  }
  self = thread;
  pthread_setspecific(ending, thread);
  sigset_t tick;
  sigemptyset(&tick);
  sigaddset(&tick, TICK);
  pthread_sigmask(SIG_UNBLOCK, &tick, NULL);
  start_timer(thread);
}

static void end_thread(void *state) {
  self = NULL;
  syscall(SYS_timer_delete, ((struct thread *)state)->timer);
  munmap(state, sizeof(struct thread));
}

/* Timers are not inherited, and neither are the other threads. */
static void after_fork(void) {
  int saved = errno;
  is_busy = 0;
  output_begin(stem);
  mappings_reset();
  if (self) {
    memset(self->ring, 0, sizeof self->ring);
    start_timer(self);
  }
  errno = saved;
}

static void set_up(void) {
  const char *path = getenv("OPTWEAVE_STEM"), *settings = getenv("OPTWEAVE_TIMER");
  if (!path || !settings || sscanf(settings, "%d %d", &frequency, &with_stacks) != 2 ||
      frequency <= 0 || pthread_key_create(&ending, end_thread) != 0) {
    frequency = 0;
    return;
  }
  snprintf(stem, sizeof stem, "%s", path);
  output_begin(stem);
  struct sigaction action = {.sa_sigaction = on_tick, .sa_flags = SA_SIGINFO | SA_RESTART};
  sigfillset(&action.sa_mask); /* Another handler might jump out of ours. */
  sigaction(TICK, &action, NULL);
  pthread_atfork(NULL, NULL, after_fork);
  begin_thread();
}

/* The wait is bounded, because a program may call exit from a handler that interrupted this. */
static void update_mappings(void) {
  int saved = errno;
  for (int tries = 0; output_exists() && tries < 1000; tries++, sched_yield()) {
    if (!__atomic_test_and_set(&is_busy, __ATOMIC_ACQUIRE)) {
      if (output_open()) mappings_update();
      __atomic_clear(&is_busy, __ATOMIC_RELEASE);
      break;
    }
  }
  errno = saved;
}

__attribute__((constructor)) static void at_start(void) {
  int saved = errno;
  pthread_once(&once, set_up);
  errno = saved;
}

__attribute__((destructor)) static void at_end(void) {
  update_mappings();
  struct sigaction action;
  if (frequency && sigaction(TICK, NULL, &action) == 0 && action.sa_sigaction != on_tick && output_open())
    output_write(&(struct record){DISPLACED, sizeof(struct record)});
}

static void *run_thread(void *given) {
  void *(*routine)(void *) = ((struct start *)given)->routine;
  void *argument = ((struct start *)given)->argument;
  free(given);
  begin_thread();
  return routine(argument); /* A tail call, so that no stack shows this function. */
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*routine)(void *),
                   void *argument) {
  static __typeof__(pthread_create) *next;
  if (!next) next = (__typeof__(next))dlsym(RTLD_NEXT, "pthread_create");
  at_start(); /* Another library's constructor may come before ours. */
  struct start *start = frequency ? malloc(sizeof *start) : NULL;
  if (!start) return next(thread, attributes, routine, argument);
  *start = (struct start){routine, argument};
  int error = next(thread, attributes, run_thread, start);
  if (error) free(start);
  return error;
}

/* The next library may get the same addresses. dlopen is left alone: it searches by its caller. */
int dlclose(void *library) {
  static __typeof__(dlclose) *next;
  if (!next) next = (__typeof__(next))dlsym(RTLD_NEXT, "dlclose");
  update_mappings();
  int result = next(library);
  update_mappings();
  return result;
}
