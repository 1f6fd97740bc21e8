package dev.optweave.query.slice;

import dev.optweave.query.Listing;
import dev.optweave.query.Query;
import dev.optweave.source.slice.Direction;
import dev.optweave.source.slice.Slicer;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.program.Slices;
import dev.optweave.weave.selection.Focus;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The lines that a variable at a place depends on, or that depend on it.
 *
 * @param variable FILE:LINE:NAME, or FILE:LINE:COLUMN:NAME for one of its mentions on the line
 * @param direction null for backward
 */
public record SliceQuery(@Nullable String subject, String variable, @Nullable Direction direction)
    implements Query<SliceQuery.SliceAnswer> {

  /**
   * A slice, by file and line.
   *
   * @param functionsLeftOut those too far away in a large program, which count as a library's
   */
  public record SliceAnswer(
      Direction direction,
      String variable,
      String file,
      int line,
      int functionsLeftOut,
      List<SlicedLine> rows)
      implements Listing<SlicedLine> {}

  /** The definition of a global has no function. */
  public record SlicedLine(String file, int line, @Nullable String function, String text) {}

  @Override
  public SliceAnswer answer(Workspace workspace) {
    Slices slices = workspace.subject(subject).program().slices();
    Direction way = Objects.requireNonNullElse(direction, Direction.BACKWARD);
    return of(slices, Targets.variable(slices, variable, way));
  }

  static SliceAnswer of(Slices slices, Focus.Slice focus) {
    Slicer.Slice slice = slices.of(focus);
    List<SlicedLine> rows =
        slice.lines().stream()
            .map(
                it ->
                    new SlicedLine(
                        slices.path(it.file()),
                        it.line(),
                        it.function().isEmpty() ? null : it.function(),
                        slices.text(it.file(), it.line())))
            .sorted(Comparator.comparing(SlicedLine::file))
            .toList();
    return new SliceAnswer(
        focus.direction(),
        focus.name(),
        focus.file(),
        focus.line(),
        slice.functionsLeftOut(),
        rows);
  }
}
