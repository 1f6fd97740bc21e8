package dev.optweave.trace;

import dev.optweave.trace.column.Store;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns enters and leaves into levels of calls, and mends those that don't pair up. */
final class CallStack {
  private final Store store;
  private final @Nullable RegionSums sums;
  private final TraceSink sink;
  private Level.Builder[] levels = new Level.Builder[4];
  private int levelCount;
  private int depth;
  private long unlistedDepth;
  private int[] openByRegion = new int[16];

  /** Given sums, calls go to those in place of the levels. The sink is told what was wrong. */
  CallStack(Store store, @Nullable RegionSums sums, TraceSink sink) {
    this.sums = sums;
    this.store = store;
    this.sink = sink;
  }

  long innermost() {
    return depth == 0 ? Calls.NONE : Calls.id(depth - 1, levels[depth - 1].size);
  }

  int innermostRegion() {
    return depth == 0 ? TraceSink.NONE : levels[depth - 1].region;
  }

  void enter(long time, int region, int site, long firstArgument, long secondArgument) {
    if (depth == Calls.MAX_DEPTH) {
      unlistedDepth++;
      sink.problem(Problem.TOO_DEEP, 1);
      sink.unlisted(new UnlistedCalls(region, 1, 0, 0));
      return;
    }
    if (depth == levelCount) {
      addLevel();
    }
    if (region >= openByRegion.length) {
      openByRegion = Arrays.copyOf(openByRegion, region * 2);
    }
    int flags = openByRegion[region]++ == 0 ? 0 : Level.RECURSIVE;
    Level.Builder level = levels[depth];
    level.start = time;
    level.region = region;
    level.flags = flags;
    level.parent = depth == 0 ? 0 : levels[depth - 1].size;
    if (sums == null && (site != TraceSink.NONE || (firstArgument | secondArgument) != 0)) {
      level.calledWith(site, firstArgument, secondArgument);
    }
    depth++;
  }

  void describe(String details) {
    if (depth > 0 && unlistedDepth == 0) {
      levels[depth - 1].describe(details);
    }
  }

  void leave(long time, int region) {
    if (unlistedDepth > 0) {
      unlistedDepth--;
    } else if (depth > 0 && region == TraceSink.NONE) {
      close(time);
    } else if (region < 0 || region >= openByRegion.length || openByRegion[region] == 0) {
      sink.problem(Problem.STRAY_LEAVE, 1);
    } else {
      while (levels[depth - 1].region != region) {
        abandon(time);
      }
      close(time);
    }
  }

  Calls finish(long time) {
    while (depth > 0) {
      abandon(time);
    }
    return new Calls(
        Arrays.stream(levels, 0, levelCount).map(Level.Builder::build).toArray(Level[]::new));
  }

  private void addLevel() {
    if (levelCount == levels.length) {
      levels = Arrays.copyOf(levels, levelCount * 2);
    }
    levels[levelCount++] = new Level.Builder(store);
  }

  private void abandon(long time) {
    sink.problem(Problem.UNENDED_CALL, 1);
    levels[depth - 1].flags |= Level.UNENDED;
    close(time);
  }

  private void close(long time) {
    Level.Builder level = levels[--depth];
    openByRegion[level.region]--;
    if (sums == null) {
      level.close(time);
    } else {
      sums.addCall(
          level.region,
          time - level.start,
          (level.flags & Level.RECURSIVE) != 0,
          innermostRegion());
    }
  }
}
