/* Records the calls of instrumented code. hooks.c, which is linked into that code, jumps here. */
#include "lane.h"

#include <setjmp.h>

/* Whether an argument is `this` is for the debug information to say. These values can't be. */
INLINE uintptr_t if_pointer(uintptr_t value) {
  return value - 0x10000 < ((uintptr_t)1 << 56) ? value : 0;
}

INLINE void enter_function(struct lane *lane, struct call *call, uintptr_t place, uintptr_t first,
                           uintptr_t second) {
  struct frame *frame = call ? push(lane, call, place) : NULL;
  if (!frame || call->is_throttled || UNLIKELY(!call->row)) return;
  unsigned char *at = start_frame(lane, frame, clock_now(&local.clock));
  if (!at) return;
  first = if_pointer(first);
  second = if_pointer(second);
  at = put_signed(at, (int64_t)(first - call->first));
  at = put_signed(at, (int64_t)(second - call->second));
  call->first = first;
  call->second = second;
  end_event(lane, TAG_ENTER_WITH_ARGUMENTS, at);
}

#ifdef __x86_64__
/* A signal handler's hook may read it at any moment. */
INLINE void add_shortcut(struct lane *lane, const struct call *call, uintptr_t function) {
  struct shortcut *shortcut = &lane->shortcuts[((function >> 4) + call->callee.site) % SHORTCUTS];
  COMMIT(shortcut->function, 0);
  COMMIT(shortcut->site, call->callee.site);
  COMMIT(shortcut->count, &call->row->calls);
  COMMIT(shortcut->unloads, call->unloads);
  COMMIT(shortcut->function, function);
  local.shortcuts = lane->shortcuts;
}

/* The stack holds the address to return to in the function, and then that in its caller. The
 * second argument is `this` in a method that returns its value in memory. */
__attribute__((used)) void on_entry(uintptr_t first, uintptr_t second, const uintptr_t *stack) {
  struct lane *lane = hold(true);
  if (!lane) return;
  /* In a nested function, gcc pushes the static chain around the hook: pop %r10 follows. */
  const unsigned char *next = (const unsigned char *)stack[0];
  const uintptr_t *place = stack + (next[0] == 0x41 && next[1] == 0x5a ? 2 : 1);
  pop_to(lane, (uintptr_t)place, 0);
  struct call *call = find_call(lane, ROLE_FUNCTION, NULL, stack[0] - 1, *place);
  if (!call || !call->is_throttled) {
    enter_function(lane, call, (uintptr_t)place, first, second);
  } else {
    call->row->calls++;
    if (place == stack + 1) add_shortcut(lane, call, stack[0]);
  }
  let_go();
}

__attribute__((used)) void on_return(uintptr_t first, uintptr_t second, const uintptr_t *stack) {
  (void)first, (void)second;
  struct lane *lane = hold(false);
  if (!lane) return;
  pop_to(lane, (uintptr_t)(stack + 1), 0);
  let_go();
}

/* clang has no __return__, and calls this from within the function's frame. */
EXPORT void optweave_probe_exit(uintptr_t function, uintptr_t site);
void optweave_probe_exit(uintptr_t function, uintptr_t site) {
  enum { MOST_BYTES_TO_HOOK = 16 };
  struct lane *lane = hold(false);
  if (!lane) return;
  const struct call *top = lane->frames[lane->depth].call;
  if (top && top->callee.site == site && top->callee.function - function < MOST_BYTES_TO_HOOK) {
    pop(lane, 0);
  }
  let_go();
}

/* The compiler counts on a hook to change no register, and doesn't align the stack for it. */
#define PUSH(name) "push %" name "\n.cfi_adjust_cfa_offset 8\n"
#define POP(name) "pop %" name "\n.cfi_adjust_cfa_offset -8\n"
#define HOOK(name, quick_way, handler) \
  __asm__(".pushsection .text\n.globl " name "\n.type " name ", @function\n.p2align 4\n" name \
          ":\n.cfi_startproc\nendbr64\n" quick_way PUSH("rbp") ".cfi_offset %rbp, -16\n"      \
          "mov %rsp, %rbp\n.cfi_def_cfa_register %rbp\nand $-16, %rsp\nsub $8, %rsp\n"        \
          "push %rax\npush %rcx\npush %rdx\npush %rsi\npush %rdi\n"                           \
          "push %r8\npush %r9\npush %r10\npush %r11\n"                                        \
          "lea 8(%rbp), %rdx\ncall " handler "\n"                                             \
          "pop %r11\npop %r10\npop %r9\npop %r8\n"                                            \
          "pop %rdi\npop %rsi\npop %rdx\npop %rcx\npop %rax\n"                                \
          "leave\n.cfi_def_cfa %rsp, 8\nret\n.cfi_endproc\n.size " name ", .-" name           \
          "\n.popsection")

