package dev.optweave.query.slice;

import dev.optweave.core.InputException;
import dev.optweave.query.Query;
import dev.optweave.query.slice.SliceQuery.SliceAnswer;
import dev.optweave.query.slice.SliceQuery.SlicedLine;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Window;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.program.Slices;
import dev.optweave.weave.program.WholeProgram;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A page of a slice's lines, under the names of their files and functions. */
public record SliceLinesQuery(@Nullable String subject, Focus slice, int offset, int limit)
    implements Query<SliceLinesQuery.SliceLinesAnswer> {

  /**
   * A page.
   *
   * @param startRow that of the line where the slice starts
   */
  public record SliceLinesAnswer(
      int total,
      int lines,
      int functions,
      int files,
      int functionsLeftOut,
      int startRow,
      List<SliceRow> rows) {}

  /** A heading leads to the first line below it. */
  public record SliceRow(Level level, String text, int line, Selection target) {
    public enum Level {
      FILE,
      FUNCTION,
      LINE
    }
  }

  private record Entry(SliceRow.Level level, SlicedLine line) {}

  static Focus.Slice require(Focus focus) {
    if (focus instanceof Focus.Slice slice) {
      return slice;
    }
    throw new InputException("what is selected is no slice");
  }

  @Override
  public SliceLinesAnswer answer(Workspace workspace) {
    WholeProgram whole = workspace.subject(subject).program();
    Slices slices = whole.slices();
    SliceAnswer all = SliceQuery.of(slices, require(slice));
    List<Entry> entries = new ArrayList<>();
    SlicedLine before = null;
    for (SlicedLine line : all.rows()) {
      boolean isNewFile = before == null || !before.file().equals(line.file());
      if (isNewFile) {
        entries.add(new Entry(SliceRow.Level.FILE, line));
      }
      if (before == null || isNewFile || !Objects.equals(before.function(), line.function())) {
        entries.add(new Entry(SliceRow.Level.FUNCTION, line));
      }
      entries.add(new Entry(SliceRow.Level.LINE, line));
      before = line;
    }
    String start = slices.path(slices.file(all.file()));
    Window page = Window.of(offset, limit, entries.size());
    return new SliceLinesAnswer(
        entries.size(),
        all.rows().size(),
        (int)
            all.rows().stream()
                .map(SlicedLine::function)
                .filter(Objects::nonNull)
                .distinct()
                .count(),
        (int) all.rows().stream().map(SlicedLine::file).distinct().count(),
        all.functionsLeftOut(),
        IntStream.range(0, entries.size())
            .filter(
                i ->
                    entries.get(i).line.line() == all.line()
                        && entries.get(i).line.file().equals(start))
            .max()
            .orElse(0),
        entries.subList(page.first(), page.end()).stream().map(it -> row(whole, it)).toList());
  }

  private static SliceRow row(WholeProgram whole, Entry entry) {
    SlicedLine line = entry.line;
    String text =
        switch (entry.level) {
          case FILE -> whole.program().relative(line.file());
          case FUNCTION -> Objects.requireNonNullElse(line.function(), "globals");
          case LINE -> line.text();
        };
    Selection target = whole.selection(whole.program().file(line.file()), line.line(), line.line());
    return new SliceRow(entry.level, Name.of(text).text(), line.line(), target);
  }
}
