package dev.optweave.query.timeline;

import dev.optweave.query.Listing;
import dev.optweave.query.timeline.TimelineQuery.Topic;
import dev.optweave.query.words.Words;
import dev.optweave.trace.Counter;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Slice;
import dev.optweave.trace.analysis.Readings;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.trace.TracedRun;
import java.util.ArrayList;
import java.util.Comparator;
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
      for (Readings it : Readings.of(run.trace(), lane, slice)) {
        Counter counter = run.trace().counters().get(it.counter());
        if (words.match(counter.name())) {
          rows.add(
              new Row(
                  counter.name(),
                  Values.known(counter.unit()),
                  Values.key(run.trace(), lane.index()),
                  it.count(),
                  it.least(),
                  it.sum() / (double) it.count(),
                  it.most(),
                  it.change()));
        }
      }
    }
    rows.sort(Comparator.comparing(Row::name));
    return new ByCounter(Topic.COUNTER, rows);
  }
}
