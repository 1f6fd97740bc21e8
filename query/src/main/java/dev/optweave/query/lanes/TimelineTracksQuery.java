package dev.optweave.query.lanes;

import dev.optweave.core.Lane;
import dev.optweave.core.LaneFilter;
import dev.optweave.query.Query;
import dev.optweave.query.words.Name;
import dev.optweave.trace.Calls;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Trace;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Selection;
import dev.optweave.weave.trace.TracedRun;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * All that the timeline draws in a viewport.
 *
 * @param counted the scope's lanes
 */
public record TimelineTracksQuery(
    String subject,
    Viewport viewport,
    LaneLayout layout,
    List<String> counted,
    List<Overlay> overlays,
    @Nullable Selection selection,
    String search,
    @Nullable TraceEvent picked)
    implements Query<TimelineTracksQuery.TimelineAnswer> {

  public enum Overlay {
    MESSAGES,
    LINKS,
    WAITS,
    PATH
  }

  /** How the calls of a function are drawn. */
  public record Look(Name name, boolean lit, boolean throttled) {}

  /**
   * The rows in sight, and where the others are.
   *
   * @param height of all rows, in sight or not
   * @param matches how many calls the search finds, if there is one
   * @param countedY the top of the first row that the scope names
   */
  public record TimelineAnswer(
      int height,
      int rowHeight,
      List<DrawnTrack> tracks,
      List<Look> looks,
      List<TimeArrow> arrows,
      boolean arrowsLeftOut,
      @Nullable Long matches,
      @Nullable Integer pickedY,
      @Nullable Integer countedY) {}

  private record TreeKey(String subject, LaneLayout layout) {}

  @Override
  public TimelineAnswer answer(Workspace workspace) {
    viewport.check();
    TracedRun run = workspace.subject(subject).requireTrace();
    Trace trace = run.trace();
    LaneTree tree =
        workspace
            .recent()
            .get(new TreeKey(subject, layout), LaneTree.class, () -> new LaneTree(trace, layout));
    Matches matches =
        Highlight.of(workspace, subject, selection, search, picked).matches(workspace);
    List<Track> tracks = tree.inSight(viewport);
    List<LaneTrace> lanes =
        tracks.stream().filter(it -> it.kind() == TrackKind.CALLS).map(Track::lane).toList();
    Arrows arrows = new Arrows(run.analysis(), tree, viewport, lanes);
    Drawing drawing = new Drawing(run, tree, viewport, matches, overlays.contains(Overlay.WAITS));
    if (overlays.contains(Overlay.MESSAGES)) {
      arrows.addMessages();
    }
    if (overlays.contains(Overlay.LINKS)) {
      arrows.addLinks();
    }
    if (overlays.contains(Overlay.PATH)) {
      drawing.addCriticalPath(arrows);
    }
    if (picked != null) {
      arrows.addPicked(picked);
    }
    Predicate<Lane> isCounted = counted.isEmpty() ? _ -> false : new LaneFilter(counted);
    List<DrawnTrack> drawn = drawing.draw(tracks, isCounted);
    return new TimelineAnswer(
        tree.height(),
        tree.rowHeight(),
        drawn,
        drawing.looks(),
        arrows.list(),
        arrows.someAreLeftOut(),
        search.isBlank() ? null : count(trace, tree, matches),
        picked == null ? null : y(trace, tree, picked),
        trace.lanes().stream()
            .filter(lane -> isCounted.test(lane.lane()))
            .map(lane -> tree.callsOf(lane.index()))
            .filter(Objects::nonNull)
            .map(Track::y)
            .findFirst()
            .orElse(null));
  }

  private static long count(Trace trace, LaneTree tree, Matches matches) {
    return trace.lanes().stream()
        .filter(lane -> tree.callsOf(lane.index()) != null)
        .mapToLong(matches::count)
        .sum();
  }

  private static @Nullable Integer y(Trace trace, LaneTree tree, TraceEvent event) {
    int lane = event.laneIn(trace).index();
    Track track = event.kind() == TraceEvent.Kind.SPAN ? tree.spansOf(lane) : tree.callsOf(lane);
    return track == null ? null : tree.y(track, event.lasts() ? Calls.depthOf(event.id()) : 0);
  }
}
