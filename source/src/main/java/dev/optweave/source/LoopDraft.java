package dev.optweave.source;

import org.jspecify.annotations.Nullable;

/**
 * A loop while it is being scanned. Places are offsets of characters; that of a line feed stands
 * for any column past the line's end.
 */
final class LoopDraft {
  final SourceLoop.Kind kind;
  final @Nullable LoopDraft parent;
  final int keyword;

  /** The keyword, or a directive or label before it. */
  int start;

  int headEnd;

  /** The start of control text that runs to the loop's end, or -1. */
  int tailStart = -1;

  int last;

  /** The end of what counts as inside, if that lies past the last character. */
  int reach;

  /** False for {@code do {} while (0)}, and for what has yet to prove a loop. */
  boolean isLoop = true;

  /** Its index among the finished loops; for what is no loop, that of the loop around it. */
  int index;

  LoopDraft(SourceLoop.Kind kind, @Nullable LoopDraft parent, int keyword) {
    this.kind = kind;
    this.parent = parent;
    this.keyword = keyword;
    start = keyword;
    headEnd = keyword;
    last = keyword;
  }

  /** Each branch of an {@code #if} may end the same loop; the last end counts. */
  void extendTo(int offset) {
    last = Math.max(last, offset);
  }

  int end() {
    return Math.max(reach, Math.max(last, headEnd));
  }

  /** Ends this loop and those around it, as far as they began at {@code from} or later. */
  static void cutOff(@Nullable LoopDraft innermost, int from, int last) {
    for (LoopDraft loop = innermost; loop != null && loop.keyword >= from; loop = loop.parent) {
      loop.extendTo(last);
    }
  }
}
