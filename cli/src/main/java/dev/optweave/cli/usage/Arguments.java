package dev.optweave.cli.usage;

import dev.optweave.core.InputException;
import dev.optweave.core.Spelling;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A command line, read the GNU way: options anywhere, "--name value" or "--name=value", and "--".
 */
public final class Arguments {
  private static final Map<String, String> SHORT = Map.of("-h", "--help", "-o", "--output");

  private final List<Usage> commands;
  private final Map<Option, List<String>> values = new EnumMap<>(Option.class);
  private final List<String> operands = new ArrayList<>();
  private @Nullable Usage command;

  public Arguments(List<Usage> commands, String... words) {
    this.commands = commands;
    Deque<String> left = new ArrayDeque<>(List.of(words));
    boolean optionsEnded = false;
    while (!left.isEmpty()) {
      String word = left.remove();
      if (optionsEnded || !word.startsWith("-") || word.equals("-")) {
        addOperand(word);
      } else if (word.equals("--")) {
        optionsEnded = true;
      } else {
        addOption(SHORT.getOrDefault(word, word), left);
      }
    }
    if (command != null && !has(Option.HELP) && !has(Option.VERSION)) {
      countOperands(command);
    }
  }

  public @Nullable Usage command() {
    return command;
  }

  public List<String> operands() {
    return operands;
  }

  public boolean has(Option option) {
    return values.containsKey(option);
  }

  public List<String> all(Option option) {
    return values.getOrDefault(option, List.of());
  }

  public List<Path> paths(Option option) {
    return all(option).stream().map(Path::of).toList();
  }

  /** The last that was given. */
  public @Nullable String value(Option option) {
    return has(option) ? all(option).getLast() : null;
  }

  /** A whole number from 0 to the most. */
  public int number(Option option, int most, int otherwise) {
    String text = value(option);
    if (text == null) {
      return otherwise;
    } else if (!text.matches("[0-9]{1,10}") || Long.parseLong(text) > most) {
      throw error("%s takes a number from 0 to %d, not '%s'".formatted(option.word(), most, text));
    }
    return Integer.parseInt(text);
  }

  /** The constant that the option's value spells. */
  public <E extends Enum<E>> @Nullable E choice(Option option, Class<E> type) {
    String text = value(option);
    List<String> words = Arrays.stream(type.getEnumConstants()).map(Arguments::word).toList();
    return text == null ? null : type.getEnumConstants()[indexOf(word(option), text, words)];
  }

  /** A constant as it is typed, and as JSON has it. */
  public static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Bad usage, with the way to the help. */
  public InputException error(String message) {
    String name = command == null ? "" : command.name() + " ";
    return new InputException(message + "; see optweave " + name + "--help");
  }

  private void addOperand(String word) {
    if (command != null) {
      operands.add(word);
    } else if (word.equals("help")) {
      values.put(Option.HELP, List.of());
    } else {
      List<String> names = commands.stream().map(Usage::name).toList();
      command = commands.get(indexOf("command", word, names));
    }
  }

  private void addOption(String word, Deque<String> left) {
    Predicate<Option> taken = command == null ? Usage.COMMON::contains : command::takes;
    List<Option> options = Arrays.stream(Option.values()).filter(taken).toList();
    String[] parts = word.split("=", 2);
    Option option =
        options.get(indexOf("option", parts[0], options.stream().map(Option::word).toList()));
    List<String> given = values.computeIfAbsent(option, _ -> new ArrayList<>());
    if (option.value.isEmpty()) {
      if (parts.length > 1) {
        throw error(option.word() + " takes no value");
      }
    } else if (parts.length > 1) {
      given.add(parts[1]);
    } else if (left.isEmpty() || left.element().startsWith("--")) {
      throw error(option.word() + " needs " + option.value);
    } else {
      given.add(left.remove());
    }
  }

  private int indexOf(String kind, String word, List<String> known) {
    if (!known.contains(word)) {
      String hint = Spelling.nearest(word, known).map(" (did you mean %s?)"::formatted).orElse("");
      throw error("there is no %s '%s'%s".formatted(kind, word, hint));
    }
    return known.indexOf(word);
  }

  private void countOperands(Usage usage) {
    String[] names = usage.operands().isEmpty() ? new String[0] : usage.operands().split(" ", -1);
    if (operands.size() < names.length
        && !names[operands.size()].startsWith("[")
        && !has(Option.LIST)) {
      throw error(usage.name() + " needs " + names[operands.size()].replace("...", ""));
    } else if (operands.size() > names.length && !usage.operands().contains("...")) {
      throw error("'" + operands.get(names.length) + "' is one argument too many");
    }
  }
}
