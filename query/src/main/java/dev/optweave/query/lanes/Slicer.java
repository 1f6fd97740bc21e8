package dev.optweave.query.lanes;

import dev.optweave.trace.Level;
import java.util.List;

/**
 * Cuts calls into boxes, at a cost that the pixels decide. A call that has room is drawn whole, and
 * at least a pixel wide. Where calls crowd, each box is a call that is open in its first pixel, so
 * that a function's share of the pixels is its share of the time.
 *
 * @param step the width of a box among crowded calls
 */
record Slicer(Viewport viewport, int step) {
  @FunctionalInterface
  interface Boxes {
    void accept(int left, int right, int level, long row);
  }

  /** The innermost call among some levels, each of which lies inside the one before. */
  void slice(List<Level> levels, Boxes boxes) {
    long time = viewport.start();
    boolean atChange = true;
    for (int x = 0; x < viewport.width(); ) {
      int found = -1;
      long row = 0;
      long until = Long.MAX_VALUE;
      for (Level level : levels) {
        long next = level.firstEndingAfter(time);
        // A call of no length is seen only by arriving at it.
        if (atChange && next > 0 && level.start(next - 1) == time) {
          next--;
        }
        if (next == level.size()) {
          break;
        } else if (level.start(next) > time) {
          until = Math.min(until, level.start(next));
          break;
        }
        found++;
        row = next;
        until = level.end(next);
      }
      int change = viewport.x(until);
      int least = !atChange ? step : found < 0 ? 0 : 1;
      int right = Math.min(viewport.width(), Math.max(change, x + least));
      if (found >= 0) {
        boxes.accept(x, right, found, row);
      }
      // Following a sampled call that just crosses into the next pixel would favour its successor.
      atChange = change > x + least || (atChange && change == right);
      time = atChange ? until : Math.max(until, viewport.timeWithin(right));
      x = right;
    }
  }
}
