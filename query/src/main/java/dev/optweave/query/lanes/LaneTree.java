package dev.optweave.query.lanes;

import static dev.optweave.query.lanes.TrackKind.CALLS;
import static dev.optweave.query.lanes.TrackKind.COUNTER;
import static dev.optweave.query.lanes.TrackKind.GROUP;
import static dev.optweave.query.lanes.TrackKind.SPANS;

import dev.optweave.core.Lane;
import dev.optweave.core.LaneFilter;
import dev.optweave.core.Sorted;
import dev.optweave.query.lanes.LaneLayout.Unfolding;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Trace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The hosts, processes and threads of a trace, laid out from top to bottom. */
final class LaneTree {
  private static final int GROUP_HEIGHT = 18;
  private static final int COUNTER_HEIGHT = 34;
  private static final int CLOSED_SPAN_LEVELS = 2;

  /** Browsers can't scroll much further. */
  private static final int MOST_PIXELS = 16_000_000;

  private final Trace trace;
  private final Unfolding unfolding;
  private final Set<String> opened;
  private final Set<String> closed;
  private final int rowHeight;
  private final List<Track> tracks = new ArrayList<>();
  private final @Nullable Track[] callTracks;
  private final @Nullable Track[] spanTracks;
  private final Map<Integer, Integer> lanesByRank = new HashMap<>();
  private final int[] tops;
  private int height;

  LaneTree(Trace trace, LaneLayout layout) {
    this.trace = trace;
    unfolding = layout.unfolding();
    opened = Set.copyOf(layout.opened());
    closed = Set.copyOf(layout.closed());
    rowHeight = Math.clamp(layout.rowHeight(), 3, 40);
    callTracks = new Track[trace.lanes().size()];
    spanTracks = new Track[trace.lanes().size()];
    Predicate<Lane> shown = new LaneFilter(layout.lanes());
    Map<String, List<List<LaneTrace>>> hosts = new LinkedHashMap<>();
    for (List<LaneTrace> process : trace.processes()) {
      List<LaneTrace> lanes = process.stream().filter(it -> shown.test(it.lane())).toList();
      if (!lanes.isEmpty()) {
        lanesByRank.put(lanes.getFirst().lane().rank(), lanes.getFirst().index());
        hosts.computeIfAbsent(lanes.getFirst().lane().host(), _ -> new ArrayList<>()).add(lanes);
      }
    }
    hosts.values().forEach(processes -> addHost(processes, hosts.size() > 1));
    tops = tracks.stream().mapToInt(Track::y).toArray();
  }

  static String spansKey(LaneTrace lane) {
    return lane.lane().key() + " spans";
  }

  int height() {
    return height;
  }

  int rowHeight() {
    return rowHeight;
  }

  List<Track> inSight(Viewport viewport) {
    int first = Math.max(0, Sorted.floor(tops, viewport.top()));
    return tracks.stream()
        .skip(first)
        .takeWhile(track -> track.y() < (long) viewport.top() + viewport.height())
        .toList();
  }

  /** The row of a lane's calls, or the folded group that holds it; null if it isn't shown. */
  @Nullable Track callsOf(int lane) {
    return callTracks[lane];
  }

  @Nullable Track spansOf(int lane) {
    return spanTracks[lane] == null ? callTracks[lane] : spanTracks[lane];
  }

  @Nullable Integer laneOfRank(int rank) {
    return rank < 0 ? null : lanesByRank.get(rank);
  }

  /** The top of a level within a row, or of the row if it doesn't show that level. */
  int y(Track track, int level) {
    return track.y() + (level > 0 && level < levels(track) ? level * rowHeight : 0);
  }

  int levels(Track track) {
    return track.kind() == GROUP ? 1 : Math.max(1, track.height() / rowHeight);
  }

