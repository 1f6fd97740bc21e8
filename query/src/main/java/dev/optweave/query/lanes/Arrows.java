package dev.optweave.query.lanes;

import dev.optweave.trace.Calls;
import dev.optweave.trace.Events;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Trace;
import dev.optweave.trace.analysis.Analysis;
import dev.optweave.trace.analysis.CriticalPath.Segment;
import dev.optweave.trace.match.EventId;
import dev.optweave.trace.match.Links;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the arrows that begin or end on the lanes in sight: all of a few, and a sample of many.
 */
final class Arrows {
  /** Up to so many ends in one table of all lanes, each is drawn. */
  private static final int ALL_UP_TO = 600;

  private static final int SAMPLE = 200;

  /** An arrow may cross the viewport with neither end in it. So many ends outside are looked at. */
  private static final int BEYOND = 4;

  private final Analysis analysis;
  private final Trace trace;
  private final LaneTree tree;
  private final Viewport viewport;
  private final List<LaneTrace> lanes;
  private final Set<TimeArrow> arrows = new LinkedHashSet<>();
  private boolean leftOut;

  Arrows(Analysis analysis, LaneTree tree, Viewport viewport, List<LaneTrace> lanes) {
    this.analysis = analysis;
    this.trace = analysis.trace();
    this.tree = tree;
    this.viewport = viewport;
    this.lanes = lanes;
  }

  List<TimeArrow> list() {
    return List.copyOf(arrows);
  }

  boolean someAreLeftOut() {
    return leftOut;
  }

  void addMessages() {
    sample(LaneTrace::sends, this::addMessage);
    Set<Integer> inSight = Set.copyOf(lanes.stream().map(LaneTrace::index).toList());
    boolean sampled = leftOut;
    sample(
        LaneTrace::receives,
        (lane, row) -> {
          long send = analysis.messages().sendOf(lane.index(), row);
          if (send != EventId.NONE && !(sampled && inSight.contains(EventId.lane(send)))) {
            addMessage(trace.lane(EventId.lane(send)), EventId.row(send));
          }
        });
    sample(LaneTrace::transfers, this::addTransfer);
  }

  void addLinks() {
    sample(LaneTrace::syncs, this::addLink);
  }

  void addPicked(TraceEvent event) {
    if (event.kind() == TraceEvent.Kind.MESSAGE) {
      addMessage(event.laneIn(trace), event.id());
    } else if (event.kind() == TraceEvent.Kind.LINK) {
      addLink(event.laneIn(trace), event.id());
    }
  }

  void addPathStep(Segment from, Segment to) {
    Integer fromY = y(from.lane(), Calls.NONE);
    Integer toY = y(to.lane(), Calls.NONE);
    int down = tree.rowHeight() / 2 - 2;
    if (fromY != null && toY != null) {
      long time = to.start();
      add(TimeArrow.Kind.PATH, time, fromY + down, time, toY + down, null);
    }
  }

  private void sample(Function<LaneTrace, Events> table, ObjLongConsumer<LaneTrace> add) {
    List<LaneTrace> having = lanes.stream().filter(it -> table.apply(it).size() > 0).toList();
    long total =
        having.stream()
            .map(table)
            .mapToLong(it -> it.firstFrom(viewport.end() + 1) - it.firstFrom(viewport.start()))
            .sum();
    long quota = total <= ALL_UP_TO ? total + 1 : Math.max(1, SAMPLE / having.size());
    for (LaneTrace lane : having) {
      Events events = table.apply(lane);
      long first = events.firstFrom(viewport.start());
      long limit = events.firstFrom(viewport.end() + 1);
      // One row from each block. Blocks of a power of two stay the same while the user pans.
      long stride = Long.highestOneBit(Math.max(1, 2 * Math.ceilDiv(limit - first, quota) - 1));
      leftOut |= stride > 1;
      long end = Math.min(events.size(), limit + BEYOND);
      for (long row = Math.max(0, first - BEYOND) / stride * stride; row < end; row += stride) {
        add.accept(lane, Math.min(end - 1, row + Viewport.scatter(row + lane.index(), stride)));
      }
    }
  }

  private void addMessage(LaneTrace sender, long row) {
    long receive = analysis.messages().receiveOf(sender.index(), row);
    if (receive != EventId.NONE) {
      Events receives = trace.lane(EventId.lane(receive)).receives();
      add(
          TimeArrow.Kind.MESSAGE,
          sender.sends().time(row),
          y(sender.index(), sender.sends().call(row)),
          receives.time(EventId.row(receive)),
          y(EventId.lane(receive), receives.call(EventId.row(receive))),
          new TraceEvent(TraceEvent.Kind.MESSAGE, sender.index(), row));
    }
  }

  /** Only its caller records a one-sided operation, so the arrow is upright. */
  private void addTransfer(LaneTrace lane, long row) {
    Events transfers = lane.transfers();
    if (tree.laneOfRank(transfers.peer(row)) instanceof Integer target) {
      long time = transfers.time(row);
      Integer fromY = y(lane.index(), transfers.call(row));
      add(TimeArrow.Kind.MESSAGE, time, fromY, time, y(target, Calls.NONE), null);
    }
  }

  private void addLink(LaneTrace lane, long row) {
    long source = analysis.links().of(lane.index(), row);
    if (source != EventId.NONE) {
      LaneTrace from = trace.lane(EventId.lane(source));
      add(
          TimeArrow.Kind.LINK,
          Links.effectiveTime(from, EventId.row(source)),
          y(from.index(), from.syncs().call(EventId.row(source))),
          lane.syncs().time(row),
          y(lane.index(), lane.syncs().call(row)),
          new TraceEvent(TraceEvent.Kind.LINK, lane.index(), row));
    }
  }

  private void add(
      TimeArrow.Kind kind,
      long start,
      @Nullable Integer fromY,
      long end,
      @Nullable Integer toY,
      @Nullable TraceEvent event) {
    boolean inTime =
        Math.max(start, end) >= viewport.start() && Math.min(start, end) <= viewport.end();
    if (inTime && fromY != null && toY != null && !fromY.equals(toY)) {
      arrows.add(new TimeArrow(kind, start, fromY, end, toY, event));
    }
  }

  private @Nullable Integer y(int lane, long call) {
    Track track = tree.callsOf(lane);
    int depth = call == Calls.NONE ? 0 : Calls.depthOf(call);
    return track == null ? null : tree.y(track, depth) + tree.rowHeight() / 2;
  }
}
