package dev.optweave.profile.perf;

import dev.optweave.core.Cursor;
import dev.optweave.core.ThreadState;
import dev.optweave.profile.Profile;
import dev.optweave.profile.Unwinder;
import dev.optweave.profile.unwind.AddressSpaces.Space;
import dev.optweave.profile.unwind.Chain;

/** Makes a sample's stack from its address, its call chain or its copy of the stack. */
final class CallChains {
  private static final int MODE = 7;
  private static final int MODE_USER = 2;
  private static final long CONTEXT_USER = -512;
  private static final long LOWEST_CONTEXT = -4095;

  private final Chain chain;

  CallChains(Profile.Builder profile, Unwinder unwinder) {
    chain = new Chain(profile, unwinder);
  }

  long cutStacks() {
    return chain.cutStacks();
  }

  /** The stack of a sample that has nothing but its address. */
  int ofAddress(int misc, long address, Space space, long time) {
    return isInUser(misc, address) ? chain.alone(space, address, time) : chain.kernelAlone();
  }

  /** Reads on from a sample's call chain. */
  int read(Attribute attribute, int misc, long address, Cursor in, Space space, long time) {
    boolean inUser = isInUser(misc, address);
    chain.clear();
    if (inUser) {
      chain.add(space, address, time);
    } else {
      chain.addKernel();
    }
    if (attribute.has(Attribute.CALLCHAIN)) {
      addCallers(in, inUser, space, time);
    }
    if (chain.size() == 1 && UserState.read(attribute, in) instanceof ThreadState thread) {
      if (!inUser) {
        chain.add(space, thread.programCounter(), time);
      }
      chain.unwind(thread, space, time);
    }
    return chain.toStack();
  }

  /** The kernel is one frame, since its symbols are not in the file. */
  private void addCallers(Cursor in, boolean inUser, Space space, long time) {
    boolean user = false;
    boolean first = true;
    for (long left = in.u64(); left != 0; left--) {
      long entry = in.u64();
      if (entry < 0 && entry >= LOWEST_CONTEXT) {
        user = entry == CONTEXT_USER;
      } else if (user) {
        // The first is where the thread stopped: in user mode, the sample's own address again.
        if (!(first && inUser) && entry != 0) {
          chain.add(space, first ? entry : entry - 1, time);
        }
        first = false;
      }
    }
  }

  private static boolean isInUser(int misc, long address) {
    return (misc & MODE) == MODE_USER || ((misc & MODE) == 0 && address >= 0);
  }
}
