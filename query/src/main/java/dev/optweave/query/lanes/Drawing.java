package dev.optweave.query.lanes;

import dev.optweave.core.Lane;
import dev.optweave.core.TimeWindow;
import dev.optweave.query.lanes.TimelineTracksQuery.Look;
import dev.optweave.query.words.Name;
import dev.optweave.trace.Calls;
import dev.optweave.trace.EventKind;
import dev.optweave.trace.Events;
import dev.optweave.trace.LaneRole;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Level;
import dev.optweave.trace.Series;
import dev.optweave.trace.Trace;
import dev.optweave.trace.UnlistedCalls;
import dev.optweave.trace.analysis.CriticalPath;
import dev.optweave.trace.analysis.CriticalPath.Segment;
import dev.optweave.trace.analysis.Wait;
import dev.optweave.trace.analysis.Waits;
import dev.optweave.weave.trace.TracedRun;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Fills the rows in sight. */
final class Drawing {
  /** The boxes of all rows together. Crowded ones get wider to stay near this. */
  private static final int MOST_BOXES = 16_000;

  /** The readings of how busy a lane is, for all folded groups together. */
  private static final int MOST_BUSY_READINGS = 60_000;

  private static final int MOST_PATH_ARROWS = 300;
  private static final int MARK_GAP = 5;

  private final TracedRun run;
  private final Trace trace;
  private final LaneTree tree;
  private final Viewport viewport;
  private final Matches matches;
  private final boolean showsWaits;
  private final List<Look> looks = new ArrayList<>();
  private final Map<Integer, Integer> lookNumbers = new HashMap<>();
  private final BitSet throttled = new BitSet();
  private final IdentityHashMap<Track, Runs> path = new IdentityHashMap<>();

  Drawing(TracedRun run, LaneTree tree, Viewport viewport, Matches matches, boolean showsWaits) {
    this.run = run;
    this.trace = run.trace();
    this.tree = tree;
    this.viewport = viewport;
    this.matches = matches;
    this.showsWaits = showsWaits;
  }

  List<Look> looks() {
    return looks;
  }

  void addCriticalPath(Arrows arrows) {
    CriticalPath all = run.analysis().criticalPath();
    int next = all.firstEndingAfter(viewport.start());
    boolean few = all.firstEndingAfter(viewport.end()) - next <= MOST_PATH_ARROWS;
    while (next < all.size() && all.get(next).start() < viewport.end()) {
      Segment segment = all.get(next);
      Runs runs = new Runs(viewport);
      if (tree.callsOf(segment.lane()) instanceof Track track) {
        runs = path.computeIfAbsent(track, _ -> new Runs(viewport));
      }
      long covered = runs.cover(segment.start(), segment.end());
      if (few && next > 0) {
        arrows.addPathStep(all.get(next - 1), segment);
      }
      next = few ? next + 1 : Math.max(next + 1, all.firstEndingAfter(covered));
    }
  }

  List<DrawnTrack> draw(List<Track> tracks, Predicate<Lane> counted) {
    long boxes = 0;
    long folded = 0;
    for (Track track : tracks) {
      for (List<Level> line : lines(track).values()) {
        boxes += Math.min(viewport.width(), 2 * line.stream().mapToLong(this::inSight).sum());
      }
      if (track.kind() == TrackKind.CALLS) {
        track.lane().unlistedCalls().forEach(calls -> throttled.set(calls.region()));
      }
      folded += track.kind() == TrackKind.GROUP && !track.isOpen() ? 1 : 0;
    }
    Slicer slicer = new Slicer(viewport, (int) Math.max(1, Math.ceilDiv(boxes, MOST_BOXES)));
    long readings = Math.max(1, folded) * Math.ceilDiv(viewport.width(), Curve.BUSY_STEP);
    int lanesAGroup = (int) Math.max(2, MOST_BUSY_READINGS / readings);
    return tracks.stream().map(track -> draw(track, slicer, lanesAGroup, counted)).toList();
  }

  private DrawnTrack draw(Track track, Slicer slicer, int lanesAGroup, Predicate<Lane> counted) {
    LaneTrace lane = track.lane();
    boolean isLane = track.kind() == TrackKind.CALLS;
    boolean hasBoxes = isLane || track.kind() == TrackKind.SPANS;
    return new DrawnTrack(
        track.kind(),
        track.key(),
        track.laneKey(),
        lane.index(),
        track.lanes().size(),
        Name.of(track.label()).text(),
        track.indent(),
        track.y(),
        track.height(),
        track.open(),
        track.lanes().stream().allMatch(it -> counted.test(it.lane())),
        isLane ? lane.unlistedCalls().stream().mapToLong(UnlistedCalls::calls).sum() : 0,
        slices(track, slicer),
        curve(track, lanesAGroup),
        isLane ? marks(lane.marks()) : List.of(),
        isLane ? life(lane) : List.of(),
        hasBoxes ? matches.edges(lane, kindOf(track), viewport) : List.of(),
        isLane && showsWaits ? waits(track, slicer.step()) : List.of(),
        path.get(track) instanceof Runs runs ? runs.edges() : List.of());
  }

