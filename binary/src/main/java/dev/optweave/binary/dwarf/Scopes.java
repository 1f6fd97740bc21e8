package dev.optweave.binary.dwarf;

import dev.optweave.core.IntList;
import dev.optweave.core.Lazy;
import dev.optweave.core.LongList;
import dev.optweave.core.Sorted;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A unit's functions that have code, each followed by the calls inlined into it, in preorder. A
 * function nested in another is a root like any other. Lexical blocks are not scopes here.
 */
public final class Scopes {
  /** Up to this many range bounds, searching a function is quicker than indexing it. */
  private static final int FEW_BOUNDS = 256;

  private final Unit unit;
  private final ScopeColumns columns;

  /** For each function that lies in another one's entry, the id of that entry. */
  private final Map<Integer, Long> enclosingEntries;

  private final Lazy<RangeIndex> functions = new Lazy<>(this::indexFunctions);
  private final Lazy<Map<Long, Integer>> functionsByEntry = new Lazy<>(this::indexEntries);
  private final Lazy<Boolean> listsFunctionsBackward = new Lazy<>(this::isFromGnuTool);
  private final Map<Integer, InnermostScopes> largeFunctions = new ConcurrentHashMap<>();

  Scopes(Unit unit, ScopeColumns columns, Map<Integer, Long> enclosingEntries) {
    this.unit = unit;
    this.columns = columns;
    this.enclosingEntries = enclosingEntries;
  }

  public int size() {
    return columns.parents.length;
  }

  public int inlinedCalls() {
    int calls = size();
    for (int function = 0; function < size(); function = subtreeEnd(function)) {
      calls--;
    }
    return calls;
  }

  /** The scope that a call was inlined into, or -1 for a function. */
  public int parent(int scope) {
    return columns.parents[scope];
  }

  /** The first scope after all that were inlined into this one. */
  public int subtreeEnd(int scope) {
    return columns.subtreeEnds[scope];
  }

  public boolean isInlined(int scope) {
    return parent(scope) >= 0;
  }

  /** The function at an address, or -1. Of folded ones, it is the one that the line table shows. */
  public int functionAt(long address) {
    int[] all = functionsAt(address);
    if (all.length == 0) {
      return -1;
    }
    return all.length > 1 && listsFunctionsBackward.get() ? all[all.length - 1] : all[0];
  }

  /** All functions at an address: more than one if the linker folded identical code. */
  public int[] functionsAt(long address) {
    return functions.get().ownersAt(address);
  }

  /** The most deeply inlined call at an address, else its function, else -1. */
  public int innermostAt(long address) {
    int function = functionAt(address);
    if (function < 0) {
      return -1;
    }
    int first = columns.firstBounds[function + 1];
    int end = columns.firstBounds[subtreeEnd(function)];
    if (end - first > FEW_BOUNDS) {
      return largeFunctions
          .computeIfAbsent(function, f -> new InnermostScopes(columns, f))
          .at(address);
    }
    for (int i = end - 2; i >= first; i -= 2) {
      if (columns.bounds[i] <= address && address < columns.bounds[i + 1]) {
        return Sorted.floor(columns.firstBounds, i);
      }
    }
    return function;
  }

  /** How many ranges a scope has. It is 0 only for a call whose code is all listed under others. */
  public int rangeCount(int scope) {
    return (columns.firstBounds[scope + 1] - columns.firstBounds[scope]) / 2;
  }

  /** The start of a range. Ranges are in the compiler's order, not sorted. */
  public long rangeStart(int scope, int range) {
    return columns.bounds[columns.firstBounds[scope] + 2 * range];
  }

  public long rangeEnd(int scope, int range) {
    return columns.bounds[columns.firstBounds[scope] + 2 * range + 1];
  }

  /** The file of an inlined call, as an id of {@link DebugInfo#files}, or -1. */
  public int callFile(int scope) {
    return unit.files().id(columns.callFiles[scope]);
  }

  /** The line of an inlined call, or 0. */
  public int callLine(int scope) {
    return columns.callLines[scope];
  }

  /** The column of an inlined call, or 0. */
  public int callColumn(int scope) {
    return columns.callColumns[scope];
  }

  /** A number, valid in this process, that copies of a function share if they share its entry. */
  public long origin(int scope) {
    return columns.origins[scope];
  }

  public Declaration declaration(int scope) {
    return unit.context().declarations().of(origin(scope));
  }

  /** The language of a scope's source. After link-time optimization, one unit can mix several. */
  public Language language(int scope) {
    Language declared = unit.context().declarations().language(origin(scope));
    return declared != Language.OTHER ? declared : unit.language();
  }

  /**
   * The function in whose entry this one is nested, as an OpenMP region, a contained procedure or
   * with gcc a lambda is. It is -1 if there is none, or if that one has no code of its own here.
   */
  public int enclosingFunction(int scope) {
    Long entry = enclosingEntries.get(scope);
    int enclosing = entry == null ? -1 : functionsByEntry.get().getOrDefault(entry, -1);
    return enclosing == scope ? -1 : enclosing;
  }

  /** The place of a scope's entry in its section. */
  long entryOffset(int scope) {
    return unit.header().offset() + columns.entries[scope];
  }

  private RangeIndex indexFunctions() {
    LongList bounds = new LongList();
    IntList owners = new IntList();
    for (int function = 0; function < size(); function = subtreeEnd(function)) {
      for (int range = 0; range < rangeCount(function); range++) {
        bounds.add(rangeStart(function, range));
        bounds.add(rangeEnd(function, range));
        owners.add(function);
      }
    }
    return new RangeIndex(bounds, owners);
  }

  private Map<Long, Integer> indexEntries() {
    Map<Long, Integer> byEntry = new HashMap<>();
    for (int function = 0; function < size(); function = subtreeEnd(function)) {
      byEntry.put(unit.section().id(entryOffset(function)), function);
      byEntry.putIfAbsent(origin(function), function);
    }
    return byEntry;
  }

  private boolean isFromGnuTool() {
    return unit.describe(Attribute.PRODUCER).startsWith("GNU ");
  }
}
