package dev.optweave.profile.perf;

import dev.optweave.core.Cursor;
import dev.optweave.core.IntList;
import dev.optweave.core.ThreadState;
import dev.optweave.core.ThreadState.Step;
import dev.optweave.profile.Frames;
import dev.optweave.profile.Profile;
import dev.optweave.profile.Stacks;
import dev.optweave.profile.Unwinder;
import dev.optweave.profile.perf.AddressSpaces.Mapping;
import dev.optweave.profile.perf.AddressSpaces.Space;
import java.util.HashMap;
import java.util.Map;

/** Makes a sample's stack from its address, its call chain or its copy of the stack. */
final class CallChains {
  private static final int MODE = 7;
  private static final int MODE_USER = 2;
  private static final long CONTEXT_USER = -512;
  private static final long LOWEST_CONTEXT = -4095;

  /** A copy of the stack is at most 64 KiB, and a call takes 8 bytes or more. */
  private static final int MOST_FRAMES = 8192;

  private final Frames frames;
  private final Stacks stacks;
  private final Unwinder unwinder;
  private final Map<Mapping, Integer> files = new HashMap<>();

  /** Innermost first. */
  private final IntList chain = new IntList();

  private long cutStacks;

  CallChains(Profile.Builder profile, Unwinder unwinder) {
    frames = profile.frames();
    stacks = profile.stacks();
    this.unwinder = unwinder;
  }

  long cutStacks() {
    return cutStacks;
  }

  /** Reads on from a sample's call chain. */
  int read(Attribute attribute, int misc, long address, Cursor in, Space space, long time) {
    boolean inUser = (misc & MODE) == MODE_USER || ((misc & MODE) == 0 && address >= 0);
    chain.clear();
    chain.add(inUser ? frame(space, address, time) : frames.add(Frames.Kind.KERNEL, -1, 0));
    if (attribute.has(Attribute.CALLCHAIN)) {
      addCallers(in, inUser, space, time);
    }
    if (chain.size() == 1 && UserState.read(attribute, in) instanceof ThreadState thread) {
      if (!inUser) {
        chain.add(frame(space, thread.programCounter(), time));
      }
      unwind(thread, space, time);
    }
    int stack = Stacks.NONE;
    while (!chain.isEmpty()) {
      stack = stacks.add(stack, chain.removeLast());
    }
    return stack;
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
          chain.add(frame(space, first ? entry : entry - 1, time));
        }
        first = false;
      }
    }
  }

  private void unwind(ThreadState thread, Space space, long time) {
    long address = thread.programCounter();
    Step step = Step.UNKNOWN;
    while (chain.size() < MOST_FRAMES) {
      Mapping mapping = space.at(address, time);
      step =
          mapping == null
              ? Step.UNKNOWN
              : unwinder.step(mapping.file, mapping.offsetOf(address), thread);
      if (step == Step.OUTERMOST || step == Step.UNKNOWN) {
        break;
      }
      address = thread.programCounter() - (step == Step.CALLER ? 1 : 0);
      chain.add(frame(space, address, time));
    }
    cutStacks += step == Step.OUTERMOST ? 0 : 1;
  }

  private int frame(Space space, long address, long time) {
    Mapping mapping = space.at(address, time);
    if (mapping == null) {
      return frames.add(Frames.Kind.UNMAPPED, -1, address);
    }
    Integer file = files.get(mapping);
    if (file == null) {
      file = frames.addFile(mapping.file);
      files.put(mapping, file);
    }
    return frames.add(Frames.Kind.OFFSET, file, mapping.offsetOf(address));
  }
}
