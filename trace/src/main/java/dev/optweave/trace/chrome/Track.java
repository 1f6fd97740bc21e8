package dev.optweave.trace.chrome;

import dev.optweave.core.IntList;
import dev.optweave.trace.Problem;
import dev.optweave.trace.column.Longs;
import dev.optweave.trace.column.Scratch;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;

/** The events of one thread, in the order of the file, which need not be that of their times. */
final class Track {
  enum Step {
    BEGIN,
    END,
    COMPLETE,
    ASYNC,
    INSTANT,
    VALUE,
    FLOW_OUT,
    FLOW_IN,
    /** The end of a flow, which belongs to the next call that starts. */
    FLOW_TO_NEXT
  }

  /** In place of the end of a call that has none. */
  static final long UNENDED = Long.MAX_VALUE;

  private static final Step[] STEPS = Step.values();

  final String process;
  final String thread;
  final Map<Integer, String> details = new HashMap<>();
  final Map<Problem, Long> problems = new EnumMap<>(Problem.class);
  final IntList untimedCalls = new IntList();
  boolean hasWork;
  boolean isAccelerator;

  final Scratch scratch;

  /** Three for each event: its step and subject, its time and its value. */
  private final Longs cells;

  Track(String process, String thread, Scratch scratch) {
    this.process = process;
    this.thread = thread;
    this.scratch = scratch;
    cells = scratch.longs();
  }

  /**
   * Adds an event, and returns its row.
   *
   * @param subject the number of its region or counter
   * @param value its end, the bits of a counter's value, or the key of its flow
   */
  int add(Step step, long time, int subject, long value) {
    cells.add((long) subject << Integer.SIZE | step.ordinal());
    cells.add(time);
    cells.add(value);
    return size() - 1;
  }

  int size() {
    return (int) (cells.size() / 3);
  }

  void count(Problem problem) {
    problems.merge(problem, 1L, Long::sum);
  }

  Step step(int row) {
    return STEPS[(int) cells.get(3L * row)];
  }

  /** A copy, as is that of the values. */
  Longs times() {
    return copy(1);
  }

  Longs values() {
    return copy(2);
  }

  int subject(int row) {
    return (int) (cells.get(3L * row) >> Integer.SIZE);
  }

  private Longs copy(int field) {
    Longs copy = scratch.longs();
    for (long at = field; at < cells.size(); at += 3) {
      copy.add(cells.get(at));
    }
    return copy;
  }
}
