package dev.optweave.query.diff;

import dev.optweave.query.Query;
import dev.optweave.query.words.Foci;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import dev.optweave.query.words.Window;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.selection.Selection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A page of the changed loops or functions of two subjects. With no kind, the loops if any are. */
public record ChangesQuery(
    Compared compared,
    Selection selection,
    DiffRow.@Nullable Kind kind,
    String search,
    boolean all,
    int offset,
    int limit)
    implements Query<ChangesQuery.ChangesAnswer> {
  /**
   * The page, with what heads the list.
   *
   * @param summary the diff without its rows
   * @param largestChange in the cost of a row, either way
   */
  public record ChangesAnswer(
      Diff summary,
      DiffRow.Kind kind,
      int loops,
      int functions,
      double largestChange,
      int total,
      List<ChangeRow> rows) {}

  /** A row, and what a click on it selects. */
  public record ChangeRow(
      Name name,
      @Nullable Place place,
      @Nullable String source,
      List<ChangeBadge> badges,
      @Nullable Measure cost,
      @Nullable Selection target,
      boolean selected) {}

  public record ChangeBadge(Change change, Change.Effect effect, String text) {}

  private record Key(Compared compared, String search, boolean all) {}

  @Override
  public ChangesAnswer answer(Workspace workspace) {
    DiffQuery query = compared.query(search, all);
    Diff diff =
        workspace
            .recent()
            .get(new Key(compared, search, all), Diff.class, () -> query.answer(workspace));
    Differences differences = compared.differences(workspace);
    DiffRow.Kind shownKind =
        kind != null
            ? kind
            : diff.loops().isEmpty() && !diff.functions().isEmpty()
                ? DiffRow.Kind.FUNCTION
                : DiffRow.Kind.LOOP;
    List<Entry> entries =
        query.shown(differences, query.asked(differences)).stream()
            .filter(it -> it.kind == shownKind)
            .toList();
    Entry current =
        Sides.of(workspace, new Compared(compared.old(), compared.now(), null), selection).entry();
    Window page = Window.of(offset, limit, entries.size());
    return new ChangesAnswer(
        diff.withRows(List.of(), List.of()).withTraceRows(0),
        shownKind,
        diff.loops().size(),
        diff.functions().size(),
        entries.stream()
            .mapToDouble(it -> it.cost == null ? 0 : Math.abs(it.cost.change()))
            .max()
            .orElse(0),
        entries.size(),
        entries.subList(page.first(), page.end()).stream()
            .map(it -> row(workspace, it, it.equals(current)))
            .toList());
  }

  /** In the new build, unless only the old one has it. */
  static @Nullable Selection target(Workspace workspace, Entry entry) {
    if (entry.comparison == null) {
      return null;
    }
    CodeModule module = workspace.explore(entry.sites.either().module());
    if (entry.kind == DiffRow.Kind.FUNCTION) {
      return new Selection(module.id(), Foci.scope(module, entry.families.either().lead(), 0));
    } else if (entry.copies.either().anatomy().main() instanceof Anatomy.Part main) {
      MachineLoop loop = main.shape().loop();
      return new Selection(
          module.id(), Foci.loop(module, module.loops(loop.function()).get(loop.index())));
    }
    return Place.of(module, entry.statements.either().position()) instanceof Place place
        ? new Selection(module.id(), Foci.line(place))
        : null;
  }

  private static ChangeRow row(Workspace workspace, Entry entry, boolean isSelected) {
    DiffRow.Site site = entry.sites.either();
    return new ChangeRow(
        Name.of(entry.function),
        site.file() instanceof String file && site.line() instanceof Integer line
            ? new Place(file, line)
            : null,
        site.source(),
        entry.details.values().stream()
            .filter(it -> !it.change().isMeasured())
            .map(it -> new ChangeBadge(it.change(), it.effect(), it.text()))
            .toList(),
        entry.cost,
        target(workspace, entry),
        isSelected);
  }
}