  private static TraceEvent.Kind kindOf(Track track) {
    return track.kind() == TrackKind.CALLS ? TraceEvent.Kind.CALL : TraceEvent.Kind.SPAN;
  }

  /** The levels that each line in sight shows, by the first. A closed lane has all on one line. */
  private Map<Integer, List<Level>> lines(Track track) {
    if (track.kind() != TrackKind.CALLS && track.kind() != TrackKind.SPANS) {
      return Map.of();
    }
    List<Level> levels = TraceEvent.levels(track.lane(), kindOf(track));
    if (track.kind() == TrackKind.CALLS && !track.isOpen()) {
      return Map.of(0, levels);
    }
    Map<Integer, List<Level>> lines = new HashMap<>();
    for (int depth = 0; depth < Math.min(levels.size(), tree.levels(track)); depth++) {
      long y = tree.y(track, depth) - (long) viewport.top();
      if (y + tree.rowHeight() > 0 && y < viewport.height()) {
        lines.put(depth, List.of(levels.get(depth)));
      }
    }
    return lines;
  }

  private long inSight(Level level) {
    return level.firstStartingFrom(viewport.end()) - level.firstEndingAfter(viewport.start()) + 1;
  }

  private Slices slices(Track track, Slicer slicer) {
    Slices slices = Slices.empty();
    lines(track)
        .forEach(
            (line, levels) ->
                slicer.slice(
                    levels,
                    (left, right, level, row) -> {
                      int look = look(levels.get(level), row);
                      slices.add(left, right, line, look, Calls.id(line + level, row));
                    }));
    return slices;
  }

  private int look(Level level, long row) {
    int region = level.region(row);
    boolean lit = matches.has(level, row);
    return lookNumbers.computeIfAbsent(
        lit ? ~region : region,
        _ -> {
          looks.add(new Look(Name.of(run.name(region)), lit, throttled.get(region)));
          return looks.size() - 1;
        });
  }

  private @Nullable Curve curve(Track track, int lanesAGroup) {
    if (track.kind() == TrackKind.COUNTER) {
      Series series = track.lane().series().get(track.series());
      return Curve.counter(series, trace.counters().get(series.counter()).unit(), viewport);
    } else if (track.kind() != TrackKind.GROUP || track.isOpen()) {
      return null;
    }
    List<LaneTrace> working =
        track.lanes().stream().filter(it -> it.role() != LaneRole.ANNOTATIONS).toList();
    return working.isEmpty() ? null : Curve.busy(trace, working, viewport, lanesAGroup);
  }

  private List<DrawnTrack.Mark> marks(Events marks) {
    List<DrawnTrack.Mark> drawn = new ArrayList<>();
    long row = marks.firstFrom(viewport.start());
    while (row < marks.size() && marks.time(row) <= viewport.end()) {
      int x = viewport.x(marks.time(row));
      drawn.add(new DrawnTrack.Mark(x, row, marks.kind(row) == EventKind.THROTTLED));
      row = marks.firstFrom(Math.max(marks.time(row) + 1, viewport.time(x + MARK_GAP)));
    }
    return drawn;
  }

  /** Between its calls, a thread runs code that wasn't traced. */
  private List<Integer> life(LaneTrace lane) {
    return lane.role() == LaneRole.THREAD
            && lane.life() instanceof TimeWindow life
            && life.end() >= viewport.start()
            && life.start() <= viewport.end()
        ? List.of(viewport.x(life.start()), viewport.x(life.end()))
        : List.of();
  }

  /**
   * Each lies on its call's line. Those narrower than a pixel are sampled, as crowded calls are.
   */
  private List<DrawnTrack.Band> waits(Track track, int step) {
    Waits waits = run.analysis().waits(track.lane().index());
    Map<Integer, Runs> byY = new TreeMap<>();
    for (int x = 0; x < viewport.width(); ) {
      long time = viewport.timeWithin(x);
      long row = waits.firstEndingAfter(time);
      if (row == waits.size()) {
        break;
      }
      Wait wait = waits.get(row);
      if (wait.start() <= time) {
        Runs runs =
            byY.computeIfAbsent(tree.y(track, Calls.depthOf(wait.call())), _ -> new Runs(viewport));
        runs.cover(wait.start(), Math.max(wait.end(), viewport.time(x + step)));
      }
      long change = wait.start() <= time ? wait.end() : wait.start();
      x = Math.max(x + step, viewport.x(change) / step * step);
    }
    return byY.entrySet().stream()
        .map(it -> new DrawnTrack.Band(it.getKey(), it.getValue().edges()))
        .toList();
  }
}
