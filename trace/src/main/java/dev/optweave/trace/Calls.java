package dev.optweave.trace;

import java.util.Arrays;

/**
 * The calls of a lane, by depth. A call is named by a long that holds its depth and its row, and
 * that is the same whenever the trace is read.
 */
public final class Calls {
  /** In place of a call. */
  public static final long NONE = -1;

  private static final int DEPTH_BITS = 10;

  /** Deeper calls are counted, but not listed. */
  public static final int MAX_DEPTH = 1 << DEPTH_BITS;

  /** Takes a stretch of time in which one call is the innermost, or {@link #NONE} is open. */
  @FunctionalInterface
  public interface Stretches {
    void accept(long start, long end, long call);
  }

  private final Level[] levels;

  Calls(Level[] levels) {
    this.levels = levels;
  }

  public static long id(int depth, long row) {
    return row << DEPTH_BITS | depth;
  }

  public static int depthOf(long call) {
    return (int) call & (MAX_DEPTH - 1);
  }

  public static long rowOf(long call) {
    return call >>> DEPTH_BITS;
  }

  /** How many levels there are. */
  public int depth() {
    return levels.length;
  }

  /** The calls at one depth; the outermost are at 0. */
  public Level level(int depth) {
    return levels[depth];
  }

  public long size() {
    return Arrays.stream(levels).mapToLong(Level::size).sum();
  }

  /** Whether a number that came from outside names a call. */
  public boolean has(long call) {
    return call >= 0 && depthOf(call) < levels.length && rowOf(call) < levelOf(call).size();
  }

  public Level levelOf(long call) {
    return levels[depthOf(call)];
  }

  public long start(long call) {
    return levelOf(call).start(rowOf(call));
  }

  public long end(long call) {
    return levelOf(call).end(rowOf(call));
  }

  public int region(long call) {
    return levelOf(call).region(rowOf(call));
  }

  public int site(long call) {
    return levelOf(call).site(rowOf(call));
  }

  public long caller(long call) {
    int depth = depthOf(call);
    return depth == 0 ? NONE : id(depth - 1, levels[depth].parent(rowOf(call)));
  }

  /** The first call that a call makes, or none. */
  public long firstChild(long call) {
    int depth = depthOf(call) + 1;
    if (depth == levels.length) {
      return NONE;
    }
    long row = levels[depth].firstChildOf(rowOf(call));
    return row < levels[depth].size() && levels[depth].parent(row) == rowOf(call)
        ? id(depth, row)
        : NONE;
  }

  /** The innermost call that is open at a time. */
  public long at(long time) {
    long call = NONE;
    for (int depth = 0; depth < levels.length; depth++) {
      long row = levels[depth].firstEndingAfter(time);
      if (row == levels[depth].size() || levels[depth].start(row) > time) {
        break;
      }
      call = id(depth, row);
    }
    return call;
  }

  /** Cuts the time between two instants into stretches, in order. None is empty. */
  public void stretches(long start, long end, Stretches stretches) {
    long[] next = new long[levels.length];
    Arrays.fill(next, -1);
    long open = NONE;
    int depth = 0;
    for (long now = start; now < end; ) {
      long until = open == NONE ? end : Math.min(end, end(open));
      boolean descends = false;
      if (depth < levels.length) {
        Level level = levels[depth];
        if (next[depth] < 0) {
          next[depth] = level.firstEndingAfter(now);
        }
        while (next[depth] < level.size() && level.end(next[depth]) <= now) {
          next[depth]++;
        }
        if (next[depth] < level.size() && level.start(next[depth]) < until) {
          descends = true;
          until = Math.max(now, level.start(next[depth]));
        }
      }
      if (until > now) {
        stretches.accept(now, until, open);
        now = until;
      }
      if (descends) {
        open = id(depth, next[depth]++);
        depth++;
      } else if (depth > 0) {
        depth--;
        open = depth == 0 ? NONE : id(depth - 1, next[depth - 1] - 1);
      }
    }
  }
}
