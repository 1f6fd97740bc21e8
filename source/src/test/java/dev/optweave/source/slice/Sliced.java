package dev.optweave.source.slice;

import dev.optweave.core.Warnings;
import dev.optweave.source.model.SourceModel;
import dev.optweave.source.tree.SyntaxTree;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A folder that libclang has parsed, to be sliced by line and name. */
record Sliced(Slicer slicer) {
  static Sliced of(Path folder) {
    Map<String, String> environment = new HashMap<>(System.getenv());
    environment.put("XDG_CACHE_HOME", folder.resolve(".cache").toString());
    return new Sliced(
        new Slicer(SourceModel.of(folder, List::of, environment, new Warnings()).tree()));
  }

  SyntaxTree tree() {
    return slicer.tree();
  }

  /** The lines of a slice that stays in its file. */
  List<Integer> lines(String name, int line, String variable, Direction direction) {
    int file =
        IntStream.range(0, tree().files().size())
            .filter(it -> tree().files().get(it).path().endsWith(name))
            .findFirst()
            .orElseThrow();
    int[] variables =
        Arrays.stream(slicer.variablesAt(file, line))
            .filter(node -> tree().name(node).equals(variable))
            .toArray();
    return slicer.slice(variables, direction).lines().stream().map(Slicer.Line::line).toList();
  }

  int function(String name) {
    return slicer.functions().stream()
        .filter(it -> slicer.name(it).equals(name))
        .findFirst()
        .orElseThrow();
  }
}
