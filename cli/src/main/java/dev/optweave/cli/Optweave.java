package dev.optweave.cli;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The root of the command line: the list of commands, and the options that all of them take. */
@Command(
    name = "optweave",
    description = "Shows what the compiler did to C, C++ and Fortran code.",
    synopsisSubcommandLabel = "COMMAND",
    footer = {
      "%nExamples:",
      "  optweave demo                 build an example and explore it",
      "  optweave open ./app           explore a program built with -O2 -g",
      "  optweave loops ./app          list its loops, and which are vectorized",
      "  optweave loops --help         the options of one command",
      "%nExit status: 0 done, 2 bad input or usage, 70 a fault in Optweave."
    })
final class Optweave {
  private static final List<Map.Entry<String, Class<? extends Subcommand>>> COMMANDS =
      List.of(
          Map.entry("demo", DemoCommand.class),
          Map.entry("open", OpenCommand.class),
          Map.entry("summary", SummaryCommand.class),
          Map.entry("functions", FunctionsCommand.class),
          Map.entry("loops", LoopsCommand.class),
          Map.entry("where", WhereCommand.class),
          Map.entry("asm", AsmCommand.class),
          Map.entry("doctor", DoctorCommand.class));

  // The launcher has applied these two before the JVM starts.
  @Option(
      names = "--jobs",
      paramLabel = "N",
      scope = ScopeType.INHERIT,
      order = 90,
      description = "Use N processors (default: all, up to 8).")
  @Nullable String jobs;

  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      scope = ScopeType.INHERIT,
      order = 91,
      description = "The largest heap, such as 8G (default: from the machine, cgroup and ulimit).")
  @Nullable String memory;

  @Option(
      names = "--debug",
      scope = ScopeType.INHERIT,
      order = 92,
      description = "Print a stack trace with an error.")
  boolean debug;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      order = 93,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", versionHelp = true, order = 94, description = "Show the version.")
  boolean version;

  /** Reading a command's annotations takes time, so a line that starts with one gets only that. */
  CommandLine parser(String... arguments) {
    // Each of these look-ups would open every jar, or load a module that nothing else needs.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    String first = Arrays.stream(arguments).findFirst().orElse("");
    boolean named = COMMANDS.stream().anyMatch(command -> command.getKey().equals(first));
    CommandLine parser = new CommandLine(this);
    for (Map.Entry<String, Class<? extends Subcommand>> command : COMMANDS) {
      if (!named || command.getKey().equals(first)) {
        CommandLine subcommand = new CommandLine(command.getValue());
        parser.addSubcommand(command.getKey(), subcommand);
        layOutHelp(subcommand);
      }
    }
    layOutHelp(parser);
    return parser
        .setExpandAtFiles(false) // A file's name may start with @.
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setOverwrittenOptionsAllowed(true)
        .setUsageHelpLongOptionsMaxWidth(24);
  }

  private static void layOutHelp(CommandLine command) {
    command
        .getCommandSpec()
        .usageMessage()
        .abbreviateSynopsis(true)
        .sortOptions(false)
        .descriptionHeading("%n")
        .parameterListHeading("%n")
        .optionListHeading("%nOptions:%n")
        .commandListHeading("%nCommands:%n");
  }
}
