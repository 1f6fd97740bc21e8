package dev.optweave.cli;

import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import dev.optweave.core.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The file that a command is told to write. */
final class Outputs {
  private Outputs() {}

  static Path file(Arguments arguments, String command) {
    if (!(arguments.value(Option.OUTPUT) instanceof String name) || name.isEmpty()) {
      throw arguments.error(command + " needs -o FILE");
    }
    return Path.of(name);
  }

  static void requireOther(Path output, Path... inputs) {
    for (Path input : inputs) {
      if (isSameFile(input, output)) {
        throw new InputException(output + ": is what is being read; name another file to write");
      }
    }
  }

  private static boolean isSameFile(Path a, Path b) {
    try {
      return Files.exists(a) && Files.isSameFile(a, b);
    } catch (IOException _) {
      return false; // One of them doesn't exist.
    }
  }
}
