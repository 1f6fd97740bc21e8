package dev.optweave.query.timeline;

import static dev.optweave.query.timeline.Values.seconds;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.optweave.query.Listing;
import dev.optweave.query.timeline.TimelineQuery.Topic;
import dev.optweave.query.words.Words;
import dev.optweave.trace.RegionKind;
import dev.optweave.trace.Slice;
import dev.optweave.trace.Trace;
import dev.optweave.trace.UnlistedCalls;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.trace.TracedObject;
import dev.optweave.weave.trace.TracedObjects;
import dev.optweave.weave.trace.TracedRun;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The C++ objects, the busiest first.
 *
 * @param unlistedCalls of any function; these have no object, so counts may be too low
 */
public record ByObject(Topic by, long unlistedCalls, List<Row> rows)
    implements Statistics, Listing<ByObject.Row> {
  /**
   * One object.
   *
   * @param lane of its first call
   * @param constructed whether its life starts with its constructor, and not just its first call
   * @param destroyed whether its life ends with its destructor, and not just its last call
   * @param busySeconds in its methods and what they called, summed over threads
   * @param blockedSeconds in those too, but in MPI or waiting
   * @param idleSeconds the part of its life in which it wasn't busy
   */
  public record Row(
      @JsonProperty("class") String className,
      String address,
      @Nullable Integer rank,
      String lane,
      long calls,
      double startSeconds,
      double endSeconds,
      boolean constructed,
      boolean destroyed,
      double busySeconds,
      double blockedSeconds,
      double idleSeconds) {}

  public static ByObject of(TracedRun run, Scope scope, Words words) {
    run.trace().requireEvents("objects");
    Slice slice = run.slice(scope);
    List<TracedObject> all = run.objects().all();
    return new ByObject(
        Topic.OBJECT,
        slice.lanes().stream()
            .flatMap(lane -> lane.unlistedCalls().stream())
            .filter(it -> run.trace().regions().get(it.region()).kind() == RegionKind.FUNCTION)
            .mapToLong(UnlistedCalls::calls)
            .sum(),
        run.objects().uses(slice).stream()
            .filter(use -> words.match(all.get(use.object()).className()))
            .sorted(Comparator.comparingLong(use -> -use.busyNanos()))
            .map(use -> row(run.trace(), slice, all.get(use.object()), use))
            .toList());
  }

  private static Row row(Trace trace, Slice slice, TracedObject object, TracedObjects.Use use) {
    return new Row(
        object.className(),
        "0x" + Long.toHexString(object.address()),
        Values.rank(trace.lane(object.lane()).lane().rank()),
        Values.key(trace, object.lane()),
        use.calls(),
        seconds(object.start()),
        seconds(object.end()),
        object.isConstructed(),
        object.isDestroyed(),
        seconds(use.busyNanos()),
        seconds(use.blockedNanos()),
        seconds(Math.max(0, slice.overlap(object.start(), object.end()) - use.busyNanos())));
  }
}
