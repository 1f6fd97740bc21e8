package dev.optweave.profile;

import dev.optweave.core.PairIndex;

/** Call stacks as a tree: each is its innermost frame and its caller, which has a lower number. */
public final class Stacks {
  /** The caller of an outermost frame. */
  public static final int NONE = -1;

  private final PairIndex stacks = new PairIndex();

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
    return stacks.intern(caller, frame);
  }
}
