package dev.optweave.cli.usage;

import java.util.EnumSet;
import java.util.Set;

/**
 * What a command takes, and what its help says.
 *
 * @param operands as in "BINARY [ADDRESS...]"; this also decides how many there may be
 * @param options beside those that every command takes
 * @param help lines as they are printed: a summary, any details, then a blank line and examples
 */
public record Usage(String name, String operands, Set<Option> options, String help) {
  static final Set<Option> COMMON =
      Set.of(Option.JOBS, Option.MEMORY, Option.DEBUG, Option.HELP, Option.VERSION);

  public Usage with(Option... more) {
    Set<Option> all = EnumSet.noneOf(Option.class);
    all.addAll(options);
    all.addAll(Set.of(more));
    return new Usage(name, operands, all, help);
  }

  boolean takes(Option option) {
    return options.contains(option) || COMMON.contains(option);
  }
}
