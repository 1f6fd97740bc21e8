package dev.optweave.query.code;

import dev.optweave.query.words.Place;
import dev.optweave.source.program.Program;
import dev.optweave.weave.program.WholeProgram;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selection;
import org.jspecify.annotations.Nullable;

/** The places of a program's things, as the explorer has them. */
public final class Places {
  private Places() {}

  public static @Nullable Place of(Program program, int file, int line) {
    return file < 0 || line <= 0 ? null : new Place(program.files().get(file).path(), line);
  }

  /** The index of the file that a selection names or that its function lies in, or -1. */
  public static int fileOf(WholeProgram whole, Selection selection, int function) {
    if (selection.focus() instanceof Focus.Lines lines) {
      return whole.fileOf(lines);
    }
    return function < 0 ? -1 : whole.program().functions().get(function).file();
  }

  /**
   * The index of the innermost class whose lines a selection starts in, or whose function it is.
   */
  public static int classOf(WholeProgram whole, Selection selection, int function) {
    Program program = whole.program();
    int found = function < 0 ? -1 : program.functions().get(function).owner();
    if (selection.focus() instanceof Focus.Lines lines) {
      int first = lines.first();
      int file = whole.fileOf(lines);
      int latest = found < 0 ? 0 : program.functions().get(function).line();
      for (int i = 0; file >= 0 && i < program.classes().size(); i++) {
        var it = program.classes().get(i);
        if (it.file() == file
            && it.line() > latest
            && it.line() <= first
            && first <= Math.max(it.line(), it.lastLine())) {
          found = i;
          latest = it.line();
        }
      }
    }
    return found;
  }
}
