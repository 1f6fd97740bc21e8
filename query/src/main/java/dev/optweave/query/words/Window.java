package dev.optweave.query.words;

/** The rows of a long list that the explorer shows. It never gets more than a page's worth. */
public record Window(int first, int end) {
  private static final int MOST_ROWS = 500;

  public static Window of(int offset, int limit, int total) {
    int first = Math.clamp(offset, 0, total);
    return new Window(first, Math.min(total, first + Math.clamp(limit, 0, MOST_ROWS)));
  }
}
