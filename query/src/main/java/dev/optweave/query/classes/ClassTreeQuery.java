package dev.optweave.query.classes;

import dev.optweave.binary.dwarf.ClassType;
import dev.optweave.query.Query;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import dev.optweave.query.words.Window;
import dev.optweave.query.words.Words;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.selection.Selection;
import dev.optweave.weave.trace.TracedRun;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A page of the class hierarchy of the selection's module, or without one of the source folder.
 *
 * @param system whether to list the classes of system headers that are no bases of others
 * @param closed the classes whose derived classes are hidden
 * @param picked the class that was clicked, if the selection came of that: classes can share a line
 */
public record ClassTreeQuery(
    Selection selection,
    Scope scope,
    String search,
    boolean system,
    List<String> closed,
    @Nullable String picked,
    int offset,
    int limit)
    implements Query<ClassTreeQuery.ClassTreeAnswer> {

  /**
   * A class under one of its bases.
   *
   * @param key its whole name
   * @param virtual whether that base is a virtual one
   * @param bases how many direct ones it has
   * @param use with the objects of derived classes; null if the trace has none, or there is none
   */
  public record ClassRow(
      String key,
      Name name,
      int level,
      boolean expandable,
      boolean expanded,
      boolean virtual,
      int bases,
      @Nullable Place place,
      long bytes,
      @Nullable ClassUse use) {}

  /**
   * The page.
   *
   * @param current the class that the selection is about
   * @param mostNanos of any class; null without traced objects
   */
  public record ClassTreeAnswer(
      int classes,
      @Nullable String current,
      @Nullable Integer currentRow,
      @Nullable Long mostNanos,
      int total,
      List<ClassRow> rows) {}

  private record Key(String module, Scope scope, String search, boolean system) {}

  @Override
  public ClassTreeAnswer answer(Workspace workspace) {
    String module = selection.module();
    ClassSource hierarchy =
        module.isEmpty() ? SourceHierarchy.of(workspace, scope) : Hierarchy.of(workspace, module);
    TracedRun run = module.isEmpty() ? null : workspace.subjectOf(module).trace();
    ClassTree tree =
        workspace
            .recent()
            .get(
                new Key(selection.module(), scope, search, system),
                ClassTree.class,
                () ->
                    new ClassTree(
                        hierarchy,
                        run == null ? Map.of() : uses(Hierarchy.of(workspace, module), run),
                        new Words(search),
                        system));
    Set<String> shut = Set.copyOf(closed);
    List<ClassTree.Node> visible = new ArrayList<>();
    int hiddenBelow = Integer.MAX_VALUE;
    for (ClassTree.Node node : tree.nodes) {
      if (node.level() <= hiddenBelow) {
        visible.add(node);
        hiddenBelow = shut.contains(node.type().name()) ? node.level() : Integer.MAX_VALUE;
      }
    }
    String current = picked != null ? picked : hierarchy.classOf(workspace, selection);
    Window page = Window.of(offset, limit, visible.size());
    return new ClassTreeAnswer(
        tree.matches,
        current,
        IntStream.range(0, visible.size())
            .filter(i -> visible.get(i).type().name().equals(current))
            .boxed()
            .findFirst()
            .orElse(null),
        run == null || run.objects().all().isEmpty()
            ? null
            : tree.uses.values().stream().mapToLong(ClassUse::nanos).max().orElse(0),
        visible.size(),
        visible.subList(page.first(), page.end()).stream()
            .map(
                node -> {
                  ClassType type = node.type();
                  return new ClassRow(
                      type.name(),
                      Name.of(type.name()),
                      node.level(),
                      node.hasChildren(),
                      node.hasChildren() && !shut.contains(type.name()),
                      node.virtual(),
                      type.bases().size(),
                      hierarchy.place(type.name()),
                      type.bytes(),
                      tree.uses.get(type.name()));
                })
            .toList());
  }

  /** With the objects of derived classes. */
  private Map<String, ClassUse> uses(Hierarchy hierarchy, TracedRun run) {
    Map<String, ClassUse> uses = new HashMap<>();
    ClassUse.of(run, scope)
        .forEach(
            (name, use) ->
                hierarchy.withBases(name).forEach(base -> uses.merge(base, use, ClassUse::plus)));
    return uses;
  }
}
