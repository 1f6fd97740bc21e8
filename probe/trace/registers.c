/* The way from the hooks into code that may use vector and x87 registers. The probe itself is
 * compiled to use none, so that the usual way through a hook need not save them. */
#include "lane.h"

#ifdef __x86_64__
#include <cpuid.h>

/* x87, SSE, AVX and AVX-512, and where they end (Intel SDM, volume 1, 13.4). */
enum { COMPONENTS = 0xe7, AREA_BYTES = 2688, HEADER_WORD = 64, HEADER_WORDS = 8 };

static bool has_xsave(void) {
  static int answer; /* cpuid is slow in a virtual machine. */
  if (!LOAD(answer)) {
    unsigned a, b, c, d;
    __cpuid(1, a, b, c, d);
    STORE(answer, c & bit_OSXSAVE ? 1 : -1);
  }
  return LOAD(answer) > 0;
}

void keeping_registers(void (*function)(void *), void *argument) {
  volatile uint64_t area[AREA_BYTES / 8] __attribute__((aligned(64)));
  if (has_xsave()) {
    for (int i = 0; i < HEADER_WORDS; i++) area[HEADER_WORD + i] = 0;
    __asm__ volatile("xsave64 (%0)" : : "r"(area), "a"(COMPONENTS), "d"(0) : "memory");
    function(argument);
    __asm__ volatile("xrstor64 (%0)" : : "r"(area), "a"(COMPONENTS), "d"(0) : "memory");
  } else {
    __asm__ volatile("fxsave64 (%0)" : : "r"(area) : "memory");
    function(argument);
    __asm__ volatile("fxrstor64 (%0)" : : "r"(area) : "memory");
  }
}
#else
/* Here the hooks are ordinary calls. */
void keeping_registers(void (*function)(void *), void *argument) { function(argument); }
#endif

void open_lane_slowly(void *unused) {
  (void)unused;
  lane_open(0);
}

void add_events_slowly(void *lane) { lane_add_events(lane); }

void add_frames_slowly(void *lane) { lane_add_frames(lane); }

struct definition {
  struct lane *lane;
  struct callee callee;
  struct call *call;
};

static void define(void *data) {
  struct definition *definition = data;
  definition->call = lane_define_call(definition->lane, &definition->callee);
}

struct call *define_call_slowly(struct lane *lane, enum role role, const char *name,
                                uintptr_t function, uintptr_t site) {
  struct definition definition = {lane, {role, name, function, site}, NULL};
  keeping_registers(define, &definition);
  return definition.call;
}