_Static_assert(sizeof(struct shortcut) == 32 && SHORTCUTS == 512 &&
                   offsetof(struct local, top_place) == 8 && offsetof(struct process, unloads) == 0,
               "the hooks' assembly has these numbers");

/* If the shortcut for this function and site is current, counts the call and returns. */
HOOK("optweave_probe_entry",
     PUSH("rax") PUSH("rcx")
     "mov local@gottpoff(%rip), %rax\nmov %fs:(%rax), %rax\ntest %rax, %rax\njz 1f\n"
     "mov 16(%rsp), %rcx\nshr $4, %rcx\nadd 24(%rsp), %rcx\nand $511, %ecx\nshl $5, %ecx\n"
     "add %rcx, %rax\n"
     "mov 16(%rsp), %rcx\ncmp (%rax), %rcx\njne 1f\n"
     "mov 24(%rsp), %rcx\ncmp 8(%rax), %rcx\njne 1f\n"
     "mov process(%rip), %ecx\ncmp 24(%rax), %ecx\njne 1f\n"
     "mov 16(%rax), %rax\nincq (%rax)\n"
     ".cfi_remember_state\n" POP("rcx") POP("rax") "ret\n.cfi_restore_state\n"
     "1:\n" POP("rcx") POP("rax"),
     "on_entry");

/* A throttled call has no frame, so the innermost one lies above it. */
HOOK("optweave_probe_return",
     PUSH("rax")
     "mov local@gottpoff(%rip), %rax\nmov %fs:8(%rax), %rax\nsub $16, %rax\ncmp %rsp, %rax\n"
     POP("rax") "jbe 1f\nret\n1:\n",
     "on_return");
#endif

/* The hooks of -finstrument-functions, which the C library has as functions that do nothing. An
 * inlined function has the same place and site as the one around it. */
EXPORT void __cyg_profile_func_enter(void *function, void *site) {
  struct lane *lane = hold(true);
  if (!lane) return;
  struct call *call = find_call(lane, ROLE_FUNCTION, NULL, (uintptr_t)function, (uintptr_t)site);
  enter_function(lane, call, HERE + 2 * sizeof site, 0, 0);
  let_go();
}

EXPORT void __cyg_profile_func_exit(void *function, void *site) {
  (void)function;
  struct lane *lane = hold(false);
  if (!lane) return;
  size_t depth = lane->depth;
  while (depth > 0 && lane->frames[depth].call->callee.site != (uintptr_t)site) depth--;
  while (depth > 0 && lane->depth >= depth) pop(lane, 0);
  let_go();
}

/* Exceptions and jumps skip the exit hooks. The next hook would notice, but maybe much later. */
static void resume_at(uintptr_t stack) {
  if (local.in_probe < stack) local.in_probe = 0;
  if (local.in_mpi < stack) local.in_mpi = 0;
  local.site = 0;
  leave(stack - 1, 0);
}

EXPORT void *__cxa_begin_catch(void *exception);
void *__cxa_begin_catch(void *exception) {
  resume_at((uintptr_t)__builtin_dwarf_cfa());
  return NEXT(__cxa_begin_catch)(exception);
}

#if defined __x86_64__ && defined __GLIBC__
/* glibc scrambles the saved stack pointer with a guard in the thread's control block. */
static uintptr_t stack_of(const struct __jmp_buf_tag *target) {
  enum { SAVED_STACK = 6 };
  uintptr_t saved = (uintptr_t)target->__jmpbuf[SAVED_STACK], guard;
  __asm__("mov %%fs:0x30, %0" : "=r"(guard));
  return (saved >> 17 | saved << 47) ^ guard;
}

/* The next one is looked up beforehand, as a signal handler can't do that. */
#define JUMP(name)                                                              \
  EXPORT __attribute__((noreturn)) void name(jmp_buf target, int value);        \
  static procedure next_##name(void) { return (procedure)NEXT(name); }          \
  __attribute__((constructor)) static void find_##name(void) { next_##name(); } \
  void name(jmp_buf target, int value) {                                        \
    resume_at(stack_of(target));                                                \
    ((void (*)(jmp_buf, int))next_##name())(target, value);                     \
    __builtin_unreachable();                                                    \
  }
JUMP(longjmp)
JUMP(_longjmp)
JUMP(siglongjmp)
JUMP(__longjmp_chk)
#endif
