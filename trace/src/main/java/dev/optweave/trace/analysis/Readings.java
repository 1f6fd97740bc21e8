package dev.optweave.trace.analysis;

import dev.optweave.core.TimeWindow;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Series;
import dev.optweave.trace.Slice;
import dev.optweave.trace.Trace;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/**
 * The readings of one counter on one lane that are finite numbers.
 *
 * @param change from the first to the last
 * @param others how many were no finite numbers
 */
public record Readings(
    int counter, long count, double least, double sum, double most, double change, long others) {
  /** For each counter that has a finite reading in the window. */
  public static List<Readings> of(Trace trace, LaneTrace lane, Slice slice) {
    return trace.digest() instanceof Digest digest
        ? digest.totals(lane, slice).readings()
        : lane.series().stream()
            .map(it -> of(it, slice.window()))
            .filter(it -> it.count > 0)
            .toList();
  }

  private static Readings of(Series series, TimeWindow window) {
    DoubleSummaryStatistics all = new DoubleSummaryStatistics();
    double first = 0;
    double last = 0;
    long others = 0;
    long limit = series.firstFrom(window.end());
    for (long row = series.firstFrom(window.start()); row < limit; row++) {
      if (Double.isFinite(series.value(row))) {
        last = series.value(row);
        first = all.getCount() == 0 ? last : first;
        all.accept(last);
      } else {
        others++;
      }
    }
    return new Readings(
        series.counter(),
        all.getCount(),
        all.getMin(),
        all.getSum(),
        all.getMax(),
        last - first,
        others);
  }
}
