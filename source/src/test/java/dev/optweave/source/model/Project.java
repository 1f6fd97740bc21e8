package dev.optweave.source.model;

import dev.optweave.core.Warnings;
import dev.optweave.source.tree.Kind;
import dev.optweave.source.tree.SyntaxTree;
import dev.optweave.testkit.Shell;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A folder of sources, with a cache of its own beside it. */
final class Project {
  final Shell shell;
  final Map<String, String> environment = new HashMap<>(System.getenv());
  Warnings warnings = new Warnings();

  Project(Path home) {
    shell = new Shell(home.resolve("project"));
    environment.put("XDG_CACHE_HOME", home.resolve("cache").toString());
  }

  /** Each command ends in its source. */
  void commands(String... commands) {
    shell.write(
        "compile_commands.json",
        Arrays.stream(commands)
            .map(
                command ->
                    "{\"directory\": \".\", \"command\": \"%s\", \"file\": \"%s\"}"
                        .formatted(command, command.substring(command.lastIndexOf(' ') + 1)))
            .collect(Collectors.joining(",\n", "[", "]")));
  }

  SourceModel model() {
    warnings = new Warnings();
    return SourceModel.of(shell.folder(), List::of, environment, warnings);
  }

  static int[] nodes(SyntaxTree tree, Kind kind, String name) {
    return IntStream.range(0, tree.nodeCount())
        .filter(
            n -> tree.kind(n) == kind && tree.name(n).equals(name) && !tree.source(n).isSystem())
        .toArray();
  }
}
