package dev.optweave.binary.dwarf;

import java.util.Arrays;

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

  ScopeColumns() {
    entries = new int[0];
    parents = new int[0];
    subtreeEnds = new int[0];
    origins = new long[0];
    callFiles = new int[0];
    callLines = new int[0];
    callColumns = new int[0];
    firstBounds = new int[1];
    bounds = new long[0];
  }

  /** A copy that is cut or padded to a number of scopes. */
  ScopeColumns(ScopeColumns from, int size, long[] bounds) {
    entries = Arrays.copyOf(from.entries, size);
    parents = Arrays.copyOf(from.parents, size);
    subtreeEnds = Arrays.copyOf(from.subtreeEnds, size);
    origins = Arrays.copyOf(from.origins, size);
    callFiles = Arrays.copyOf(from.callFiles, size);
    callLines = Arrays.copyOf(from.callLines, size);
    callColumns = Arrays.copyOf(from.callColumns, size);
    firstBounds = Arrays.copyOf(from.firstBounds, size + 1);
    firstBounds[size] = bounds.length;
    this.bounds = bounds;
  }
}
