package dev.optweave.source.clang;

import dev.optweave.core.PairIndex;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The instances of function templates that a unit uses and that are still to be walked. A walk of
 * the unit passes them by, but libclang shows the body of one that a call leads to.
 */
final class Instances {
  private static final MemorySegment DEFINITION = LibClang.function("getCursorDefinition");

  private final SegmentAllocator scratch;
  private final PairIndex used = new PairIndex();
  private final PairIndex walked = new PairIndex();
  private final Deque<MemorySegment> waiting = new ArrayDeque<>();
  private int mentions;

  Instances(SegmentAllocator scratch) {
    this.scratch = scratch;
  }

  /** Grows whenever a root has to do with an instance. */
  int mentions() {
    return mentions;
  }

  void use(MemorySegment function) {
    mentions++;
    int known = used.size();
    if (used.intern(0, LibClang.word(function, 1)) == known) {
      waiting.add(LibClang.cursorOf(DEFINITION, scratch, function));
    }
  }

  /** Notes a definition that is in the tree, such as an explicit specialization. */
  void have(MemorySegment definition) {
    mentions++;
    walked.intern(0, LibClang.word(definition, 1));
  }

  /** The definition of the next one. */
  @Nullable MemorySegment next() {
    while (!waiting.isEmpty()) {
      MemorySegment definition = waiting.remove();
      int known = walked.size();
      if (CursorKinds.isDeclaration(LibClang.kind(definition))
          && walked.intern(0, LibClang.word(definition, 1)) == known) {
        return definition;
      }
    }
    return null;
  }
}
