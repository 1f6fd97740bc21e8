package dev.optweave.query.slice;

import dev.optweave.query.words.Name;
import dev.optweave.source.tree.SyntaxTree;
import dev.optweave.weave.program.Slices;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selection;

/** A function of the source, with the module and the path by which its lines are selected. */
public record WrittenFunction(Name name, String module, String file, int line) {
  static WrittenFunction of(Slices slices, int function) {
    SyntaxTree tree = slices.slicer().tree();
    int line = tree.line(function);
    Selection start = slices.selection(tree.file(function), line, line);
    String file =
        start.focus() instanceof Focus.Lines lines
            ? lines.file()
            : slices.path(tree.file(function));
    return new WrittenFunction(Name.of(slices.slicer().name(function)), start.module(), file, line);
  }
}
