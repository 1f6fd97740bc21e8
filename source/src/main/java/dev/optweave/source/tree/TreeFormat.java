package dev.optweave.source.tree;

import dev.optweave.source.commands.CompileCommand;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A tree as bytes: its files, its forest and its units. */
public final class TreeFormat {
  private TreeFormat() {}

  public static void write(SyntaxTree tree, Encoder out) {
    out.integer(tree.files().size());
    for (SourceFile file : tree.files()) {
      out.string(file.path().toString());
      out.bytes(file.bytes());
      out.flag(file.isSystem());
    }
    tree.forest.write(out);
    out.integer(tree.units().size());
    for (Unit unit : tree.units()) {
      write(unit.command(), out);
      out.string(unit.error());
      out.ints(unit.fileUses);
      out.ints(unit.runs);
    }
  }

  public static SyntaxTree read(Decoder in) {
    List<SourceFile> files = new ArrayList<>();
    for (int left = in.count(Integer.BYTES); left > 0; left--) {
      files.add(new SourceFile(in.path(), in.bytes(), in.flag()));
    }
    Forest forest = Forest.read(in, files);
    BitSet bounds = new BitSet();
    for (int root = 0; root < forest.nodes().count(); root += forest.nodes().size(root)) {
      bounds.set(root);
    }
    bounds.set(forest.nodes().count());
    List<Unit> units = new ArrayList<>();
    for (int left = in.count(Integer.BYTES); left > 0; left--) {
      Unit unit = new Unit(readCommand(in), in.string(), in.ints(), in.ints());
      in.require(unit.files().allMatch(file -> file >= 0 && file < files.size()), "no such file");
      int[] runs = unit.runs;
      in.require(runs.length % 2 == 0, "a unit is cut off");
      for (int i = 0; i < runs.length; i += 2) {
        in.require(
            runs[i] >= 0 && runs[i] < runs[i + 1] && bounds.get(runs[i]) && bounds.get(runs[i + 1]),
            "a unit's nodes are out of range");
      }
      units.add(unit);
    }
    return new SyntaxTree(forest, files, units);
  }

  public static void write(CompileCommand command, Encoder out) {
    out.string(command.source().toString());
    out.string(command.directory().toString());
    out.strings(command.arguments());
    out.string(command.target());
  }

  public static CompileCommand readCommand(Decoder in) {
    return new CompileCommand(in.path(), in.path(), in.strings(), in.string());
  }
}
