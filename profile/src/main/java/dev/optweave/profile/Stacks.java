package dev.optweave.profile;

import dev.optweave.core.IntList;
import dev.optweave.core.PairIndex;

/** Call stacks as a tree: each is its innermost frame and its caller, which has a lower number. */
public final class Stacks {
  /** The caller of an outermost frame. */
  public static final int NONE = -1;

  private final PairIndex stacks = new PairIndex();

  /** By frame, the stack of it alone. Without call chains, that is all that is ever looked up. */
  private final IntList outermost = new IntList();

  public int size() {
    return stacks.size();
  }

  public int caller(int stack) {
    return stacks.first(stack);
  }

  public int frame(int stack) {
    return (int) stacks.second(stack);
  }

  public int add(int caller, int frame) {
    if (caller != NONE) {
      return stacks.intern(caller, frame);
    }
    while (outermost.size() <= frame) {
      outermost.add(NONE);
    }
    if (outermost.get(frame) == NONE) {
      outermost.set(frame, stacks.intern(caller, frame));
    }
    return outermost.get(frame);
  }
}
