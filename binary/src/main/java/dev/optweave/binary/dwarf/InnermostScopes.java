package dev.optweave.binary.dwarf;

import dev.optweave.core.Sorted;
import java.util.Arrays;

/**
 * One function's code, cut into pieces that each have one innermost scope: the last in preorder to
 * cover it. That also settles it where gcc lets a call's code stick out of its caller's.
 */
final class InnermostScopes {
  private final long[] starts;
  private final int[] scopes;

  InnermostScopes(ScopeColumns columns, int function) {
    int end = columns.subtreeEnds[function];
    starts =
        Arrays.copyOfRange(columns.bounds, columns.firstBounds[function], columns.firstBounds[end]);
    Arrays.sort(starts);
    scopes = new int[starts.length];
    int[] nextFree = new int[starts.length];
    for (int piece = 0; piece < starts.length; piece++) {
      scopes[piece] = function;
      nextFree[piece] = piece;
    }
    for (int scope = end - 1; scope > function; scope--) {
      for (int i = columns.firstBounds[scope]; i < columns.firstBounds[scope + 1]; i += 2) {
        claim(scope, columns.bounds[i], columns.bounds[i + 1], nextFree);
      }
    }
  }

  /** The innermost scope at an address of the function. */
  int at(long address) {
    return scopes[Sorted.floor(starts, address)];
  }

  private void claim(int scope, long start, long end, int[] nextFree) {
    int piece = firstFree(nextFree, Sorted.floor(starts, start));
    while (starts[piece] < end) {
      scopes[piece] = scope;
      nextFree[piece] = piece + 1;
      piece = firstFree(nextFree, piece);
    }
  }

  private static int firstFree(int[] nextFree, int from) {
    int piece = from;
    while (nextFree[piece] != piece) {
      nextFree[piece] = nextFree[nextFree[piece]];
      piece = nextFree[piece];
    }
    return piece;
  }
}
