package dev.optweave.cli;

import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import dev.optweave.cli.usage.Usage;
import java.nio.file.Path;

final class OpenCommand implements Subcommand {

  @Override
  public Usage usage() {
    return new Usage(
            "open",
            "PATH...",
            Serving.OPTIONS,
            """
        Explore binaries, runs, profiles, traces and meshes in the browser.
        A binary is an executable, shared library, object file or static archive. The
        first line printed is the explorer's address, with a token: keep it to yourself.

        optweave open ./app
        optweave open ~/app ./app                       with its source folder's model
        optweave open ./app --source-map /build/app=$HOME/app
        optweave open ./app --no-browser --port 8642    on a cluster, and then
        ssh -L 8642:127.0.0.1:8642 login-node           on your own computer
        """)
        .with(
            Option.SOURCE_MAP, Option.SOURCE_ROOT, Option.DEBUG_DIR, Option.RECORDS, Option.BINARY);
  }

  @Override
  public void run(Arguments arguments, Terminal terminal) {
    Serving.serve(
        arguments.operands().stream().map(Path::of).toList(), "", null, arguments, terminal);
  }
}
