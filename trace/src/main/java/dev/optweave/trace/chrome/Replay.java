package dev.optweave.trace.chrome;

import static dev.optweave.trace.TraceSink.NONE;

import dev.optweave.core.IntList;
import dev.optweave.trace.EventKind;
import dev.optweave.trace.Problem;
import dev.optweave.trace.TraceSink;
import dev.optweave.trace.UnlistedCalls;
import dev.optweave.trace.chrome.Track.Step;
import dev.optweave.trace.column.Order;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** Gives a sink the events of a track in the order of their times, with the calls nested. */
final class Replay {
  private final Track track;
  private final Vocabulary vocabulary;
  private final TraceSink sink;
  private final long[] times;
  private final long[] values;
  private final BitSet unended;
  private final int[] calls;
  private final int[] instants;
  private final IntList open = new IntList();
  private final Map<Integer, Integer> regions = new HashMap<>();

  Replay(Track track, Vocabulary vocabulary, TraceSink sink) {
    this.track = track;
    this.vocabulary = vocabulary;
    this.sink = sink;
    times = track.times();
    values = track.values();
    int[] rows = Order.by(times);
    Pairing pairing = new Pairing(track, rows, times, values);
    sink.problem(Problem.STRAY_LEAVE, pairing.strays);
    unended = pairing.unended;
    int[] longestFirst =
        Order.sort(
            Arrays.stream(rows).filter(this::isCall).toArray(),
            Arrays.stream(values).map(end -> -end).toArray());
    calls = Order.sort(longestFirst, times);
    bindFlows(rows);
    instants =
        Order.sort(
            Arrays.stream(rows)
                .filter(row -> !isCall(row) && track.step(row) != Step.END)
                .toArray(),
            times);
  }

  void run() {
    int instant = 0;
    for (int call : calls) {
      while (instant < instants.length && times[instants[instant]] < times[call]) {
        emit(instants[instant++]);
      }
      enter(call);
    }
    while (instant < instants.length) {
      emit(instants[instant++]);
    }
    leaveUpTo(Track.UNENDED - 1);
    for (int region : track.untimedCalls.toArray()) {
      sink.unlisted(new UnlistedCalls(region(region), 1, 0, 0));
    }
  }

  private boolean isCall(int row) {
    return track.step(row) == Step.BEGIN || track.step(row) == Step.COMPLETE;
  }

  private void bindFlows(int[] rows) {
    int next = 0;
    for (int row : rows) {
      if (track.step(row) == Step.FLOW_TO_NEXT) {
        while (next < calls.length && times[calls[next]] < times[row]) {
          next++;
        }
        times[row] = next < calls.length ? times[calls[next]] : times[row];
      }
    }
  }

  private void enter(int row) {
    leaveUpTo(times[row]);
    if (values[row] == Track.UNENDED) {
      unended.set(row);
    }
    if (!open.isEmpty() && values[row] > values[open.last()]) {
      if (!unended.get(row)) {
        sink.problem(Problem.OVERLAPPING_CALL, 1);
        sink.span(time(row), values[row] - vocabulary.firstNanos, region(track.subject(row)), NONE);
        return;
      }
      values[row] = values[open.last()];
    }
    sink.enter(time(row), region(track.subject(row)), NONE, 0, 0);
    if (track.details.get(row) instanceof String details) {
      sink.describe(details);
    }
    open.add(row);
  }

  /** An unended call gets no leave: the sink ends and counts it with its caller. */
  private void leaveUpTo(long time) {
    while (!open.isEmpty() && values[open.last()] <= time) {
      int row = open.removeLast();
      if (!unended.get(row)) {
        sink.leave(values[row] - vocabulary.firstNanos, region(track.subject(row)));
      }
    }
  }

  private void emit(int row) {
    leaveUpTo(times[row] - 1);
    int subject = track.subject(row);
    switch (track.step(row)) {
      case ASYNC ->
          sink.span(time(row), values[row] - vocabulary.firstNanos, region(subject), NONE);
      case VALUE ->
          sink.value(
              time(row),
              sink.counter(vocabulary.counters.list().get(subject)),
              Double.longBitsToDouble(values[row]));
      case FLOW_OUT -> sink.sync(time(row), EventKind.FLOW_OUT, subject);
      case FLOW_IN, FLOW_TO_NEXT -> sink.sync(time(row), EventKind.FLOW_IN, subject);
      default -> sink.mark(time(row), region(subject));
    }
  }

  private long time(int row) {
    return times[row] - vocabulary.firstNanos;
  }

  private int region(int number) {
    return regions.computeIfAbsent(number, _ -> sink.region(vocabulary.regions.list().get(number)));
  }
}
