/* Linked into what `build --instrument` builds. Without the probe, a hook returns at once.
 *
 * The hooks are hidden and go through the GOT, since a lazily bound call would change registers
 * that the compiler counts on. They are weak, so that a partial link can have them too. */
#define BEGIN(hook)                                                                        \
  ".pushsection .text\n.weak " hook "\n.hidden " hook "\n.type " hook ", @function\n" hook \
  ":\n.cfi_startproc\nendbr64\n"
#define END(hook) "ret\n.cfi_endproc\n.size " hook ", .-" hook "\n.popsection"
#define HOOK(hook, probe)                                                                  \
  __asm__(".weak " probe "\n" BEGIN(hook) "cmpq $0, " probe "@GOTPCREL(%rip)\nje 1f\n"     \
          "jmp *" probe "@GOTPCREL(%rip)\n1: " END(hook))

HOOK("__fentry__", "optweave_probe_entry");
HOOK("__return__", "optweave_probe_return");

/* clang calls both __fentry__, which sees the arguments, and this pair. */
__asm__(BEGIN("__cyg_profile_func_enter") END("__cyg_profile_func_enter"));
HOOK("__cyg_profile_func_exit", "optweave_probe_exit");
