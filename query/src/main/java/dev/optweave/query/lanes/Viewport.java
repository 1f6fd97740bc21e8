package dev.optweave.query.lanes;

import dev.optweave.core.InputException;
import java.util.SplittableRandom;

/**
 * What a view with a time axis shows: the nanoseconds from {@code start} to {@code end} across
 * {@code width} pixels, and {@code height} pixels of rows from {@code top} down.
 */
public record Viewport(long start, long end, int width, int top, int height) {
  private static final int MOST_PIXELS = 16_384;

  public void check() {
    if (end <= start
        || end - start < 0
        || Math.min(width, height) < 1
        || Math.max(width, height) > MOST_PIXELS) {
      throw new InputException(
          "a viewport needs a start before its end, and sides of 1 to " + MOST_PIXELS + " pixels");
    }
  }

  /** The column that a time falls in: from 0 to the width, where all later times are. */
  public int x(long time) {
    return (int) Math.clamp(((double) time - start) * width / (end - start), 0, width);
  }

  /** Some time within a column. Looking at even steps would draw beats into a periodic program. */
  public long timeWithin(int x) {
    long left = time(x);
    return left + scatter(left, time(x + 1) - left);
  }

  /** A number below a limit, or 0, that follows from the seed and shows no pattern. */
  static long scatter(long seed, long limit) {
    return limit <= 1 ? 0 : new SplittableRandom(seed).nextLong(limit);
  }

  /** The time at the left edge of a column, rounded down. */
  public long time(int x) {
    return start + (long) ((double) x * (end - start) / width);
  }
}
