package dev.optweave.weave.program;

import dev.optweave.core.Lazy;
import dev.optweave.source.program.Program;
import dev.optweave.source.program.ProgramFunction;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selection;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A program, with the ways between its functions, their machine code and the selection. */
public final class WholeProgram {
  private final Program program;
  private final Lazy<List<CodeLinks>> links;

  WholeProgram(Program program, Supplier<List<CodeLinks>> links) {
    this.program = program;
    this.links = new Lazy<>(links);
  }

  public Program program() {
    return program;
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

  /** Lines of a file, in the first module that names it. Its module is empty if none does. */
  public Selection selection(int file, int first, int last) {
    if (file < 0) {
      return new Selection(links().isEmpty() ? "" : links().getFirst().module().id(), null);
    }
    String path = program.files().get(file).path();
    int line = Math.max(first, 1);
    String module =
        links().stream()
            .map(CodeLinks::module)
            .filter(it -> it.sources().id(path) >= 0)
            .map(CodeModule::id)
            .findFirst()
            .orElse("");
    return new Selection(module, new Focus.Lines(path, line, Math.max(last, line)));
  }

  /** The function that a selection lies in, or -1. */
  public int functionOf(Selection selection) {
    if (selection.focus() instanceof Focus.Lines(String path, int first, int _)
        && program.file(path) >= 0) {
      return program.functionAt(program.file(path), first);
    }
    CodeLinks link = links(selection.module());
    return link == null || selection.focus() == null ? -1 : link.owner(selection.focus());
  }
}
