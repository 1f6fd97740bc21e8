package dev.optweave.cli.usage;

import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The text of --help. */
public final class Help {
  private static final int WIDTH = 80;
  private static final int OPTION_COLUMN = 24;
  private static final int COMMAND_COLUMN = 13;

  private Help() {}

  public static String overview(List<Usage> commands) {
    String list =
        commands.stream()
            .map(usage -> entry(usage.name(), COMMAND_COLUMN, usage.summary()))
            .collect(Collectors.joining("\n"));
    return """
        Usage: optweave COMMAND [OPTIONS]

        Shows what the compiler did to C, C++ and Fortran code.

        Commands:
        %s

        Options:
        %s

        Examples:
          optweave demo           build an example and explore it
          optweave open ./app     explore a program built with -O2 -g
          optweave loops ./app    list its loops, and which are vectorized
          optweave loops --help   the options of one command

        Exit status: 0 done, 1 a gate failed, 2 bad input or usage, 70 our own fault.\
        """
        .formatted(list, options(Usage.COMMON::contains));
  }

  public static String of(Usage usage) {
    return """
        Usage: %s [OPTIONS]

        %s

        Options:
        %s

        Examples:
        %s\
        """
        .formatted(
            usage.synopsis(),
            usage.description(),
            options(usage::takes),
            usage.examples().indent(2).stripTrailing());
  }

  private static String options(Predicate<Option> taken) {
    return Arrays.stream(Option.values())
        .filter(taken)
        .map(option -> entry(option.word() + " " + option.value, OPTION_COLUMN, option.description))
        .collect(Collectors.joining("\n"));
  }

  /** A term, and beside it a description that wraps within its column. */
  private static String entry(String term, int column, String description) {
    StringBuilder text = new StringBuilder("  " + term);
    text.repeat(' ', Math.max(0, column - text.length()));
    for (String word : description.split(" ", -1)) {
      if (text.length() - text.lastIndexOf("\n") + word.length() > WIDTH) {
        text.append('\n').repeat(' ', column);
      }
      text.append(' ').append(word);
    }
    return text.toString();
  }
}
