package dev.optweave.query.lanes;

import dev.optweave.core.Lane;
import dev.optweave.core.LaneFilter;
import dev.optweave.query.Query;
import dev.optweave.trace.Calls;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Trace;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Selection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The next or the previous call, by their starts. Among matches it wraps around.
 *
 * @param lanes those that are shown; none for all
 * @param lane to step through all its calls; null for the matches on all lanes
 * @param from where to start; without it, at {@code time}
 */
public record TimelineStepQuery(
    String subject,
    List<String> lanes,
    @Nullable Integer lane,
    boolean forward,
    @Nullable TraceEvent from,
    long time,
    @Nullable Selection selection,
    String search,
    @Nullable TraceEvent picked)
    implements Query<FoundEvent> {

  private record Stop(long time, TraceEvent event) {}

  private static final Comparator<Stop> ORDER =
      Comparator.comparingLong(Stop::time)
          .thenComparingInt(it -> it.event.lane())
          .thenComparing(it -> it.event.kind())
          .thenComparingInt(it -> Calls.depthOf(it.event.id()))
          .thenComparingLong(it -> it.event.id());

  @Override
  public FoundEvent answer(Workspace workspace) {
    Trace trace = workspace.subject(subject).requireTrace().trace();
    Matches matches =
        Highlight.of(workspace, subject, selection, search, picked).matches(workspace);
    Stop start = from == null ? before(time) : new Stop(from.start(trace), from);
    return new FoundEvent(
        after(start, trace, matches)
            .or(() -> lane == null ? after(before(edge(trace)), trace, matches) : Optional.empty())
            .map(Stop::event)
            .orElse(null));
  }

  private long edge(Trace trace) {
    return forward ? trace.extent().start() : trace.extent().end();
  }

  /** Ahead of every call at that time, in the direction of the step. */
  private Stop before(long instant) {
    return new Stop(instant, TraceEvent.call(forward ? -1 : Integer.MAX_VALUE, 0));
  }

  private Optional<Stop> after(Stop start, Trace trace, Matches matches) {
    Predicate<Lane> shown = new LaneFilter(lanes);
    return trace.lanes().stream()
        .filter(it -> lane == null ? shown.test(it.lane()) : it.index() == lane)
        .flatMap(
            it ->
                (lane == null ? matches.in(it) : Matches.allCalls(it))
                    .stream().flatMap(found -> after(start, it, found)))
        .min(forward ? ORDER : ORDER.reversed());
  }

  private Stream<Stop> after(Stop start, LaneTrace in, Matches.Found found) {
    int row =
        forward
            ? (int) found.level().firstStartingFrom(start.time)
            : (int) found.level().firstStartingFrom(start.time + 1) - 1;
    while ((row = forward ? found.rows().nextSetBit(row) : found.rows().previousSetBit(row)) >= 0) {
      TraceEvent event = new TraceEvent(found.kind(), in.index(), Calls.id(found.depth(), row));
      Stop stop = new Stop(found.level().start(row), event);
      if (Integer.signum(ORDER.compare(stop, start)) == (forward ? 1 : -1)) {
        return Stream.of(stop);
      }
      row += forward ? 1 : -1;
    }
    return Stream.empty();
  }
}
