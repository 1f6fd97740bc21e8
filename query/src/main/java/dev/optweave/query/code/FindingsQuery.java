package dev.optweave.query.code;

import dev.optweave.query.Query;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import dev.optweave.query.words.Window;
import dev.optweave.query.words.Words;
import dev.optweave.source.program.Finding;
import dev.optweave.source.program.Program;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.program.WholeProgram;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selection;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A page of a program's findings.
 *
 * @param kind null for all
 */
public record FindingsQuery(
    @Nullable String subject,
    Selection selection,
    Finding.@Nullable Kind kind,
    String search,
    int offset,
    int limit)
    implements Query<FindingsQuery.FindingsAnswer> {
  private static final int MOST_RELATED = 8;

  /** Where a finding is, or what else it concerns. */
  public record FindingPlace(@Nullable Place place, String note, Selection target) {}

  /** A finding, which is selected if the selection holds its line or is its function. */
  public record FindingRow(
      Finding.Kind kind,
      String message,
      @Nullable Name function,
      FindingPlace at,
      List<FindingPlace> related,
      boolean selected) {}

  /** How many of a kind hold the words that are searched for. */
  public record FindingCount(Finding.Kind kind, String meaning, int count) {}

  /** The page, with the first row that is selected. */
  public record FindingsAnswer(
      Program.Basis basis,
      List<FindingCount> counts,
      @Nullable Integer currentRow,
      int total,
      List<FindingRow> rows) {}

  @Override
  public FindingsAnswer answer(Workspace workspace) {
    WholeProgram whole = workspace.subject(subject).program();
    Program program = whole.program();
    RowMaker filter = new RowMaker(program, new Words(search), new Words(null));
    List<Finding> matching = program.findings().stream().filter(filter::matches).toList();
    List<Finding> shown =
        matching.stream().filter(it -> kind == null || it.kind() == kind).toList();
    int function = whole.functionOf(selection);
    int file = Places.fileOf(whole, selection, function);
    Window page = Window.of(offset, limit, shown.size());
    return new FindingsAnswer(
        program.basis(),
        Arrays.stream(Finding.Kind.values())
            .map(
                of ->
                    new FindingCount(
                        of,
                        of.meaning(),
                        (int) matching.stream().filter(it -> it.kind() == of).count()))
            .toList(),
        IntStream.range(0, shown.size())
            .filter(i -> isSelected(shown.get(i), file, function))
            .boxed()
            .findFirst()
            .orElse(null),
        shown.size(),
        shown.subList(page.first(), page.end()).stream()
            .map(it -> row(whole, it, isSelected(it, file, function)))
            .toList());
  }

  private boolean isSelected(Finding it, int file, int function) {
    if (selection.focus() instanceof Focus.Lines(String _, int first, int last)) {
      return file >= 0
          && Stream.concat(Stream.of(it.place()), it.related().stream())
              .anyMatch(
                  at -> at.file() == file && first <= Math.max(at.line(), 1) && at.line() <= last);
    }
    return function >= 0 && it.function() == function;
  }

  private static FindingRow row(WholeProgram whole, Finding it, boolean selected) {
    return new FindingRow(
        it.kind(),
        it.message(),
        it.function() < 0 ? null : Name.of(whole.program().functions().get(it.function()).name()),
        place(whole, it.place(), it.function()),
        it.related().stream().limit(MOST_RELATED).map(at -> place(whole, at, -1)).toList(),
        selected);
  }

  private static FindingPlace place(WholeProgram whole, Finding.Place at, int function) {
    return new FindingPlace(
        Places.of(whole.program(), at.file(), at.line()),
        at.note(),
        at.line() == 0 && function >= 0
            ? whole.selection(function)
            : whole.selection(at.file(), at.line(), at.line()));
  }
}
