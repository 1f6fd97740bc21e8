/* Records the calls of instrumented code. hooks.c, which is linked into that code, jumps here. */
#include "lane.h"

#include <setjmp.h>

/* Whether an argument is `this` is for the debug information to say. These values can't be. */
INLINE uintptr_t if_pointer(uintptr_t value) {
  return value - 0x10000 < ((uintptr_t)1 << 56) ? value : 0;
}

INLINE void enter_function(struct lane *lane, uintptr_t function, uintptr_t site, uintptr_t place,
                           uintptr_t first, uintptr_t second) {
  struct call *call = find_call(lane, ROLE_FUNCTION, NULL, function, site);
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
/* The stack holds the address to return to in the function, and then that in its caller. The
 * second argument is `this` in a method that returns its value in memory. */
__attribute__((used)) void on_entry(uintptr_t first, uintptr_t second, const uintptr_t *stack) {
  struct lane *lane = hold(true);
  if (!lane) return;
  /* In a nested function, gcc pushes the static chain around the hook: pop %r10 follows. */
  const unsigned char *next = (const unsigned char *)stack[0];
  const uintptr_t *place = stack + (next[0] == 0x41 && next[1] == 0x5a ? 2 : 1);
  pop_to(lane, (uintptr_t)place, 0);
  enter_function(lane, stack[0] - 1, *place, (uintptr_t)place, first, second);
  let_go();
}

__attribute__((used)) void on_return(uintptr_t first, uintptr_t second, const uintptr_t *stack) {
  (void)first, (void)second;
  struct lane *lane = hold(false);
  if (!lane) return;
  pop_to(lane, (uintptr_t)(stack + 1), 0);
  let_go();
}

/* The compiler counts on a hook to change no register, and doesn't align the stack for it. */
#define HOOK(name, handler)                                                                     \
  __asm__(".pushsection .text\n.globl " name "\n.type " name ", @function\n.p2align 4\n" name   \
          ":\n.cfi_startproc\nendbr64\n"                                                        \
          "push %rbp\n.cfi_def_cfa_offset 16\n.cfi_offset %rbp, -16\n"                          \
          "mov %rsp, %rbp\n.cfi_def_cfa_register %rbp\nand $-16, %rsp\nsub $8, %rsp\n"          \
          "push %rax\npush %rcx\npush %rdx\npush %rsi\npush %rdi\n"                             \
          "push %r8\npush %r9\npush %r10\npush %r11\n"                                          \
          "lea 8(%rbp), %rdx\ncall " handler "\n"                                               \
          "pop %r11\npop %r10\npop %r9\npop %r8\n"                                              \
          "pop %rdi\npop %rsi\npop %rdx\npop %rcx\npop %rax\n"                                  \
          "leave\n.cfi_def_cfa %rsp, 8\nret\n.cfi_endproc\n.size " name ", .-" name             \
          "\n.popsection")
HOOK("optweave_probe_entry", "on_entry");
HOOK("optweave_probe_return", "on_return");
#endif

/* The hooks of -finstrument-functions, which the C library has as functions that do nothing. An
 * inlined function has the same place and site as the one around it. */
EXPORT void __cyg_profile_func_enter(void *function, void *site) {
  struct lane *lane = hold(true);
  if (!lane) return;
  enter_function(lane, (uintptr_t)function, (uintptr_t)site, HERE + 2 * sizeof site, 0, 0);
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

/* clang has no __return__. Its code gets here from hooks.c, which hides the name above. */
EXPORT void optweave_probe_exit(void *function, void *site)
    __attribute__((alias("__cyg_profile_func_exit")));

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

#define JUMP(name)                                                         \
  EXPORT __attribute__((noreturn)) void name(jmp_buf target, int value) {  \
    resume_at(stack_of(target));                                           \
    NEXT(name)(target, value);                                             \
    __builtin_unreachable();                                               \
  }
JUMP(longjmp)
JUMP(_longjmp)
JUMP(siglongjmp)
JUMP(__longjmp_chk)
#endif
