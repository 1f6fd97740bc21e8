package dev.optweave.source.slice;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The least thing that a function does: one read, write, test, jump or call. */
final class Step {
  enum Action {
    READ,
    /** A read that the source leaves unsaid: of a reference itself, of this, or of an exception. */
    FOLLOW,
    /** A write that may leave the old value, as one to an element or through a pointer does. */
    WRITE,
    OVERWRITE,
    /** A test, a jump, or a call to a function without a body. */
    ACT,
    /** A call to functions of the program. */
    CALL,
    /** Gathers values, and stands for no text. */
    JOIN
  }

  final Action action;
  final int node;
  final int index;
  final Block block;

  /** The steps whose values it takes. */
  final List<Step> inputs;

  /** What it reads or writes. */
  final @Nullable Pointer address;

  @Nullable Call call;

  Step(
      Action action,
      int node,
      int index,
      Block block,
      List<Step> inputs,
      @Nullable Pointer address) {
    this.action = action;
    this.node = node;
    this.index = index;
    this.block = block;
    this.inputs = inputs;
    this.address = address;
  }
}