  private void addHost(List<List<LaneTrace>> processes, boolean several) {
    Lane first = processes.getFirst().getFirst().lane();
    boolean listed = several || !first.host().isEmpty();
    List<LaneTrace> all = processes.stream().flatMap(List::stream).toList();
    if (!listed || addGroup(first.hostKey(), LaneNames.host(first), 0, Unfolding.HOSTS, all)) {
      processes.forEach(lanes -> addProcess(lanes, listed ? 1 : 0));
    }
  }

  private void addProcess(List<LaneTrace> lanes, int indent) {
    Lane first = lanes.getFirst().lane();
    String label = LaneNames.process(trace, first);
    if (lanes.size() == 1) {
      LaneTrace only = lanes.getFirst();
      addLane(only, LaneNames.key(trace, only), LaneNames.of(trace, only), indent);
    } else if (addGroup(first.processKey(), label, indent, Unfolding.PROCESSES, lanes)) {
      lanes.forEach(it -> addLane(it, it.lane().key(), LaneNames.thread(it.lane()), indent + 1));
    }
  }

  private boolean addGroup(
      String key, String label, int indent, Unfolding level, List<LaneTrace> lanes) {
    boolean open = isOpen(key, level);
    int tall = open ? Math.min(GROUP_HEIGHT, Math.max(rowHeight, 12)) : GROUP_HEIGHT;
    Track track = add(new Track(GROUP, key, key, label, indent, height, tall, open, lanes, 0));
    lanes.forEach(lane -> callTracks[lane.index()] = track);
    return open;
  }

  private void addLane(LaneTrace lane, String laneKey, String label, int indent) {
    String key = lane.lane().key();
    int depth = lane.calls().depth();
    boolean open = isOpen(key, Unfolding.THREADS);
    boolean opens = depth > 1 || (depth > 0 && !lane.series().isEmpty());
    int tall = tall(open ? depth : 1);
    Boolean state = opens ? open : null;
    List<LaneTrace> one = List.of(lane);
    Track calls = new Track(CALLS, key, laneKey, label, indent, height, tall, state, one, 0);
    // A nameless lane that only holds counters needs no row above them.
    boolean onlyCounters = depth == 0 && lane.marks().size() == 0 && !lane.series().isEmpty();
    boolean bare = onlyCounters && lane.lane().name().isEmpty() && laneKey.equals(key);
    callTracks[lane.index()] = bare ? calls : add(calls);
    if (!lane.spans().isEmpty()) {
      addSpans(calls);
    }
    for (int series = 0; series < lane.series().size() && (open || depth == 0); series++) {
      addCounter(calls, series, bare ? indent : indent + 1);
    }
  }

  private void addSpans(Track calls) {
    String key = spansKey(calls.lane());
    int levels = calls.lane().spans().size();
    boolean open = opened.contains(key);
    int tall = tall(open ? levels : Math.min(levels, CLOSED_SPAN_LEVELS));
    Boolean state = levels > CLOSED_SPAN_LEVELS ? open : null;
    int indent = calls.indent() + 1;
    spanTracks[calls.lane().index()] =
        add(
            new Track(
                SPANS,
                key,
                calls.laneKey(),
                "phases, async",
                indent,
                height,
                tall,
                state,
                calls.lanes(),
                0));
  }

  private void addCounter(Track calls, int series, int indent) {
    String key = calls.key() + " " + series;
    String name = trace.counters().get(calls.lane().series().get(series).counter()).name();
    int tall = Math.min(COUNTER_HEIGHT, 2 * rowHeight);
    add(
        new Track(
            COUNTER,
            key,
            calls.laneKey(),
            name,
            indent,
            height,
            tall,
            null,
            calls.lanes(),
            series));
  }

  /** A stack gets a gap below it, to part it from the next. */
  private int tall(int levels) {
    return levels <= 1 ? rowHeight : levels * rowHeight + rowHeight / 3;
  }

  private boolean isOpen(String key, Unfolding level) {
    return opened.contains(key) || (unfolding.compareTo(level) > 0 && !closed.contains(key));
  }

  private Track add(Track track) {
    if (height < MOST_PIXELS) {
      tracks.add(track);
      height += track.height();
    }
    return track;
  }
}
