package dev.optweave.trace.chrome;

import dev.optweave.core.IntList;
import dev.optweave.core.LongList;
import dev.optweave.trace.Problem;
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

  private final IntList steps = new IntList();
  private final LongList times = new LongList();
  private final LongList values = new LongList();
  private final IntList subjects = new IntList();

  Track(String process, String thread) {
    this.process = process;
    this.thread = thread;
  }

  /**
   * Adds an event, and returns its row.
   *
   * @param subject the number of its region, counter or flow
   * @param value its end, or the bits of a counter's value
   */
  int add(Step step, long time, int subject, long value) {
    steps.add(step.ordinal());
    times.add(time);
    subjects.add(subject);
    values.add(value);
    return steps.size() - 1;
  }

  void count(Problem problem) {
    problems.merge(problem, 1L, Long::sum);
  }

  Step step(int row) {
    return STEPS[steps.get(row)];
  }

  long[] times() {
    return times.toArray();
  }

  long[] values() {
    return values.toArray();
  }

  int subject(int row) {
    return subjects.get(row);
  }
}
