package dev.optweave.capture.run;

import java.util.List;

/**
 * What one core of a node was measured to do at best.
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

  /**
   * The nearest level that can hold this much. If the amount is unknown, that is the last cache.
   */
  public Level levelFor(long bytes) {
    return levels.stream()
        .filter(level -> bytes > 0 && (level.isMemory() || level.bytes >= bytes))
        .findFirst()
        .orElse(levels.get(Math.max(0, levels.size() - 2)));
  }
}
