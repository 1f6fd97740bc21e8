package dev.optweave.core;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds the word that a mistyped one was meant to be. */
public final class Spelling {
  private static final int MOST_EDITS = 2;

  private Spelling() {}

  public static Optional<String> nearest(String typed, List<String> known) {
    return near(typed, known).stream().findFirst();
  }

  /** The nearest comes first. */
  public static List<String> near(String typed, List<String> known) {
    return known.stream()
        .filter(word -> edits(typed, word) <= MOST_EDITS || word.startsWith(typed))
        .sorted(Comparator.comparingInt(word -> edits(typed, word)))
        .toList();
  }

  /** Levenshtein's distance. */
  private static int edits(String a, String b) {
    int[] row = new int[b.length() + 1];
    Arrays.setAll(row, j -> j);
    for (int i = 0; i < a.length(); i++) {
      int[] above = row.clone();
      row[0] = i + 1;
      for (int j = 0; j < b.length(); j++) {
        int replacing = above[j] + (a.charAt(i) == b.charAt(j) ? 0 : 1);
        row[j + 1] = Math.min(replacing, Math.min(above[j + 1], row[j]) + 1);
      }
    }
    return row[b.length()];
  }
}
