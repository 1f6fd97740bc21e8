package dev.optweave.weave.digest;

import dev.optweave.trace.Definitions;
import dev.optweave.trace.Intervals;
import dev.optweave.trace.TraceReader;
import dev.optweave.trace.TraceSink;
import dev.optweave.trace.column.Column;
import dev.optweave.trace.column.Rows;
import dev.optweave.trace.column.Store;
import dev.optweave.weave.digest.TraceRows.LaneRow;
import dev.optweave.weave.digest.TraceRows.MetadataRow;
import dev.optweave.weave.digest.TraceRows.ProblemRow;
import dev.optweave.weave.digest.TraceRows.StepRow;
import dev.optweave.weave.digest.TraceRows.ThrottleRow;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Gives a digest's timeline as calls: one for each run of steps that one region fills most. */
final class Sketch implements TraceReader {
  private static final int START = 0;
  private static final int END = 1;
  private static final int REGION = 2;
  private static final int BUSY = 3;

  private final Definitions definitions;
  private final List<LaneRow> lanes;
  private final LaneColumns steps;
  private final Map<Integer, List<Consumer<TraceSink>>> facts = new HashMap<>();
  private final Map<Integer, List<ThrottleRow>> throttles = new HashMap<>();

  Sketch(Tables tables, Definitions definitions, List<LaneRow> lanes, int regions, Store store) {
    this.definitions = definitions;
    this.lanes = lanes;
    LaneColumns read = new LaneColumns(store, lanes.size(), BUSY + 1);
    tables.forEach(
        StepRow.class,
        it ->
            read.add(
                tables.index(it.lane(), lanes.size(), "lane"),
                it.startNanos(),
                it.endNanos(),
                it.region() < 0 ? -1 : tables.index(it.region(), regions, "region"),
                it.busyNanos()));
    steps = read.build();
    tables.forEach(
        MetadataRow.class, it -> tell(it.lane(), sink -> sink.metadata(it.name(), it.value())));
    tables.forEach(
        ProblemRow.class, it -> tell(it.lane(), sink -> sink.problem(it.problem(), it.count())));
    tables.forEach(
        ThrottleRow.class,
        it -> {
          tables.index(it.region(), regions, "region");
          throttles.computeIfAbsent(it.lane(), _ -> new ArrayList<>()).add(it);
        });
  }

  /** Adds something that has no place in time to a lane. */
  void tell(int lane, Consumer<TraceSink> fact) {
    facts.computeIfAbsent(lane, _ -> new ArrayList<>()).add(fact);
  }

  Intervals busy(int lane, Store store) {
    Rows spans = new Rows(store, 2);
    Column.Builder sums = store.column();
    long sum = 0;
    sums.add(sum);
    for (long row = steps.first(lane); row < steps.limit(lane); row++) {
      int at = spans.add();
      spans.cells[at + START] = steps.get(row, START);
      spans.cells[at + END] = steps.get(row, END);
      sum += steps.get(row, BUSY);
      sums.add(sum);
    }
    List<Column> columns = spans.build();
    return Intervals.spread(columns.get(START), columns.get(END), sums.build());
  }

  @Override
  public Definitions definitions() {
    return definitions;
  }

  @Override
  public void read(int lane, TraceSink sink) {
    LaneRow own = lanes.get(lane);
    sink.role(own.role());
    sink.clockOffset(own.clockOffsetNanos());
    facts.getOrDefault(lane, List.of()).forEach(fact -> fact.accept(sink));
    if (own.startNanos() instanceof Long start && own.endNanos() instanceof Long end) {
      Deque<ThrottleRow> marks = new ArrayDeque<>(throttles.getOrDefault(lane, List.of()));
      sink.alive(start);
      int open = TraceSink.NONE;
      for (long row = steps.first(lane); row < steps.limit(lane); row++) {
        open = change(open, (int) steps.get(row, REGION), steps.get(row, START), marks, sink);
      }
      change(open, TraceSink.NONE, end, marks, sink);
      sink.alive(end);
    }
  }

  private static int change(
      int open, int next, long time, Deque<ThrottleRow> marks, TraceSink sink) {
    while (!marks.isEmpty() && marks.element().timeNanos() <= time) {
      sink.throttled(marks.element().timeNanos(), marks.remove().region());
    }
    if (next != open && open != TraceSink.NONE) {
      sink.leave(time, open);
    }
    if (next != open && next != TraceSink.NONE) {
      sink.enter(time, next, TraceSink.NONE, 0, 0);
    }
    return next;
  }
}
