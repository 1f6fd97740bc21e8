package dev.optweave.query.lanes;

import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Series;
import dev.optweave.trace.Trace;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/**
 * A value across a row, in steps.
 *
 * @param edges in pixels; one more than there are steps
 * @param least with {@code greatest}, the values at the bottom and the top of the row
 * @param threads how many the value was taken from
 */
public record Curve(
    List<Integer> edges,
    List<Double> lows,
    List<Double> highs,
    double least,
    double greatest,
    String unit,
    int threads) {

  static final int BUSY_STEP = 4;
  private static final int COUNTER_STEP = 2;
  private static final int MOST_READINGS_A_STEP = 32;

  /** The share of the lanes that are busy, from at most so many that are spread over them. */
  static Curve busy(Trace trace, List<LaneTrace> lanes, Viewport viewport, int most) {
    int taken = Math.min(most, lanes.size());
    int steps =
        (int)
            Math.min(Math.ceilDiv(viewport.width(), BUSY_STEP), viewport.end() - viewport.start());
    long[] times = new long[steps + 1];
    List<Integer> edges = new ArrayList<>();
    for (int i = 0; i <= steps; i++) {
      times[i] =
          viewport.start() + Math.round((double) (viewport.end() - viewport.start()) * i / steps);
      edges.add(viewport.x(times[i]));
    }
    long[] busy = new long[steps];
    for (int lane = 0; lane < taken; lane++) {
      // The golden ratio keeps the sample from falling in step with the threads of each process.
      double place = (lane + lane * 0.618034 % 1) * lanes.size() / taken;
      var intervals = trace.busy(lanes.get(taken == lanes.size() ? lane : (int) place));
      for (int i = 0; i < steps; i++) {
        busy[i] += intervals.nanosBetween(times[i], times[i + 1]);
      }
    }
    List<Double> shares = new ArrayList<>();
    for (int i = 0; i < steps; i++) {
      shares.add(Math.rint(100.0 * busy[i] / Math.max(1, times[i + 1] - times[i]) / taken) / 100);
    }
    return new Curve(edges, shares, shares, 0, 1, "", taken);
  }

  /** Each reading holds until the next, and the last until the end. */
  static Curve counter(Series series, String unit, Viewport viewport) {
    List<Integer> edges = new ArrayList<>();
    List<Double> lows = new ArrayList<>();
    List<Double> highs = new ArrayList<>();
    DoubleSummaryStatistics all = new DoubleSummaryStatistics();
    long next = series.firstFrom(viewport.start());
    for (int x = 0; x < viewport.width(); x += COUNTER_STEP) {
      long limit = series.firstFrom(viewport.time(x + COUNTER_STEP) + 1);
      long stride = Math.max(1, (limit - next) / MOST_READINGS_A_STEP);
      DoubleSummaryStatistics step = new DoubleSummaryStatistics();
      for (long row = Math.max(0, next - 1); row < limit; row += stride) {
        if (Double.isFinite(series.value(row))) {
          step.accept(series.value(row));
        }
      }
      next = limit;
      if (step.getCount() > 0
          && (lows.isEmpty()
              || lows.getLast() != step.getMin()
              || highs.getLast() != step.getMax())) {
        edges.add(x);
        lows.add(step.getMin());
        highs.add(step.getMax());
        all.combine(step);
      }
    }
    edges.add(viewport.width());
    return lows.isEmpty()
        ? new Curve(edges, lows, highs, 0, 0, unit, 1)
        : new Curve(edges, lows, highs, all.getMin(), all.getMax(), unit, 1);
  }
}
