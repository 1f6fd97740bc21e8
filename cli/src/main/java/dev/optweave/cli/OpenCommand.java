package dev.optweave.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description = {
      "Explore binaries in the browser.",
      "The first line printed is the explorer's address, with a token that only you should have."
    },
    footer = {
      "%nExamples:",
      "  optweave open ./app",
      "  optweave open ./app --source-map /build/app=$HOME/app",
      "  optweave open ./app --no-browser --port 8642    on a cluster, and at home:",
      "  ssh -L 8642:127.0.0.1:8642 login-node"
    })
final class OpenCommand implements Subcommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "Executables, shared libraries, object files or static archives.")
  List<Path> paths = new ArrayList<>();

  @Mixin ServeOptions serving = new ServeOptions();
  @Mixin SearchOptions search = new SearchOptions();

  @Override
  public void run(Terminal terminal) {
    serving.serve(search.open(paths, serving.notesFile), terminal);
  }
}
