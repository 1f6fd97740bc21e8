package dev.optweave.query.objects;

import dev.optweave.query.lanes.LaneNames;
import dev.optweave.query.lanes.TraceEvent;
import dev.optweave.query.words.Name;
import dev.optweave.trace.Slice;
import dev.optweave.weave.trace.TracedObject;
import dev.optweave.weave.trace.TracedObjects;
import dev.optweave.weave.trace.TracedRun;

/**
 * One object, with its times in a slice.
 *
 * @param ordinal its place among the objects of its class, by their starts
 * @param lane of its first call
 * @param constructed whether its life starts with its constructor, and not just its first call
 * @param destroyed whether its life ends with its destructor, and not just its last call
 * @param blockedNanos in its methods, but waiting
 * @param idleNanos alive but not busy, which includes being blocked
 */
public record ObjectRow(
    int object,
    Name className,
    int ordinal,
    String address,
    String lane,
    TraceEvent firstCall,
    long start,
    long end,
    boolean constructed,
    boolean destroyed,
    long calls,
    long busyNanos,
    long blockedNanos,
    long idleNanos) {

  static ObjectRow of(TracedRun run, Slice slice, TracedObjects.Use use) {
    TracedObject object = run.objects().all().get(use.object());
    return new ObjectRow(
        use.object(),
        Name.of(object.className()),
        run.objectCalls().ordinal(use.object()),
        "0x" + Long.toHexString(object.address()),
        LaneNames.of(run.trace(), run.trace().lane(object.lane())),
        TraceEvent.call(object.lane(), object.firstCall()),
        object.start(),
        object.end(),
        object.isConstructed(),
        object.isDestroyed(),
        use.calls(),
        use.busyNanos(),
        use.blockedNanos(),
        idleNanos(slice, object, use));
  }

  static long idleNanos(Slice slice, TracedObject object, TracedObjects.Use use) {
    return Math.max(0, slice.overlap(object.start(), object.end()) - use.busyNanos());
  }
}
