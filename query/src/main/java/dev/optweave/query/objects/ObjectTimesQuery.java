package dev.optweave.query.objects;

import dev.optweave.query.Query;
import dev.optweave.query.lanes.TraceEvent;
import dev.optweave.query.words.Window;
import dev.optweave.query.words.Words;
import dev.optweave.trace.Slice;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.selection.Selection;
import dev.optweave.weave.trace.TracedObject;
import dev.optweave.weave.trace.TracedObjects.Use;
import dev.optweave.weave.trace.TracedRun;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A page of the objects that have calls in a scope, with their busy and idle time. */
public record ObjectTimesQuery(
    Scope scope,
    String search,
    Order sort,
    @Nullable Selection selection,
    @Nullable TraceEvent picked,
    int offset,
    int limit)
    implements Query<ObjectTimesQuery.ObjectTimesAnswer> {

  public enum Order {
    NAME,
    CALLS,
    BUSY,
    BLOCKED,
    IDLE
  }

  /**
   * The page.
   *
   * @param mostNanos busy and idle together, of any object
   * @param lit the objects of the page that the selection or the picked call is about
   */
  public record ObjectTimesAnswer(
      long mostNanos, List<Integer> lit, int total, List<ObjectRow> rows) {}

  private record Key(Scope scope, String search, Order sort) {}

  private record Sorted(List<Use> uses, long mostNanos) {}

  @Override
  public ObjectTimesAnswer answer(Workspace workspace) {
    TracedRun run = workspace.subject(scope.subject()).requireTrace();
    run.trace().requireEvents("objects");
    Slice slice = run.slice(scope);
    Sorted sorted =
        workspace.recent().get(new Key(scope, search, sort), Sorted.class, () -> sort(run, slice));
    Window window = Window.of(offset, limit, sorted.uses.size());
    List<Use> page = sorted.uses.subList(window.first(), window.end());
    Predicate<String> isLit = ObjectLight.classes(workspace, selection);
    int pickedObject = ObjectLight.picked(run, picked);
    return new ObjectTimesAnswer(
        sorted.mostNanos,
        page.stream()
            .map(Use::object)
            .filter(it -> it == pickedObject || isLit.test(run.objects().all().get(it).className()))
            .toList(),
        sorted.uses.size(),
        page.stream().map(use -> ObjectRow.of(run, slice, use)).toList());
  }

  private Sorted sort(TracedRun run, Slice slice) {
    List<TracedObject> all = run.objects().all();
    Words words = new Words(search);
    Comparator<Use> order =
        switch (sort) {
          case NAME ->
              Comparator.comparing((Use it) -> all.get(it.object()).className())
                  .thenComparingLong(it -> all.get(it.object()).start());
          case CALLS -> Comparator.comparingLong(it -> -it.calls());
          case BUSY -> Comparator.comparingLong(it -> -it.busyNanos());
          case BLOCKED -> Comparator.comparingLong(it -> -it.blockedNanos());
          case IDLE ->
              Comparator.comparingLong(it -> -ObjectRow.idleNanos(slice, all.get(it.object()), it));
        };
    List<Use> uses =
        run.uses(scope).stream()
            .filter(it -> words.match(all.get(it.object()).className()))
            .sorted(order)
            .toList();
    return new Sorted(
        uses,
        uses.stream()
            .mapToLong(
                it ->
                    it.busyNanos()
                        + Math.max(
                            it.blockedNanos(),
                            ObjectRow.idleNanos(slice, all.get(it.object()), it)))
            .max()
            .orElse(0));
  }
}
