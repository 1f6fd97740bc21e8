package dev.optweave.weave.program;

import dev.optweave.core.Lazy;
import dev.optweave.source.model.SourceModel;
import dev.optweave.source.program.Program;
import dev.optweave.source.program.ProgramFunction;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selection;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A program, with the ways between its functions, their machine code and the selection. */
public final class WholeProgram {
  private final Program program;
  private final @Nullable SourceModel model;
  private final Lazy<List<CodeLinks>> links;
  private final Lazy<Slices> slices = new Lazy<>(() -> new Slices(this));

  WholeProgram(Program program, @Nullable SourceModel model, Supplier<List<CodeLinks>> links) {
    this.program = program;
    this.model = model;
    this.links = new Lazy<>(links);
  }

  public Program program() {
    return program;
  }

  /** The syntax tree that it was read from; null if it was read from a binary. */
  public @Nullable SourceModel model() {
    return model;
  }

  /** It must have been read from source. */
  public Slices slices() {
    return slices.get();
  }

  /** One for each module that it is joined to; none for a source folder that was opened alone. */
  public List<CodeLinks> links() {
    return links.get();
  }

  /** Null for a module that it is not joined to, such as a library. */
  public @Nullable CodeLinks links(String module) {
    return links().stream().filter(it -> it.module().id().equals(module)).findFirst().orElse(null);
  }

  /** What a click on a function selects: its code if it has any, and else its lines. */
  public Selection selection(int function) {
    for (CodeLinks link : links()) {
      if (link.focus(function) instanceof Focus focus) {
        return new Selection(link.module().id(), focus);
      }
    }
    ProgramFunction it = program.functions().get(function);
    return selection(it.file(), it.line(), it.lastLine());
  }

  /** Lines of a file, in the module that names it, else in the first, else in none: "". */
  public Selection selection(int file, int first, int last) {
    String module = links().isEmpty() ? "" : links().getFirst().module().id();
    if (file < 0) {
      return new Selection(module, null);
    }
    String path = program.files().get(file).path();
    int line = Math.max(first, 1);
    for (CodeLinks link : links()) {
      if (link.recordedPath(path) instanceof String recorded) {
        return new Selection(
            link.module().id(), new Focus.Lines(recorded, line, Math.max(last, line)));
      }
    }
    return new Selection(module, new Focus.Lines(path, line, Math.max(last, line)));
  }

  /** The index of the file that a focus names, by its path here or in a module, or -1. */
  public int fileOf(Focus.Lines lines) {
    return links().stream()
        .mapToInt(link -> program.file(link.programPath(lines.file())))
        .filter(file -> file >= 0)
        .findFirst()
        .orElseGet(() -> program.file(lines.file()));
  }

  /** The function that holds a line of a file, which is named as in {@link #fileOf}; or -1. */
  public int functionAt(String path, int line) {
    int file = fileOf(new Focus.Lines(path, line, line));
    return file < 0 ? -1 : program.functionAt(file, line);
  }

  /** The function that a selection lies in, or -1. */
  public int functionOf(Selection selection) {
    Focus focus =
        selection.focus() instanceof Focus.Slice slice ? slice.start() : selection.focus();
    if (focus instanceof Focus.Lines lines) {
      return functionAt(lines.file(), lines.first());
    }
    CodeLinks link = links(selection.module());
    return link == null || selection.focus() == null ? -1 : link.owner(selection.focus());
  }
}
