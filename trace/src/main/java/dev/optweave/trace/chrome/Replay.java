package dev.optweave.trace.chrome;

import static dev.optweave.trace.TraceSink.NONE;

import dev.optweave.core.IntList;
import dev.optweave.trace.EventKind;
import dev.optweave.trace.Problem;
import dev.optweave.trace.TraceSink;
import dev.optweave.trace.UnlistedCalls;
import dev.optweave.trace.chrome.Track.Step;
import dev.optweave.trace.column.Longs;
import dev.optweave.trace.column.Order;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives a sink the events of a track in the order of their times, with the calls nested. */
final class Replay {
  private final Track track;
  private final Vocabulary vocabulary;
  private final long originNanos;
  private final TraceSink sink;
  private final Longs times;
  private final Longs values;
  private final BitSet unended;
  private final Longs calls;
  private final Longs instants;
  private final IntList open = new IntList();
  private final Map<Integer, Integer> regions = new HashMap<>();

  Replay(Track track, Vocabulary vocabulary, long originNanos, TraceSink sink) {
    this.originNanos = originNanos;
    this.track = track;
    this.vocabulary = vocabulary;
    this.sink = sink;
    times = track.times();
    values = track.values();
    calls = track.scratch.longs();
    instants = track.scratch.longs();
    try (Longs rows = Order.by(track.scratch, track.size(), times::get)) {
      Pairing pairing = new Pairing(track, rows, times, values);
      sink.problem(Problem.STRAY_LEAVE, pairing.strays);
      unended = pairing.unended;
      for (long at = 0; at < rows.size(); at++) {
        int row = (int) rows.get(at);
        if (track.step(row) != Step.END) {
          (isCall(row) ? calls : instants).add(row);
        }
      }
      Order.sort(calls, row -> -values.get(row));
      Order.sort(calls, times::get);
      bindFlows(rows);
      Order.sort(instants, times::get);
    }
  }

  void run() {
    int instant = 0;
    for (long at = 0; at < calls.size(); at++) {
      int call = (int) calls.get(at);
      while (instant < instants.size() && times.get(instants.get(instant)) < times.get(call)) {
        emit((int) instants.get(instant++));
      }
      enter(call);
    }
    while (instant < instants.size()) {
      emit((int) instants.get(instant++));
    }
    leaveUpTo(Track.UNENDED - 1);
    for (int region : track.untimedCalls.toArray()) {
      sink.unlisted(new UnlistedCalls(region(region), 1, 0, 0));
    }
    List.of(times, values, calls, instants).forEach(Longs::close);
  }

  private boolean isCall(int row) {
    return track.step(row) == Step.BEGIN || track.step(row) == Step.COMPLETE;
  }

  private void bindFlows(Longs rows) {
    int next = 0;
    for (long at = 0; at < rows.size(); at++) {
      int row = (int) rows.get(at);
      if (track.step(row) == Step.FLOW_TO_NEXT) {
        while (next < calls.size() && times.get(calls.get(next)) < times.get(row)) {
          next++;
        }
        times.set(row, next < calls.size() ? times.get(calls.get(next)) : times.get(row));
      }
    }
  }

  private void enter(int row) {
    leaveUpTo(times.get(row));
    if (values.get(row) == Track.UNENDED) {
      unended.set(row);
    }
    if (!open.isEmpty() && values.get(row) > values.get(open.last())) {
      if (!unended.get(row)) {
        sink.problem(Problem.OVERLAPPING_CALL, 1);
        sink.span(time(row), values.get(row) - originNanos, region(track.subject(row)), NONE);
        return;
      }
      values.set(row, values.get(open.last()));
    }
    sink.enter(time(row), region(track.subject(row)), NONE, 0, 0);
    if (track.details.get(row) instanceof String details) {
      sink.describe(details);
    }
    open.add(row);
  }

  /** An unended call gets no leave: the sink ends and counts it with its caller. */
  private void leaveUpTo(long time) {
    while (!open.isEmpty() && values.get(open.last()) <= time) {
      int row = open.removeLast();
      if (!unended.get(row)) {
        sink.leave(values.get(row) - originNanos, region(track.subject(row)));
      }
    }
  }

  private void emit(int row) {
    leaveUpTo(times.get(row) - 1);
    int subject = track.subject(row);
    switch (track.step(row)) {
      case ASYNC -> sink.span(time(row), values.get(row) - originNanos, region(subject), NONE);
      case VALUE ->
          sink.value(
              time(row),
              sink.counter(vocabulary.counters.list().get(subject)),
              Double.longBitsToDouble(values.get(row)));
      case FLOW_OUT -> sink.sync(time(row), EventKind.FLOW_OUT, values.get(row));
      case FLOW_IN, FLOW_TO_NEXT -> sink.sync(time(row), EventKind.FLOW_IN, values.get(row));
      default -> sink.mark(time(row), region(subject));
    }
  }

  private long time(int row) {
    return times.get(row) - originNanos;
  }

  private int region(int number) {
    return regions.computeIfAbsent(number, _ -> sink.region(vocabulary.regions.list().get(number)));
  }
}
