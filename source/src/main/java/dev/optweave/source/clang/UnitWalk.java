package dev.optweave.source.clang;

import static dev.optweave.source.tree.Forest.NONE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.optweave.core.IntList;
import dev.optweave.core.PairIndex;
import dev.optweave.source.clang.LibClang.Slot;
import dev.optweave.source.tree.Kind;
import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * Lists the roots of one unit after another. A root that is known to be the same as one of an
 * earlier unit is not walked again, but named by its number among all the roots that were.
 */
final class UnitWalk {
  private static final MemorySegment UNIT_CURSOR = LibClang.function("getTranslationUnitCursor");
  private static final MemorySegment SKIPPED = LibClang.function("getAllSkippedRanges");
  private static final MemorySegment DISPOSE_RANGES = LibClang.function("disposeSourceRangeList");
  private static final Slot PLACE = new Slot(LibClang.TRIPLE);
  private static final Slot UNIT = new Slot(LibClang.CURSOR);
  private static final Slot TARGET = new Slot(LibClang.CURSOR);
  private static final Slot ORIGIN = new Slot(LibClang.CURSOR);

  /** Bounds the memory of a child process. */
  private static final int MOST_REMEMBERED = 1 << 20;

  private final long rootVisitor = LibClang.pointerTo((LibClang.CursorVisitor) this::visitRoot);
  private final long callVisitor = LibClang.pointerTo((LibClang.CursorVisitor) this::visitCall);
  private final Contexts contexts = new Contexts();
  private final RootWalk rootWalk = new RootWalk();
  private final IntList roots = new IntList();
  private final IntList numberOfKey = new IntList();
  private PairIndex keys = new PairIndex();
  private int walked;

  @SuppressWarnings("NullAway.Init") // Each unit sets it first.
  private Describer describer;

  private long[] contextOfFile = new long[0];

  // How many of each the unit has shown. With the context, that tells which one a cursor is.
  private int directives;
  private int declarations;

  /**
   * Each root is a node of the describer's forest, or the complement of an earlier one's number.
   */
  int[] walk(long unit, Describer ofUnit, List<String> flags) {
    if (keys.size() > MOST_REMEMBERED) {
      keys = new PairIndex();
      numberOfKey.clear();
    }
    describer = ofUnit;
    rootWalk.startUnit(ofUnit);
    roots.clear();
    directives = 0;
    declarations = 0;
    contextOfFile = contexts.of(unit, describer.places, flags);
    LibClang.visitChildren(LibClang.cursorAt(UNIT_CURSOR, UNIT, unit), rootVisitor);
    addInstances();
    addSkipped(unit);
    return roots.toArray();
  }

  private int visitRoot(MemorySegment cursor, MemorySegment parent, long unused) {
    int number = LibClang.kind(cursor);
    Kind kind = CursorKinds.of(number);
    boolean isDirective = kind.group() == Kind.Group.PREPROCESSOR;
    if (!isDirective && !CursorKinds.isDeclaration(number)) {
      return LibClang.CONTINUE;
    } else if (number == CursorKinds.LINKAGE_SPECIFICATION
        || (number == CursorKinds.UNEXPOSED_DECLARATION
            && LibClang.stringOf(Symbols.SPELLING, cursor).isEmpty())) {
      return LibClang.RECURSE;
    }
    int ordinal = isDirective ? ~directives++ : declarations++;
    Places places = describer.places;
    places.find(LibClang.tripleOf(Symbols.LOCATION, PLACE, cursor));
    int file = places.file;
    int offset = places.offset;
    if (file != NONE) {
      long context = file < contextOfFile.length ? contextOfFile[file] : 0;
      // The definition of a macro means the same wherever it is read.
      long key =
          kind == Kind.MACRO_DEFINITION
              ? places.files().get(file).digest()
              : Digest.of(context, ordinal);
      if (context == 0 || !recall(offset, key)) {
        int mentions = describer.instances.mentions();
        roots.add(describer.forest.nodes().count());
        boolean isWhole = rootWalk.walk(cursor, file, offset, false);
        // The instances that a root leads to depend on the rest of the unit.
        count(context != 0 && isWhole && mentions == describer.instances.mentions(), offset, key);
      }
    }
    return kind == Kind.NAMESPACE ? LibClang.RECURSE : LibClang.CONTINUE;
  }

  private boolean recall(int offset, long key) {
    int id = keys.find(offset, key);
    if (id >= 0) {
      roots.add(~numberOfKey.get(id));
    }
    return id >= 0;
  }

  private void count(boolean isToRemember, int offset, long key) {
    if (isToRemember) {
      keys.intern(offset, key);
      numberOfKey.add(walked);
    }
    walked++;
  }

  /** The system's instances are not kept, but they may lead back to the project's. */
  private void addInstances() {
    Places places = describer.places;
    for (MemorySegment next; (next = describer.instances.next()) != null; ) {
      places.find(LibClang.tripleOf(Symbols.LOCATION, PLACE, next));
      int file = places.file;
      int offset = places.offset;
      if (file == NONE || places.files().get(file).isSystem()) {
        LibClang.visitChildren(next, callVisitor);
      } else if (!describer.isPlainLambda(next)) {
        roots.add(describer.forest.nodes().count());
        rootWalk.walk(next, file, offset, true);
        walked++;
      }
    }
  }

  private int visitCall(MemorySegment cursor, MemorySegment parent, long unused) {
    if (CursorKinds.of(LibClang.kind(cursor)) == Kind.CALL) {
      MemorySegment target = LibClang.cursorOf(Describer.REFERENCED, TARGET, cursor);
      if (CursorKinds.of(LibClang.kind(target)).isFunction()
          && CursorKinds.isDeclaration(
              LibClang.kind(LibClang.cursorOf(Symbols.TEMPLATE, ORIGIN, target)))) {
        describer.instances.use(target);
      }
    }
    return LibClang.RECURSE;
  }

  private void addSkipped(long unit) {
    long list = LibClang.call(SKIPPED, unit); // A CXSourceRangeList.
    long size = LibClang.TRIPLE.byteSize();
    Places places = describer.places;
    for (int i = 0; i < LibClang.MEMORY.get(JAVA_INT, list); i++) {
      MemorySegment range =
          LibClang.MEMORY.asSlice(LibClang.MEMORY.get(JAVA_LONG, list + 8) + i * size, size);
      places.findEnd(range);
      int end = places.offset;
      places.find(range);
      int file = places.file;
      int offset = places.offset;
      long key = file == NONE ? 0 : Digest.of(places.files().get(file).digest(), end);
      if (file != NONE && !recall(offset, key)) {
        roots.add(describer.forest.nodes().count());
        rootWalk.skipped(range, file, offset);
        count(true, offset, key);
      }
    }
    LibClang.call(DISPOSE_RANGES, list);
  }
}
