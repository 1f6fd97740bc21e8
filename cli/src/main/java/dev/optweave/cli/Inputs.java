package dev.optweave.cli;

import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import dev.optweave.weave.Workspace;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens what the user names, with the options that say where the files which they name are now. */
final class Inputs {
  private Inputs() {}

  static Workspace open(List<Path> paths, Arguments arguments, @Nullable Path usualNotes) {
    return Workspace.open(paths, options(arguments, usualNotes));
  }

  static Workspace.Options options(Arguments arguments, @Nullable Path usualNotes) {
    return new Workspace.Options(
        arguments.all(Option.SOURCE_MAP),
        arguments.paths(Option.SOURCE_ROOT),
        arguments.paths(Option.DEBUG_DIR),
        arguments.paths(Option.RECORDS),
        arguments.paths(Option.BINARY),
        arguments.has(Option.NOTES) ? arguments.paths(Option.NOTES).getLast() : usualNotes);
  }
}
