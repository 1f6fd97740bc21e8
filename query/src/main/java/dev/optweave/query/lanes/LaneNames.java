package dev.optweave.query.lanes;

import dev.optweave.core.Lane;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Trace;

/** What the explorer calls the hosts, processes and threads of a trace. */
public final class LaneNames {
  private LaneNames() {}

  public static String host(Lane lane) {
    return lane.host().isEmpty() ? "unknown host" : lane.host();
  }

  public static String process(Trace trace, Lane lane) {
    if (lane.rank() >= 0) {
      return "rank " + lane.rank();
    }
    String name = trace.definitions().processNames().get(lane.processKey());
    return name == null ? "process " + lane.pid() : name + " " + lane.pid();
  }

  static String thread(Lane lane) {
    String id = Long.toString(lane.thread());
    return lane.name().isEmpty() ? "thread " + id : lane.name();
  }

  /** As little as tells it from the other lanes. */
  public static String of(Trace trace, LaneTrace lane) {
    String process = process(trace, lane.lane());
    if (isAlone(trace, lane)) {
      return process;
    }
    return (trace.processes().size() == 1 ? "" : process + ", ") + thread(lane.lane());
  }

  /** What a scope calls it. */
  public static String key(Trace trace, LaneTrace lane) {
    return isAlone(trace, lane) ? lane.lane().processKey() : lane.lane().key();
  }

  /** Whether it is the only lane of its process, whose lanes lie together. */
  private static boolean isAlone(Trace trace, LaneTrace lane) {
    return !isBeside(trace, lane, lane.index() - 1) && !isBeside(trace, lane, lane.index() + 1);
  }

  private static boolean isBeside(Trace trace, LaneTrace lane, int other) {
    return other >= 0
        && other < trace.lanes().size()
        && trace.lane(other).lane().processKey().equals(lane.lane().processKey());
  }
}
