package dev.optweave.cli;

import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import dev.optweave.core.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The file that a command is told to write. */
final class Outputs {
  private static final String STANDARD_OUTPUT = "-";

  private Outputs() {}

  /** Whether one of these options is told to print its format, in place of the usual one. */
  static boolean takesStandardOutput(Arguments arguments, Option... formats) {
    long printed =
        Stream.of(formats).filter(it -> STANDARD_OUTPUT.equals(arguments.value(it))).count();
    if (printed + (Format.of(arguments) == Format.TABLE ? 0 : 1) > 1) {
      throw arguments.error("only one format can go to standard output");
    }
    return printed > 0;
  }

  /** Writes to the file that an option names, if it was given. */
  static void write(@Nullable String file, Supplier<String> text, Terminal terminal) {
    try {
      if (STANDARD_OUTPUT.equals(file)) {
        terminal.print(text.get().stripTrailing());
      } else if (file != null) {
        Files.writeString(Path.of(file), text.get());
      }
    } catch (IOException e) {
      throw new InputException(file + ": cannot be written; check its folder and permissions", e);
    }
  }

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
