package dev.optweave.query.timeline;

import dev.optweave.core.TimeWindow;
import dev.optweave.query.Listing;
import dev.optweave.query.timeline.TimelineQuery.Topic;
import dev.optweave.query.words.Words;
import dev.optweave.trace.Counter;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Series;
import dev.optweave.trace.Slice;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.trace.TracedRun;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The counters and metrics of each lane, by their names. */
public record ByCounter(Topic by, List<Row> rows) implements Statistics, Listing<ByCounter.Row> {
  /**
   * The readings that are finite numbers.
   *
   * @param change from the first to the last, which is what a counter of events counted
   */
  public record Row(
      String name,
      @Nullable String unit,
      String lane,
      long readings,
      double least,
      double mean,
      double most,
      double change) {}

  public static ByCounter of(TracedRun run, Scope scope, Words words) {
    Slice slice = run.slice(scope);
    List<Row> rows = new ArrayList<>();
    for (LaneTrace lane : slice.lanes()) {
      for (Series series : lane.series()) {
        Counter counter = run.trace().counters().get(series.counter());
        if (words.match(counter.name())
            && row(counter, Values.key(run.trace(), lane.index()), series, slice.window())
                instanceof Row row) {
          rows.add(row);
        }
      }
    }
    rows.sort(Comparator.comparing(Row::name));
    return new ByCounter(Topic.COUNTER, rows);
  }

  private static @Nullable Row row(Counter counter, String lane, Series series, TimeWindow window) {
    DoubleSummaryStatistics all = new DoubleSummaryStatistics();
    double first = 0;
    double last = 0;
    long limit = series.firstFrom(window.end());
    for (long row = series.firstFrom(window.start()); row < limit; row++) {
      if (Double.isFinite(series.value(row))) {
        last = series.value(row);
        first = all.getCount() == 0 ? last : first;
        all.accept(last);
      }
    }
    return all.getCount() == 0
        ? null
        : new Row(
            counter.name(),
            Values.known(counter.unit()),
            lane,
            all.getCount(),
            all.getMin(),
            all.getAverage(),
            all.getMax(),
            last - first);
  }
}
