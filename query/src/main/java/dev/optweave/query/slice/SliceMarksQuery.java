package dev.optweave.query.slice;

import dev.optweave.query.Query;
import dev.optweave.source.slice.Slicer;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.program.Slices;
import dev.optweave.weave.selection.Focus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lines that a slice has in one file. */
public record SliceMarksQuery(@Nullable String subject, Focus slice, String file)
    implements Query<SliceMarksQuery.SliceMarksAnswer> {

  public record SliceMarksAnswer(List<Integer> lines) {}

  @Override
  public SliceMarksAnswer answer(Workspace workspace) {
    Slices slices = workspace.subject(subject).program().slices();
    int index = slices.file(file);
    return new SliceMarksAnswer(
        slices.of(SliceLinesQuery.require(slice)).lines().stream()
            .filter(line -> line.file() == index)
            .map(Slicer.Line::line)
            .toList());
  }
}
