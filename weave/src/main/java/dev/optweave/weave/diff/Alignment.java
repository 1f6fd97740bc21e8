package dev.optweave.weave.diff;

import java.util.Arrays;
import java.util.function.BiConsumer;

/** Pairs the items of two sequences in their order, so that the pairs' scores add up most. */
public final class Alignment {
  private static final long MOST_CELLS = 4_000_000;

  /** How alike two items are. They are never paired at 0 or below. */
  public interface Score {
    int of(int left, int right);
  }

  private Alignment() {}

  /**
   * For each left item, its right one or -1. Long sequences are aligned a stretch at a time, which
   * is quick but need not be best.
   *
   * @param gap what it costs to leave items out between two pairs, more on one side than on the
   *     other. Starting off the diagonal costs the same.
   */
  public static int[] of(int lefts, int rights, int gap, Score score) {
    int[] partners = new int[lefts];
    Arrays.fill(partners, -1);
    int stretch = (int) Math.sqrt((double) MOST_CELLS);
    int left = 0;
    int right = 0;
    while ((long) (lefts - left) * (rights - right) > MOST_CELLS) {
      int rows = Math.min(stretch, lefts - left);
      int columns = Math.min(stretch, rights - right);
      align(left, rows, right, columns, gap, score, partners);
      // The later half was paired without sight of what follows.
      int kept = left + (rows + 1) / 2;
      int last = kept - 1;
      while (last >= left && partners[last] < 0) {
        last--;
      }
      right = last < left ? right : partners[last] + 1;
      Arrays.fill(partners, kept, left + rows, -1);
      left = kept;
    }
    align(left, lefts - left, right, rights - right, gap, score, partners);
    return partners;
  }

  /** Visits all items of both sides in order: a pair, or an item and -1. */
  public static void walk(int[] partners, int rights, BiConsumer<Integer, Integer> visitor) {
    int right = 0;
    for (int left = 0; left < partners.length; left++) {
      while (right < partners[left]) {
        visitor.accept(-1, right++);
      }
      visitor.accept(left, partners[left]);
      right += partners[left] < 0 ? 0 : 1;
    }
    while (right < rights) {
      visitor.accept(-1, right++);
    }
  }

  private static void align(
      int left, int rows, int right, int columns, int gap, Score score, int[] partners) {
    // A cell is a pair. It follows the best pair on its diagonal, or for a gap the best of all.
    int[] before = new int[rows * columns];
    int[] diagonalTotal = new int[rows + columns + 1];
    int[] diagonalCell = new int[rows + columns + 1];
    Arrays.fill(diagonalTotal, -gap);
    Arrays.fill(diagonalCell, -1);
    diagonalTotal[rows] = 0;
    int[] bestTotal = new int[columns + 1];
    int[] bestCell = new int[columns + 1];
    Arrays.fill(bestCell, -1);
    for (int row = 0; row < rows; row++) {
      int cornerTotal = 0;
      int cornerCell = -1;
      for (int column = 0; column < columns; column++) {
        int aboveTotal = bestTotal[column + 1];
        int aboveCell = bestCell[column + 1];
        if (bestTotal[column] > aboveTotal) {
          bestTotal[column + 1] = bestTotal[column];
          bestCell[column + 1] = bestCell[column];
        }
        int points = score.of(left + row, right + column);
        if (points > 0) {
          int diagonal = rows + column - row;
          int cell = row * columns + column;
          boolean stays = diagonalTotal[diagonal] >= cornerTotal - gap;
          int total = points + (stays ? diagonalTotal[diagonal] : cornerTotal - gap);
          before[cell] = stays ? diagonalCell[diagonal] : cornerCell;
          diagonalTotal[diagonal] = total;
          diagonalCell[diagonal] = cell;
          if (total > bestTotal[column + 1]) {
            bestTotal[column + 1] = total;
            bestCell[column + 1] = cell;
          }
        }
        cornerTotal = aboveTotal;
        cornerCell = aboveCell;
      }
    }
    for (int cell = bestCell[columns]; cell >= 0; cell = before[cell]) {
      partners[left + cell / columns] = right + cell % columns;
    }
  }
}
