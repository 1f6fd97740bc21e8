package dev.optweave.query.transformed;

import dev.optweave.binary.flow.Function;
import dev.optweave.query.Query;
import dev.optweave.query.summary.Gap;
import dev.optweave.query.words.Foci;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import dev.optweave.query.words.Window;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selected;
import dev.optweave.weave.selection.Selection;
import dev.optweave.weave.transformed.Transformation;
import dev.optweave.weave.transformed.TransformedFunction;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A page of the transformed source of the function that holds the selection.
 *
 * @param shown the row of an instruction in the function that the view shows so far
 * @param stay keeps that function whatever is selected
 */
public record TransformedQuery(Selection selection, int shown, boolean stay, int offset, int limit)
    implements Query<TransformedQuery.TransformedAnswer> {
  private static final int MOST_HOLDERS = 50;

  /**
   * Either facts and rows, or a gap.
   *
   * @param holders the first of the functions that hold selected code, of which there are so many
   */
  public record TransformedAnswer(
      @Nullable Holder function,
      List<Holder> holders,
      int holderCount,
      @Nullable TransformedFacts facts,
      @Nullable Gap gap,
      List<String> warnings,
      int total,
      List<StatementRow> rows) {}

  public record Holder(int index, int row, Name name, @Nullable String file, Focus focus) {}

  private record OutlineOf(Selection selection, int function) {}

  @Override
  public TransformedAnswer answer(Workspace workspace) {
    Selected selected = workspace.resolve(selection);
    CodeModule code = selected.module();
    if (code.instructions().size() == 0) {
      Gap gap = new Gap("This module holds no machine code.", "");
      return new TransformedAnswer(null, List.of(), 0, null, gap, List.of(), 0, List.of());
    }
    Function function = choose(selected);
    Transformation found = code.transformed().of(function);
    TransformedFacts facts = null;
    List<StatementRow> rows = List.of();
    if (found instanceof TransformedFunction body) {
      Outline outline =
          workspace
              .recent()
              .get(
                  new OutlineOf(selection, function.index()),
                  Outline.class,
                  () -> Outline.of(body, body.reachedBy(selection.focus(), selected)));
      facts = outline.facts();
      rows = page(code, body, outline);
    }
    return new TransformedAnswer(
        holder(code, function),
        selected.functions().stream().limit(MOST_HOLDERS).map(it -> holder(code, it)).toList(),
        selected.functions().size(),
        facts,
        found instanceof Transformation.Missing it ? new Gap(it.why(), it.remedy()) : null,
        found.warnings(),
        found instanceof TransformedFunction body ? body.lines().size() : 0,
        rows);
  }

  /** Lines and callees may have code in many functions, and then the one in sight will do. */
  private Function choose(Selected selected) {
    CodeModule code = selected.module();
    Function current = code.code().functionOf(Math.clamp(shown, 0, code.instructions().size() - 1));
    boolean isScattered =
        selection.focus() instanceof Focus.Lines || selection.focus() instanceof Focus.Callee;
    boolean holdsSome = isScattered && selected.rows(current).findAny().isPresent();
    int row = selected.mainRow();
    return stay || holdsSome || row < 0 ? current : code.code().functionOf(row);
  }

  private List<StatementRow> page(CodeModule code, TransformedFunction body, Outline outline) {
    Window page = Window.of(offset, limit, body.lines().size());
    return IntStream.range(page.first(), page.end())
        .mapToObj(
            row ->
                StatementRow.of(
                    code,
                    body.lines().get(row),
                    row,
                    outline.selected().get(row),
                    outline.labels()))
        .toList();
  }

  private static Holder holder(CodeModule code, Function function) {
    return new Holder(
        function.index(),
        function.entryRow(),
        Name.of(code.names().of(function)),
        Place.fileOf(code, code.start(function)),
        Foci.scope(code, function, 0));
  }
}
