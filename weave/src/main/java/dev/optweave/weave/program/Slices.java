package dev.optweave.weave.program;

import static dev.optweave.source.tree.SyntaxTree.NONE;

import dev.optweave.core.InputException;
import dev.optweave.source.SourceLanguage;
import dev.optweave.source.model.SourceModel;
import dev.optweave.source.program.ProgramFunction;
import dev.optweave.source.slice.Mentions;
import dev.optweave.source.slice.Slicer;
import dev.optweave.source.tree.SourceFile;
import dev.optweave.source.tree.SyntaxTree;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selection;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The slices of a program, by the files and lines that selections name. */
public final class Slices {
  private record Known(Focus.Slice focus, Slicer.Slice slice) {}

  private final WholeProgram whole;
  private final Slicer slicer;
  private final SyntaxTree tree;
  private final Map<String, Integer> files = new HashMap<>();

  /** Each view asks about the same one. */
  private @Nullable Known last;

  Slices(WholeProgram whole) {
    if (!(whole.model() instanceof SourceModel model)) {
      throw new InputException(
          "slices, source control flow and def-use need the source: give its folder too, or build with optweave build");
    }
    this.whole = whole;
    tree = model.tree();
    slicer = new Slicer(tree);
    for (int file = 0; file < tree.files().size(); file++) {
      files.put(path(file), file);
    }
  }

  public Slicer slicer() {
    return slicer;
  }

  public synchronized Slicer.Slice of(Focus.Slice focus) {
    if (last == null || !last.focus.equals(focus)) {
      last = new Known(focus, slicer.slice(variables(focus), focus.direction()));
    }
    return last.slice;
  }

  /** By the path that a module records for each file, a slice's lines. */
  public Map<String, BitSet> linesIn(CodeModule module, Focus.Slice focus) {
    Map<String, BitSet> lines = new HashMap<>();
    CodeLinks links = whole.links(module.id());
    for (Slicer.Line line : of(focus).lines()) {
      String recorded = links == null ? null : links.recordedPath(path(line.file()));
      lines
          .computeIfAbsent(recorded == null ? path(line.file()) : recorded, _ -> new BitSet())
          .set(line.line());
    }
    return lines;
  }

  /** The tree's file for a path of the program or of a module, or NONE. */
  public int file(String path) {
    int known = whole.fileOf(new Focus.Lines(path, 1, 1));
    return files.getOrDefault(known < 0 ? path : whole.program().files().get(known).path(), NONE);
  }

  public String path(int file) {
    return tree.files().get(file).path().toString();
  }

  /** A line without its indentation. */
  public String text(int file, int line) {
    SourceFile source = tree.files().get(file);
    return source.text(source.lineStart(line), source.lineStart(line + 1)).strip();
  }

  /** What a click on some lines of the tree's file selects. */
  public Selection selection(int file, int first, int lastLine) {
    return whole.selection(whole.program().file(path(file)), first, lastLine);
  }

  /** The function or lambda that a selection lies in, or NONE. */
  public int functionOf(Selection selection) {
    Focus focus =
        selection.focus() instanceof Focus.Slice slice ? slice.start() : selection.focus();
    if (focus instanceof Focus.Lines lines) {
      return slicer.functionAt(file(lines.file()), lines.first());
    }
    int index = whole.functionOf(selection);
    ProgramFunction function = index < 0 ? null : whole.program().functions().get(index);
    return function == null || function.file() < 0
        ? NONE
        : slicer.functionAt(
            file(whole.program().files().get(function.file()).path()), function.line());
  }

  private int[] variables(Focus.Slice focus) {
    int file = file(focus.file());
    SourceLanguage language = SourceLanguage.of(focus.file());
    if (language.isFortran()) {
      throw new InputException(focus.file() + ": is Fortran, and only C and C++ can be sliced");
    } else if (file == NONE || tree.files().get(file).isSystem()) {
      throw new InputException(focus.file() + ": is not among the project's source files");
    }
    int[] all = slicer.variablesAt(file, focus.line());
    int[] named = Arrays.stream(all).filter(it -> tree.name(it).equals(focus.name())).toArray();
    if (named.length == 0) {
      String others =
          Arrays.stream(all).mapToObj(tree::name).distinct().collect(Collectors.joining(", "));
      throw new InputException(
          "%s:%d: has no variable %s; %s"
              .formatted(
                  focus.file(),
                  focus.line(),
                  focus.name(),
                  others.isEmpty()
                      ? "pick a line of a function, or of a global"
                      : "it has " + others));
    }
    int[] exact =
        Arrays.stream(named)
            .filter(it -> tree.source(it).column(Mentions.start(tree, it)) == focus.column())
            .toArray();
    return exact.length > 0 ? exact : named;
  }
}
