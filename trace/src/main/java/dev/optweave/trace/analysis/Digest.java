package dev.optweave.trace.analysis;

import dev.optweave.core.InputException;
import dev.optweave.trace.Intervals;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.RegionSums;
import dev.optweave.trace.Slice;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * What a cluster worked out for a trace. The trace that has it holds only a sketch of the calls, so
 * statistics come from here, and only for the whole run.
 *
 * @param path of the digest itself
 * @param source the trace that it was made from
 * @param stepNanos how much time each call of the sketch stands for, at the least
 * @param rootCauses of the longest wait of each total
 */
public record Digest(
    Path path,
    String source,
    long stepNanos,
    List<LaneTotals> lanes,
    Map<Wait, Integer> rootCauses) {
  /**
   * The totals of one lane.
   *
   * @param calls adds them to some sums
   */
  public record LaneTotals(
      Consumer<RegionSums> calls,
      Activity activity,
      long collectives,
      List<Traffic> traffic,
      Map<WaitTotals.Key, WaitTotals> waits,
      List<Readings> readings,
      Intervals busy) {}

  /** Refuses a window. */
  public LaneTotals totals(LaneTrace lane, Slice slice) {
    if (!slice.isWholeRun()) {
      throw refusal("totals for a time window");
    }
    return lanes.get(lane.index());
  }

  public InputException refusal(String missing) {
    return new InputException(
        "%s: is a digest, which has no %s; open %s itself for that"
            .formatted(path, missing, source));
  }
}
