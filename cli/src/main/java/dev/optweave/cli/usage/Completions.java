package dev.optweave.cli.usage;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Scripts that complete a command line. They start no JVM: all words are written into them. */
public final class Completions {
  private static final String RUNS_COMMAND = "COMMAND";

  private final List<Usage> commands;
  private final Map<String, List<String>> operands;

  /**
   * @param operands the words that a command takes in place of files, by its name
   */
  public Completions(List<Usage> commands, Map<String, List<String>> operands) {
    this.commands = commands;
    this.operands = operands;
  }

  public String bash() {
    return """
        # Completes optweave's command line in bash.
        _optweave() {
          local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} command='' words='' i
          if [[ $word == = ]]; then word=''; elif [[ $before == = ]]; then before=${COMP_WORDS[COMP_CWORD - 2]}; fi
          for ((i = 1; i < COMP_CWORD; i++)); do
            case ${COMP_WORDS[i]} in
              --)
                if ((i + 1 == COMP_CWORD)) && [[ $word != */* ]]; then mapfile -t COMPREPLY < <(compgen -c -- "$word"); fi
                return ;;
              %s) command=${command:-${COMP_WORDS[i]}} ;;
            esac
          done
          case "$command $before $word" in
        %s    ' '*' -'*) words='%s' ;;
            ' '*) words='%s' ;;
            *) return ;; # Files, by default.
          esac
          compopt +o default 2>/dev/null
          mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
        }
        complete -o default -F _optweave optweave
        """
        .formatted(
            commands.stream().map(Usage::name).collect(joining(" | ")),
            each(this::bashCases),
            Usage.COMMON.stream().sorted().map(Option::word).collect(joining(" ")),
            commands.stream().map(Usage::name).collect(joining(" ")));
  }

  public String zsh() {
    return """
        #compdef optweave
        local -a commands=(
        %s)
        if ((CURRENT == 2)); then
          _describe command commands
          return
        fi
        shift words
        ((CURRENT--))
        local end=${words[(i)--]}
        if ((end < CURRENT)) && [[ $words[1] == (%s) ]]; then
          shift $end words
          ((CURRENT -= end))
          _normal
          return
        fi
        case $words[1] in
        %sesac
        """
        .formatted(
            each(command -> "  " + quoted(command.name() + ":" + command.summary()) + "\n"),
            commands.stream()
                .filter(command -> command.operands().contains(RUNS_COMMAND))
                .map(Usage::name)
                .collect(joining("|")),
            each(this::zshCase));
  }

  public String fish() {
    return "# Completes optweave's command line in fish.\n" + each(this::fishLines);
  }

  private String bashCases(Usage command) {
    StringBuilder cases = new StringBuilder();
    String line = "    '" + command.name() + " %s) words='%s' ;;\n";
    for (Option option : options(command)) {
      if (!option.value.isEmpty() && !takesFile(option)) {
        cases.append(
            line.formatted(option.word() + " '*", String.join(" ", values(command, option))));
      }
    }
    cases.append(
        line.formatted(
            "'*' -'*", options(command).stream().map(Option::word).collect(joining(" "))));
    if (operands.get(command.name()) instanceof List<String> words) {
      cases.append(line.formatted("'*", String.join(" ", words)));
    }
    return cases.toString();
  }

  private String zshCase(Usage command) {
    StringBuilder text = new StringBuilder("  " + command.name() + ")\n    _arguments -S");
    for (Option option : options(command)) {
      String about = "[" + option.description.replaceAll("[\\[\\]:\\\\]", "\\\\$0") + "]";
      List<String> values = values(command, option);
      String action =
          takesFile(option)
              ? "_files"
              : values.isEmpty() ? " " : "(" + String.join(" ", values) + ")";
      String rest =
          option.value.isEmpty()
              ? about
              : "=" + about + ":" + option.value.replace(":", "\\:") + ":" + action;
      text.append(" \\\n      ").append(quoted("*" + option.word() + rest));
    }
    if (operands.get(command.name()) instanceof List<String> words) {
      text.append(" \\\n      ").append(quoted("1:name:(" + String.join(" ", words) + ")"));
    } else if (!command.operands().isEmpty()) {
      text.append(" \\\n      '*:file:_files'");
    }
    return text.append("\n    ;;\n").toString();
  }

  private String fishLines(Usage command) {
    StringBuilder text =
        new StringBuilder(
            "complete -c optweave -n __fish_use_subcommand -f -a %s -d %s\n"
                .formatted(command.name(), quoted(command.summary())));
    String start = "complete -c optweave -n '__fish_seen_subcommand_from " + command.name() + "'";
    for (Option option : options(command)) {
      text.append(start).append(" -l ").append(option.word().substring(2));
      if (takesFile(option)) {
        text.append(" -r -F");
      } else if (!option.value.isEmpty()) {
        text.append(" -x -a ").append(quoted(String.join(" ", values(command, option))));
      }
      text.append(" -d ").append(quoted(option.description)).append('\n');
    }
    if (operands.get(command.name()) instanceof List<String> words) {
      text.append(start).append(" -f -a ").append(quoted(String.join(" ", words))).append('\n');
    }
    return text.toString();
  }

  private String each(Function<Usage, String> part) {
    return commands.stream().map(part).collect(joining());
  }

  private static List<Option> options(Usage command) {
    return Arrays.stream(Option.values()).filter(command::takes).toList();
  }

  /** A value that the help spells in lower case, such as att|intel, lists its choices. */
  private static List<String> values(Usage command, Option option) {
    return option.value.matches("[a-z|]+")
        ? List.of(option.value.split("\\|", -1))
        : command.choices().getOrDefault(option, List.of());
  }

  private static boolean takesFile(Option option) {
    return option.value.matches(".*(PATH|FILE|DIR).*");
  }

  private static String quoted(String text) {
    return "'" + text.replace("'", "'\\''") + "'";
  }
}
