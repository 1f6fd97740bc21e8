package dev.optweave.binary.dwarf;

import java.util.HashMap;
import java.util.Map;

/** The columns of a unit's scopes, in preorder. */
final class ScopeColumns {
  /** The place of each scope's entry, counted from the start of the unit. */
  final int[] entries;

  final int[] parents;
  final int[] subtreeEnds;
  final long[] origins;
  final int[] callFiles;
  final int[] callLines;
  final int[] callColumns;

  /** Where each scope's ranges start in {@link #bounds}, and where the last one's end. */
  final int[] firstBounds;

  /** The start and end of each range in turn. */
  final long[] bounds;

  /** For each function that lies in another one's entry, the id of that entry. */
  final Map<Integer, Long> enclosingEntries = new HashMap<>();

  ScopeColumns(int size, int boundCount) {
    entries = new int[size];
    parents = new int[size];
    subtreeEnds = new int[size];
    origins = new long[size];
    callFiles = new int[size];
    callLines = new int[size];
    callColumns = new int[size];
    firstBounds = new int[size + 1];
    bounds = new long[boundCount];
  }
}
