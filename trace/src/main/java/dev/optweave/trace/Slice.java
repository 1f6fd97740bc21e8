package dev.optweave.trace;

import dev.optweave.core.Lane;
import dev.optweave.core.TimeWindow;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The part of a trace that statistics count.
 *
 * @param window {@link #ALWAYS} for the whole run
 */
public record Slice(List<LaneTrace> lanes, TimeWindow window) {
  public static final TimeWindow ALWAYS = new TimeWindow(Long.MIN_VALUE, Long.MAX_VALUE);

  public static Slice whole(Trace trace) {
    return new Slice(trace.lanes(), ALWAYS);
  }

  /** Whether what has no place in time, such as a throttled call, is counted too. */
  public boolean isWholeRun() {
    return window.equals(ALWAYS);
  }

  /** How much of an interval lies in the window. */
  public long overlap(long start, long end) {
    long from = Math.max(start, window.start());
    long to = Math.min(end, window.end());
    return to > from ? to - from : 0;
  }

  /** The indexes of the lanes. */
  public BitSet laneSet() {
    BitSet set = new BitSet();
    lanes.forEach(lane -> set.set(lane.index()));
    return set;
  }

  /** What work is shared among: the processes, or the threads if there is one process. */
  public List<List<LaneTrace>> workers() {
    List<LaneTrace> working =
        lanes.stream()
            .filter(lane -> lane.role() != LaneRole.ANNOTATIONS)
            .filter(lane -> lane.life() != null || !lane.unlistedCalls().isEmpty())
            .toList();
    List<List<LaneTrace>> processes = group(working, Lane::processKey);
    return processes.size() > 1 ? processes : working.stream().map(List::of).toList();
  }

  /** Lanes that have the same key, in the order of the first of each. */
  public static List<List<LaneTrace>> group(List<LaneTrace> lanes, Function<Lane, String> key) {
    Map<String, List<LaneTrace>> groups = new LinkedHashMap<>();
    for (LaneTrace lane : lanes) {
      groups.computeIfAbsent(key.apply(lane.lane()), _ -> new ArrayList<>()).add(lane);
    }
    return List.copyOf(groups.values());
  }
}
