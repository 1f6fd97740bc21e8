package dev.optweave.capture.run;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one core of a run's first node was measured to do at best.
 *
 * @param gigaflops of multiply-adds on doubles in its widest vectors; floats give twice that
 * @param scalarGigaflops of the same without vectors
 * @param levels the caches from the nearest, then memory
 */
public record Ceilings(
    double gigahertz, double gigaflops, double scalarGigaflops, List<Level> levels) {
  /** The size is that of a cache, and 0 for memory. */
  public record Level(String name, long bytes, double gigabytesPerSecond) {
    public boolean isMemory() {
      return bytes == 0;
    }
  }

  /** Null if the machine wasn't measured. */
  public static @Nullable Ceilings of(Run run) {
    List<Long> caches = run.processor() == null ? List.of() : run.processor().cacheBytes();
    List<Level> levels = new ArrayList<>();
    for (int level = 1; level <= caches.size(); level++) {
      levels.add(new Level("L" + level, caches.get(level - 1), figure(run, "bandwidth-l" + level)));
    }
    levels.removeIf(level -> level.bytes <= 0 || level.gigabytesPerSecond == 0);
    levels.add(new Level("memory", 0, figure(run, "bandwidth-memory")));
    Ceilings it =
        new Ceilings(
            figure(run, "gigahertz"),
            figure(run, "gigaflops"),
            figure(run, "scalar-gigaflops"),
            List.copyOf(levels));
    return it.gigahertz * it.gigaflops * it.scalarGigaflops * levels.getLast().gigabytesPerSecond
            > 0
        ? it
        : null;
  }

  /**
   * The nearest level that can hold this much. If the amount is unknown, that is the last cache.
   */
  public Level levelFor(long bytes) {
    return levels.stream()
        .filter(level -> bytes > 0 && (level.isMemory() || level.bytes >= bytes))
        .findFirst()
        .orElse(levels.get(Math.max(0, levels.size() - 2)));
  }

  private static double figure(Run run, String name) {
    double value = run.measured().getOrDefault(name, 0.0);
    return Double.isFinite(value) && value > 0 ? value : 0;
  }
}
