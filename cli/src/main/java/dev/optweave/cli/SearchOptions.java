package dev.optweave.cli;

import dev.optweave.weave.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where the files which a binary names are now. */
final class SearchOptions {
  @Option(
      names = "--source-map",
      paramLabel = "OLD=NEW",
      order = 50,
      description = "Sources that were compiled in folder OLD are now in NEW. Repeatable.")
  List<String> sourceMaps = new ArrayList<>();

  @Option(
      names = "--source-root",
      paramLabel = "DIR",
      order = 51,
      description = "Look under DIR for sources that have moved. Repeatable.")
  List<Path> sourceRoots = new ArrayList<>();

  @Option(
      names = "--debug-dir",
      paramLabel = "DIR",
      order = 52,
      description = "Look in DIR for separate debug files. Repeatable.")
  List<Path> debugFolders = new ArrayList<>();

  Workspace open(List<Path> paths, @Nullable Path notesFile) {
    return Workspace.open(
        paths, new Workspace.Options(sourceMaps, sourceRoots, debugFolders, notesFile));
  }
}
