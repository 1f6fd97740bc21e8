package dev.optweave.query.classes;

import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.trace.TracedObjects;
import dev.optweave.weave.trace.TracedRun;
import java.util.HashMap;
import java.util.Map;

/**
 * What the objects of a class did in a scope.
 *
 * @param busyNanos in their methods and what those called
 * @param blockedNanos in those too, but idle
 */
public record ClassUse(int objects, long calls, long busyNanos, long blockedNanos) {
  /** By the objects' own classes. */
  public static Map<String, ClassUse> of(TracedRun run, Scope scope) {
    Map<String, ClassUse> uses = new HashMap<>();
    for (TracedObjects.Use use : run.uses(scope)) {
      uses.merge(
          run.objects().all().get(use.object()).className(),
          new ClassUse(1, use.calls(), use.busyNanos(), use.blockedNanos()),
          ClassUse::plus);
    }
    return uses;
  }

  public long nanos() {
    return busyNanos + blockedNanos;
  }

  ClassUse plus(ClassUse other) {
    return new ClassUse(
        objects + other.objects,
        calls + other.calls,
        busyNanos + other.busyNanos,
        blockedNanos + other.blockedNanos);
  }
}
