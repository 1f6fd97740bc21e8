package dev.optweave.query.selection;

import dev.optweave.binary.flow.Function;
import dev.optweave.query.Query;
import dev.optweave.query.source.UncompiledFile;
import dev.optweave.query.words.Foci;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import dev.optweave.source.program.ProgramFunction;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selected;
import dev.optweave.weave.selection.Selection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a selection holds, and where the views should look. */
public record SelectionQuery(Selection selection) implements Query<SelectionQuery.SelectionAnswer> {
  private static final int MOST_FILES = 50;

  /**
   * A selection in brief.
   *
   * @param found false where the focus names nothing in this build
   * @param stack the function and inlined calls around all of it, outermost first
   */
  public record SelectionAnswer(
      boolean found,
      String label,
      int instructions,
      int functions,
      @Nullable Integer firstRow,
      @Nullable Place place,
      List<FileCount> files,
      List<StackFrame> stack) {}

  public record FileCount(String file, int lines) {}

  public record StackFrame(Name function, @Nullable Place place, Focus focus) {}

  @Override
  public SelectionAnswer answer(Workspace workspace) {
    if (selection.focus() instanceof Focus.Slice slice && selection.module().isEmpty()) {
      Place start = new Place(slice.file(), slice.line());
      return new SelectionAnswer(true, slice.label(), 0, 0, null, start, List.of(), List.of());
    } else if (selection.focus() instanceof Focus.Lines lines
        && UncompiledFile.of(workspace, selection.module(), lines.file())
            instanceof UncompiledFile file) {
      return withoutCode(lines, file);
    } else if (selection.module().isEmpty()) {
      return nothing();
    }
    Selected selected = workspace.resolve(selection);
    Selected.Caption caption = selected.caption();
    if (caption == null) {
      return nothing();
    }
    CodeModule code = selected.module();
    int row = selected.mainRow();
    Position position = caption.position();
    if (!position.isKnown() && row >= 0) {
      position = code.attribution(code.code().functionOf(row)).position(row);
    }
    return new SelectionAnswer(
        true,
        caption.label(),
        selected.size(),
        selected.functions().size(),
        row < 0 ? null : row,
        Place.of(code, position),
        selected.lines().byFile().entrySet().stream()
            .map(it -> new FileCount(code.sources().name(it.getKey()), it.getValue().cardinality()))
            .sorted(Comparator.comparingInt(FileCount::lines).reversed())
            .limit(MOST_FILES)
            .toList(),
        selected.functions().size() == 1 ? stack(selected) : List.of());
  }

  private SelectionAnswer nothing() {
    return new SelectionAnswer(
        selection.focus() == null, "", 0, 0, null, null, List.of(), List.of());
  }

  private static SelectionAnswer withoutCode(Focus.Lines lines, UncompiledFile file) {
    Place place = new Place(lines.file(), lines.first());
    List<StackFrame> stack = new ArrayList<>();
    int around = file.program().functionAt(file.index(), lines.first());
    if (around >= 0) {
      ProgramFunction it = file.program().functions().get(around);
      Focus focus = new Focus.Lines(lines.file(), it.line(), it.lastLine());
      stack.add(new StackFrame(Name.of(it.name()), new Place(lines.file(), it.line()), focus));
    }
    String label =
        !stack.isEmpty() && stack.getFirst().focus.equals(lines)
            ? stack.getFirst().function.brief()
            : place.brief() + (lines.last() > lines.first() ? "–" + lines.last() : "");
    List<FileCount> files = List.of(new FileCount(lines.file(), lines.last() - lines.first() + 1));
    return new SelectionAnswer(true, label, 0, 0, null, place, files, stack);
  }

  private static List<StackFrame> stack(Selected selected) {
    CodeModule code = selected.module();
    Function function = selected.functions().getFirst();
    Attribution attribution = code.attribution(function);
    int[] counts = selected.countByScope(function);
    List<StackFrame> frames = new ArrayList<>();
    if (code.outlined().parentOf(function) instanceof Function parent) {
      frames.add(frame(code, parent, 0));
    }
    for (int scope = 0; scope < attribution.size(); scope++) {
      if (counts[scope] == counts[0]) {
        frames.add(frame(code, function, scope));
      }
    }
    return frames;
  }

  private static StackFrame frame(CodeModule code, Function function, int scope) {
    Position at = scope == 0 ? code.start(function) : code.attribution(function).callSite(scope);
    return new StackFrame(
        Name.of(code.scopeName(function, scope)),
        Place.of(code, at),
        Foci.scope(code, function, scope));
  }
}
