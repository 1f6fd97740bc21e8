package dev.optweave.source;

import org.jspecify.annotations.Nullable;

/**
 * An unfinished construct of C or C++, on top of those around it. Frames never change, so that a
 * scan can return to an earlier stack at an {@code #else}.
 */
final class CFrame {
  enum State {
    /** Between braces, or in the file itself, where a statement or declaration can start. */
    BLOCK,
    PARENTHESES,
    /** After {@code for} or {@code while}, until the end of the parentheses. */
    LOOP_HEAD,
    LOOP_BODY,
    DO_BODY,
    /** After the body of a {@code do}. */
    DO_WHILE,
    DO_CONDITION,
    DO_SEMICOLON,
    IF_HEAD,
    THEN,
    /** After the first branch of an {@code if}, where {@code else} may follow. */
    AFTER_THEN,
    /** After {@code switch} or {@code _Pragma}: parentheses, and then the statement proper. */
    PREFIX,
    CASE_LABEL,
    /** After a statement's first word, which may be a label or a macro. */
    NAME,
    /** In or after the parentheses of {@code NAME(...)}. */
    CALL,
    /** Any other statement or declaration. */
    PLAIN,
    /** The same once it has had parentheses: braces now hold a function's body. */
    SIGNATURE,
    /** The same once it has had {@code class}, {@code struct}, {@code union} or {@code enum}. */
    TYPE,
    NAMESPACE,
    /** In or after braces within a statement, which may or may not end with them. */
    BRACED
  }

  final State state;
  final int depth;

  /** The offset of the construct's first token. */
  final int start;

  /** The innermost loop that is open here. */
  final @Nullable LoopDraft loop;

  /** Whether statements stand here, not the members of a namespace or class. */
  final boolean inFunction;

  /** Whether the innermost open bracket is a parenthesis. */
  final boolean inParentheses;

  private final @Nullable CFrame below;

  private CFrame(
      State state,
      @Nullable CFrame below,
      int start,
      @Nullable LoopDraft loop,
      boolean inFunction) {
    this.state = state;
    this.below = below;
    this.start = start;
    this.loop = loop;
    this.inFunction = inFunction;
    depth = below == null ? 0 : below.depth + 1;
    inParentheses =
        state == State.PARENTHESES
            || (state != State.BLOCK && below != null && below.inParentheses);
  }

  static CFrame file() {
    return new CFrame(State.BLOCK, null, 0, null, false);
  }

  CFrame push(State next, int offset) {
    return new CFrame(next, this, offset, loop, inFunction);
  }

  CFrame pushLoop(State next, LoopDraft opened) {
    return new CFrame(next, this, opened.keyword, opened, true);
  }

  CFrame pushBlock(int offset, boolean ofStatements) {
    return new CFrame(State.BLOCK, this, offset, loop, ofStatements);
  }

  CFrame become(State next) {
    return new CFrame(next, below, start, loop, inFunction);
  }

  /** The file's own frame stays, whatever is closed. */
  CFrame pop() {
    return below == null ? this : below;
  }
}
