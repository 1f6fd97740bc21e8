package dev.optweave.cli.usage;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a command takes, and what its help says.
 *
 * @param operands as in "BINARY [ADDRESS...]"; this also decides how many there may be
 * @param options beside those that every command takes
 * @param help lines as they are printed: a summary, any details, then a blank line and examples
 * @param choices the values of options that take only certain words, for completion
 */
public record Usage(
    String name,
    String operands,
    Set<Option> options,
    String help,
    Map<Option, List<String>> choices) {
  static final Set<Option> COMMON =
      Set.of(Option.JOBS, Option.MEMORY, Option.DEBUG, Option.HELP, Option.VERSION);

  public Usage(String name, String operands, Set<Option> options, String help) {
    this(name, operands, options, help, Map.of());
  }

  public Usage with(Option... more) {
    Set<Option> all = EnumSet.noneOf(Option.class);
    all.addAll(options);
    all.addAll(Set.of(more));
    return new Usage(name, operands, all, help, choices);
  }

  /** The same, where an option's value spells one of these constants. */
  public Usage choosing(Option option, Enum<?>[] constants) {
    Map<Option, List<String>> all = new HashMap<>(choices);
    all.put(option, Arrays.stream(constants).map(Arguments::word).toList());
    return new Usage(name, operands, options, help, all);
  }

  public String synopsis() {
    return ("optweave " + name + " " + operands).strip();
  }

  public String examples() {
    return help.substring(help.lastIndexOf("\n\n")).strip();
  }

  String summary() {
    return help.split("\n", 2)[0];
  }

  /** The summary and the details. */
  String description() {
    return help.substring(0, help.lastIndexOf("\n\n"));
  }

  boolean takes(Option option) {
    return options.contains(option) || COMMON.contains(option);
  }
}
