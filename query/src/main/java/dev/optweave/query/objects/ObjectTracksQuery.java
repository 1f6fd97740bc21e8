package dev.optweave.query.objects;

import dev.optweave.query.Query;
import dev.optweave.query.lanes.Highlight;
import dev.optweave.query.lanes.TraceEvent;
import dev.optweave.query.lanes.Viewport;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Window;
import dev.optweave.query.words.Words;
import dev.optweave.trace.Slice;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.selection.Selection;
import dev.optweave.weave.trace.TracedObject;
import dev.optweave.weave.trace.TracedObjects.Use;
import dev.optweave.weave.trace.TracedRun;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The lives of the objects that some lanes called, class by class.
 *
 * @param viewport with its top and height in rows
 * @param toggled the classes that were opened or closed by hand
 */
public record ObjectTracksQuery(
    String subject,
    List<String> lanes,
    Viewport viewport,
    String search,
    List<String> toggled,
    @Nullable Selection selection,
    @Nullable TraceEvent picked)
    implements Query<ObjectTracksQuery.ObjectTracksAnswer> {

  /** A class with more objects starts closed. */
  private static final int MOST_OPEN = 64;

  /**
   * The row of a class.
   *
   * @param key its whole name
   * @param alive for each column, how many of its objects live then
   */
  public record ClassTrack(
      int row,
      String key,
      Name name,
      int objects,
      boolean open,
      boolean lit,
      List<Integer> alive) {}

  public record ObjectTrack(
      int row, ObjectRow facts, boolean lit, List<ObjectDrawing.MethodBox> boxes) {}

  public record MethodLook(Name name, boolean lit) {}

  /**
   * The rows in sight.
   *
   * @param pickedRow that of the picked call's object, or of its class if that is closed
   */
  public record ObjectTracksAnswer(
      int rows,
      int objects,
      List<ClassTrack> classes,
      List<ObjectTrack> tracks,
      List<MethodLook> looks,
      @Nullable Integer pickedRow) {}

  private record Key(String subject, List<String> lanes, String search) {}

  /** Its objects and their uses are by their starts. */
  private record Group(String name, List<Use> uses, List<TracedObject> objects, long nanos) {}

  private record Groups(List<Group> list) {}

  @Override
  public ObjectTracksAnswer answer(Workspace workspace) {
    viewport.check();
    TracedRun run = workspace.subject(subject).requireTrace();
    run.trace().requireEvents("objects");
    Scope scope = new Scope(subject, lanes, null);
    Slice slice = run.slice(scope);
    List<Group> groups =
        workspace
            .recent()
            .get(new Key(subject, lanes, search), Groups.class, () -> groups(run, scope))
            .list;
    Predicate<String> isLit = ObjectLight.classes(workspace, selection);
    int pickedObject = ObjectLight.picked(run, picked);
    ObjectDrawing drawing = new ObjectDrawing(run, viewport);
    List<ClassTrack> classes = new ArrayList<>();
    List<ObjectTrack> tracks = new ArrayList<>();
    Window sight = Window.of(viewport.top(), viewport.height(), Integer.MAX_VALUE / 2);
    Integer pickedRow = null;
    int row = 0;
    for (Group group : groups) {
      int size = group.uses.size();
      boolean open = (size <= MOST_OPEN) != toggled.contains(group.name);
      if (row >= sight.first() && row < sight.end()) {
        classes.add(
            new ClassTrack(
                row,
                group.name,
                Name.of(group.name),
                size,
                open,
                isLit.test(group.name),
                drawing.alive(group.objects)));
      }
      int end = open ? Math.min(size, sight.end() - row - 1) : 0;
      for (int i = Math.max(0, sight.first() - row - 1); i < end; i++) {
        Use use = group.uses.get(i);
        tracks.add(
            new ObjectTrack(
                row + 1 + i,
                ObjectRow.of(run, slice, use),
                use.object() == pickedObject || isLit.test(group.name),
                drawing.boxes(use.object())));
      }
      int place =
          pickedObject < 0 ? -1 : group.objects.indexOf(run.objects().all().get(pickedObject));
      if (place >= 0) {
        pickedRow = open ? row + 1 + place : row;
      }
      row += open ? 1 + size : 1;
    }
    Highlight highlight = Highlight.of(workspace, subject, selection, "", picked);
    return new ObjectTracksAnswer(
        row,
        groups.stream().mapToInt(it -> it.uses.size()).sum(),
        classes,
        tracks,
        drawing.regions.list().stream()
            .map(it -> new MethodLook(Name.of(run.name(it)), highlight.hasRegion(workspace, it)))
            .toList(),
        pickedRow);
  }

  /** The class whose objects take most time comes first. */
  private Groups groups(TracedRun run, Scope scope) {
    List<TracedObject> all = run.objects().all();
    Map<String, List<Use>> byClass = new TreeMap<>();
    run.uses(scope).stream()
        .sorted(Comparator.comparingLong(use -> all.get(use.object()).start()))
        .forEach(
            use ->
                byClass
                    .computeIfAbsent(all.get(use.object()).className(), _ -> new ArrayList<>())
                    .add(use));
    Words words = new Words(search);
    return new Groups(
        byClass.entrySet().stream()
            .filter(it -> words.match(it.getKey()))
            .map(
                it ->
                    new Group(
                        it.getKey(),
                        it.getValue(),
                        it.getValue().stream().map(use -> all.get(use.object())).toList(),
                        it.getValue().stream()
                            .mapToLong(use -> use.busyNanos() + use.blockedNanos())
                            .sum()))
            .sorted(Comparator.comparingLong(it -> -it.nanos))
            .toList());
  }
}
