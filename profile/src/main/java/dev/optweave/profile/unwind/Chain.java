package dev.optweave.profile.unwind;

import dev.optweave.core.IntList;
import dev.optweave.core.ThreadState;
import dev.optweave.core.ThreadState.Step;
import dev.optweave.profile.Frames;
import dev.optweave.profile.Profile;
import dev.optweave.profile.Stacks;
import dev.optweave.profile.Unwinder;
import dev.optweave.profile.unwind.AddressSpaces.Mapping;
import dev.optweave.profile.unwind.AddressSpaces.Space;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The frames of one sample after another, innermost first. */
public final class Chain {
  /** A copy of the stack is at most 64 KiB, and a call takes 8 bytes or more. */
  private static final int MOST_FRAMES = 8192;

  private final Frames frames;
  private final Stacks stacks;
  private final Unwinder unwinder;
  private final Map<Mapping, Integer> files = new HashMap<>();
  private final IntList chain = new IntList();
  private @Nullable Mapping lastMapping;
  private int lastFile;
  private long cutStacks;

  public Chain(Profile.Builder profile, Unwinder unwinder) {
    frames = profile.frames();
    stacks = profile.stacks();
    this.unwinder = unwinder;
  }

  public long cutStacks() {
    return cutStacks;
  }

  public int size() {
    return chain.size();
  }

  public void clear() {
    chain.clear();
  }

  public void add(Space space, long address, long time) {
    chain.add(frame(space, address, time));
  }

  public void addKernel() {
    chain.add(frames.add(Frames.Kind.KERNEL, -1, 0));
  }

  /** The stack of one frame, which leaves the chain as it is. */
  public int alone(Space space, long address, long time) {
    return stacks.add(Stacks.NONE, frame(space, address, time));
  }

  public int kernelAlone() {
    return stacks.add(Stacks.NONE, frames.add(Frames.Kind.KERNEL, -1, 0));
  }

  /** The stack of the frames so far, which it takes. */
  public int toStack() {
    int stack = Stacks.NONE;
    while (!chain.isEmpty()) {
      stack = stacks.add(stack, chain.removeLast());
    }
    return stack;
  }

  /** Adds the callers of the place where a thread is. */
  public void unwind(ThreadState thread, Space space, long time) {
    long address = thread.programCounter();
    Step step = Step.UNKNOWN;
    if (space.at(address, time) instanceof Mapping first) {
      unwinder.begin(first.file, first.offsetOf(address), thread);
    }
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
    if (!mapping.equals(lastMapping)) {
      lastMapping = mapping;
      lastFile = files.computeIfAbsent(mapping, this::addFile);
    }
    return frames.add(Frames.Kind.OFFSET, lastFile, mapping.offsetOf(address));
  }

  private int addFile(Mapping mapping) {
    unwinder.expect(mapping.file);
    return frames.addFile(mapping.file);
  }
}
