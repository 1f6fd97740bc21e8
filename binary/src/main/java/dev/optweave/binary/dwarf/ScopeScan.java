package dev.optweave.binary.dwarf;

import dev.optweave.core.InputException;
import dev.optweave.core.IntList;
import dev.optweave.core.LongList;
import java.util.HashMap;
import java.util.Map;

/** Walks a unit's entries for functions and inlined calls, and decodes no others. */
final class ScopeScan {
  // The fields of a scope that has been found.
  private static final int ENTRY = 0;
  private static final int PARENT = 1;
  private static final int FUNCTION = 2;
  private static final int CALL_FILE = 3;
  private static final int CALL_LINE = 4;
  private static final int CALL_COLUMN = 5;
  private static final int FIRST_BOUND = 6;
  private static final int FIELDS = 7;

  /** Scopes in the order of their entries. A thread reuses the lists, to spare the heap. */
  private record Found(IntList fields, LongList origins, LongList bounds) {}

  private static final ThreadLocal<Found> SCRATCH =
      ThreadLocal.withInitial(() -> new Found(new IntList(), new LongList(), new LongList()));

  private final Unit unit;
  private final Die die;
  private final RangeLists ranges;
  private final boolean codeStaysOutOfTypes;

  private final IntList fields = SCRATCH.get().fields();
  private final LongList origins = SCRATCH.get().origins();
  private final LongList bounds = SCRATCH.get().bounds();
  private final Map<Integer, Long> enclosingEntries = new HashMap<>();

  // The functions and inlined calls around the current entry. One without code has scope -1.
  private final IntList openDepths = new IntList();
  private final IntList openScopes = new IntList();
  private final IntList openFunctionEntries = new IntList();
  private int depth;

  private ScopeScan(Unit unit) {
    this.unit = unit;
    die = new Die(unit, unit.header().firstEntry(), Window.SCAN);
    ranges = new RangeLists(unit);
    codeStaysOutOfTypes = unit.language() != Language.OTHER;
    fields.clear();
    origins.clear();
    bounds.clear();
  }

  static Scopes read(Unit unit) {
    try {
      return new Scopes(unit, new ScopeScan(unit).run());
    } catch (InputException e) {
      unit.context().skipped(e, "the unit's functions and inlined calls are");
      return new Scopes(unit, new ScopeColumns(0, 0));
    }
  }

  private ScopeColumns run() {
    do {
      step();
    } while (depth > 0);
    if (unit.header().end() - die.position() > Long.BYTES) {
      unit.context().skipped(die.error("the entries end before their unit does"), "the rest is");
    }
    return inPreorder();
  }

