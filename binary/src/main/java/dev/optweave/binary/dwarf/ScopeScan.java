package dev.optweave.binary.dwarf;

import dev.optweave.core.InputException;
import dev.optweave.core.LongList;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** Walks a unit's entries for functions and inlined calls, and decodes no others. */
final class ScopeScan {
  private static final int MAX_NESTED_FUNCTIONS = 100;

  /** A thread fills the same columns for unit after unit, to spare the heap. */
  private static final ThreadLocal<ScopeColumns> SCRATCH =
      ThreadLocal.withInitial(ScopeColumns::new);

  /**
   * A function inside another one's entry. It is read afterwards, to keep subtrees in one piece.
   */
  private record Nested(long offset, long enclosingOffset, int level) {}

  private final Unit unit;
  private final Die die;
  private final RangeLists ranges;
  private final byte[] leafSizes;
  private final boolean codeStaysOutOfTypes;

  private ScopeColumns columns = SCRATCH.get();
  private int size;
  private final LongList bounds = new LongList();
  private final Deque<Nested> waiting = new ArrayDeque<>();
  private final Map<Integer, Long> enclosingEntries = new HashMap<>();

  // Where the current entry is: its depth, its innermost scope or -1, its function's entry or -1.
  private int depth;
  private int scope = -1;
  private int function = -1;
  private int nestingLevel;

  /** The depth of the children of the innermost function or call, whose end needs attention. */
  private int openDepth = -1;

  /** The scope, function and open depth to go back to, for each open function or call. */
  private int[] outer = new int[3 * 16];

  private int outerSize;

  private ScopeScan(Unit unit) {
    this.unit = unit;
    die = new Die(unit, unit.header().firstEntry(), Window.SCAN);
    ranges = new RangeLists(unit);
    leafSizes = unit.abbreviations().plainLeafSizes();
    codeStaysOutOfTypes = unit.language() != Language.OTHER;
  }

  static Scopes read(Unit unit) {
    try {
      return new ScopeScan(unit).run();
    } catch (InputException e) {
      unit.context().skipped(e, "the unit's functions and inlined calls are");
      return new Scopes(unit, new ScopeColumns(), Map.of());
    }
  }

  private Scopes run() {
    walkTree();
    if (unit.header().end() - die.position() > Long.BYTES) {
      unit.context().skipped(die.error("the entries end before their unit does"), "the rest is");
    }
    while (!waiting.isEmpty()) {
      Nested nested = waiting.removeFirst();
      if (nested.level() > MAX_NESTED_FUNCTIONS) {
        throw die.error("functions are nested more than " + MAX_NESTED_FUNCTIONS + " deep");
      }
      int first = size;
      nestingLevel = nested.level();
      die.seek(nested.offset());
      walkTree();
      if (size > first) {
        enclosingEntries.put(first, unit.section().id(nested.enclosingOffset()));
      }
    }
    return new Scopes(unit, new ScopeColumns(columns, size, bounds.toArray()), enclosingEntries);
  }

  private void walkTree() {
    while (true) {
      if (die.next()) {
        visit();
      } else if (depth-- == openDepth) {
        leave();
      }
      if (depth <= 0) {
        return;
      }
      die.skipLeaves(leafSizes);
    }
  }

  private void visit() {
    switch (die.tag()) {
      case Tag.SUBPROGRAM -> visitFunction();
      case Tag.INLINED_SUBROUTINE -> visitCall();
      case Tag.STRUCTURE_TYPE, Tag.CLASS_TYPE, Tag.UNION_TYPE -> {
        // Members are defined outside their class, unless it is local to a function.
        if (codeStaysOutOfTypes && function < 0) {
          passOver();
        } else {
          descend();
        }
      }
      case Tag.ENUMERATION_TYPE,
          Tag.ARRAY_TYPE,
          Tag.SUBROUTINE_TYPE,
          Tag.CALL_SITE,
          Tag.GNU_CALL_SITE ->
          passOver();
      default -> descend();
    }
  }

  private void passOver() {
    if (die.skipTowardSibling()) {
      depth++;
    }
  }

  private void descend() {
    die.skip();
    if (die.hasChildren()) {
      depth++;
    }
  }

  private void visitFunction() {
    int own = -1;
    if (!RangeLists.hasRanges(die)) {
      die.skip();
    } else if (function >= 0) {
      waiting.add(new Nested(die.offset(), unit.header().offset() + function, nestingLevel + 1));
      die.skipTree();
      return;
    } else {
      int firstBound = readRanges();
      own = bounds.size() > firstBound ? add(firstBound) : -1;
    }
    enter(own, entry());
  }

  private void visitCall() {
    if (scope < 0) {
      descend();
    } else {
      enter(add(readRanges()), function);
    }
  }

  private int readRanges() {
    int firstBound = bounds.size();
    die.read();
    ranges.read(die, bounds);
    return firstBound;
  }

  private int add(int firstBound) {
    if (size == columns.parents.length) {
      columns = new ScopeColumns(columns, 2 * size + 1024, columns.bounds);
      SCRATCH.set(columns);
    }
    long origin = die.reference(Attribute.ABSTRACT_ORIGIN);
    columns.entries[size] = entry();
    columns.parents[size] = scope;
    columns.origins[size] = origin != Die.NONE ? origin : die.id();
    columns.callFiles[size] =
        die.has(Attribute.CALL_FILE) ? die.smallNumber(Attribute.CALL_FILE) : -1;
    columns.callLines[size] = die.smallNumber(Attribute.CALL_LINE);
    columns.callColumns[size] = die.smallNumber(Attribute.CALL_COLUMN);
    columns.firstBounds[size] = firstBound;
    return size++;
  }

  private void enter(int innerScope, int innerFunction) {
    if (!die.hasChildren()) {
      close(innerScope);
      return;
    }
    if (outerSize == outer.length) {
      outer = Arrays.copyOf(outer, 2 * outerSize);
    }
    outer[outerSize++] = scope;
    outer[outerSize++] = function;
    outer[outerSize++] = openDepth;
    scope = innerScope;
    function = innerFunction;
    openDepth = ++depth;
  }

  private void leave() {
    close(scope);
    openDepth = outer[--outerSize];
    function = outer[--outerSize];
    scope = outer[--outerSize];
  }

  /** Ends a scope's subtree, or forgets the scope if nothing in it has code. */
  private void close(int finished) {
    if (finished < 0) {
      return;
    }
    if (columns.firstBounds[finished] == bounds.size()) {
      size = finished;
    } else {
      columns.subtreeEnds[finished] = size;
    }
  }

  private int entry() {
    return (int) (die.offset() - unit.header().offset());
  }
}