  private void step() {
    if (!die.next()) {
      leave();
      return;
    }
    switch (die.tag()) {
      case Tag.SUBPROGRAM -> function();
      case Tag.INLINED_SUBROUTINE -> inlinedCall();
      case Tag.STRUCTURE_TYPE, Tag.CLASS_TYPE, Tag.UNION_TYPE -> {
        // Members are defined outside their class, unless it is local to a function.
        if (codeStaysOutOfTypes && openScopes.isEmpty()) {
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

  private void function() {
    int scope = -1;
    if (RangeLists.hasRanges(die)) {
      int firstBound = bounds.size();
      die.read();
      ranges.read(die, bounds);
      if (bounds.size() > firstBound) {
        scope = add(-1, firstBound);
        if (!openScopes.isEmpty()) {
          long enclosing = unit.header().offset() + openFunctionEntries.last();
          enclosingEntries.put(scope, unit.section().id(enclosing));
        }
      }
    } else {
      die.skip();
    }
    enter(scope, entry());
  }

  private void inlinedCall() {
    if (openScopes.isEmpty() || openScopes.last() < 0) {
      descend();
      return;
    }
    int firstBound = bounds.size();
    die.read();
    ranges.read(die, bounds);
    enter(add(openScopes.last(), firstBound), openFunctionEntries.last());
  }

  private int add(int parent, int firstBound) {
    int scope = origins.size();
    long origin = die.reference(Attribute.ABSTRACT_ORIGIN);
    origins.add(origin != Die.NONE ? origin : die.id());
    fields.add(entry());
    fields.add(parent);
    fields.add(parent < 0 ? scope : field(parent, FUNCTION));
    fields.add(die.has(Attribute.CALL_FILE) ? die.smallNumber(Attribute.CALL_FILE) : -1);
    fields.add(die.smallNumber(Attribute.CALL_LINE));
    fields.add(die.smallNumber(Attribute.CALL_COLUMN));
    fields.add(firstBound);
    return scope;
  }

  private void enter(int scope, int functionEntry) {
    if (die.hasChildren()) {
      openDepths.add(++depth);
      openScopes.add(scope);
      openFunctionEntries.add(functionEntry);
    }
  }

  private void leave() {
    if (!openDepths.isEmpty() && openDepths.last() == depth) {
      openDepths.removeLast();
      openScopes.removeLast();
      openFunctionEntries.removeLast();
    }
    depth--;
  }

  private int entry() {
    return (int) (die.offset() - unit.header().offset());
  }

  private int field(int scope, int field) {
    return fields.get(scope * FIELDS + field);
  }

  private int endBound(int scope) {
    return scope + 1 < origins.size() ? field(scope + 1, FIRST_BOUND) : bounds.size();
  }

  /** Leaves out inlined calls that have no code, and moves nested functions out of their hosts. */
  private ScopeColumns inPreorder() {
    int[] treeSizes = treeSizes();
    int[] places = new int[treeSizes.length];
    int[] nextPlaces = new int[treeSizes.length];
    int size = 0;
    for (int scope = 0; scope < treeSizes.length; scope++) {
      if (field(scope, PARENT) < 0) {
        nextPlaces[scope] = size;
        size += treeSizes[scope];
      }
      places[scope] = treeSizes[scope] == 0 ? -1 : nextPlaces[field(scope, FUNCTION)]++;
    }
    int[] order = new int[size];
    for (int scope = 0; scope < places.length; scope++) {
      if (places[scope] >= 0) {
        order[places[scope]] = scope;
      }
    }
    ScopeColumns columns = new ScopeColumns(size, bounds.size());
    for (int scope : order) {
      copy(scope, places, treeSizes[scope], columns);
    }
    enclosingEntries.forEach((scope, id) -> columns.enclosingEntries.put(places[scope], id));
    return columns;
  }

  /** How many scopes each one's subtree keeps, itself included. */
  private int[] treeSizes() {
    int[] sizes = new int[origins.size()];
    for (int scope = sizes.length - 1; scope >= 0; scope--) {
      if (sizes[scope] > 0 || endBound(scope) > field(scope, FIRST_BOUND)) {
        sizes[scope]++;
        if (field(scope, PARENT) >= 0) {
          sizes[field(scope, PARENT)] += sizes[scope];
        }
      }
    }
    return sizes;
  }

  private void copy(int scope, int[] places, int treeSize, ScopeColumns columns) {
    int place = places[scope];
    int parent = field(scope, PARENT);
    columns.entries[place] = field(scope, ENTRY);
    columns.parents[place] = parent < 0 ? -1 : places[parent];
    columns.subtreeEnds[place] = place + treeSize;
    columns.origins[place] = origins.get(scope);
    columns.callFiles[place] = field(scope, CALL_FILE);
    columns.callLines[place] = field(scope, CALL_LINE);
    columns.callColumns[place] = field(scope, CALL_COLUMN);
    int to = columns.firstBounds[place];
    for (int from = field(scope, FIRST_BOUND), end = endBound(scope); from < end; from++) {
      columns.bounds[to++] = bounds.get(from);
    }
    columns.firstBounds[place + 1] = to;
  }
}
