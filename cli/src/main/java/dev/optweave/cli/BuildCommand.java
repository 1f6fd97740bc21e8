package dev.optweave.cli;

import dev.optweave.capture.build.WrappedBuild;
import dev.optweave.capture.command.Additions;
import dev.optweave.capture.command.Family;
import dev.optweave.capture.command.Toolchain;
import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import dev.optweave.cli.usage.Usage;
import dev.optweave.core.InputException;
import dev.optweave.core.LocalCompiler;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

final class BuildCommand implements Subcommand {
  /** The launcher sets these for Java, and passes the user's values as properties. */
  private static final List<String> LAUNCHERS_VARIABLES =
      List.of("LC_ALL", "MALLOC_ARENA_MAX", "COLUMNS");

  @Override
  public Usage usage() {
    return new Usage(
        "build",
        "[COMMAND...]",
        Set.of(
            Option.INSTRUMENT,
            Option.NO_TRANSFORMED,
            Option.PRINT_FLAGS,
            Option.LIST,
            Option.REMOVE,
            Option.PRUNE,
            Option.JSON,
            Option.CSV),
        """
        Run a build, and keep what its compilers say.
        Put -- before the command: a compiler, make, Ninja, CMake or a script. Debug
        information and optimization records are switched on; the code stays the same.
        icx gets line tables only (variables need your own -g), and its report is of a
        second compile, whose inlining can differ slightly.
        Records are kept in $XDG_DATA_HOME/optweave and found by the binary's build id.
        A compiler that is linked statically, runs in a container or gets a cleared
        environment is not seen: add what --print-flags prints to that build's flags.

        optweave build -- gcc -O3 heat.c -o heat
        optweave build -- cmake --build build --clean-first -j 8
        optweave build --instrument -- make      for record --trace
        optweave build --print-flags mpicxx
        optweave build --list
        optweave build --remove ~/old-project
        """);
  }

  @Override
  public void run(Arguments arguments, Terminal terminal) {
    List<String> command = arguments.operands();
    List<Option> modes =
        Stream.of(Option.PRINT_FLAGS, Option.LIST, Option.REMOVE, Option.PRUNE)
            .filter(arguments::has)
            .toList();
    if (modes.size() > 1) {
      throw arguments.error(
          modes.get(0).word() + " and " + modes.get(1).word() + " exclude each other");
    } else if (Format.of(arguments) != Format.TABLE && !arguments.has(Option.LIST)) {
      throw arguments.error("--json and --csv go with --list");
    } else if (!modes.isEmpty() && arguments.has(Option.INSTRUMENT)) {
      throw arguments.error("--instrument goes with a build, not with " + modes.getFirst().word());
    } else if (arguments.has(Option.PRINT_FLAGS)) {
      printFlags(command, terminal);
    } else if (!modes.isEmpty() && !command.isEmpty()) {
      throw arguments.error(modes.getFirst().word() + " takes no command");
    } else if (!modes.isEmpty()) {
      new KeptBuildsCommand(arguments, terminal).run();
    } else if (command.isEmpty()) {
      throw arguments.error("build needs a command, as in: optweave build -- make");
    } else {
      build(command, arguments, terminal);
    }
  }

  private static void build(List<String> command, Arguments arguments, Terminal terminal) {
    WrappedBuild.Result result =
        WrappedBuild.run(
            asUser(command, terminal).inheritIO(),
            !arguments.has(Option.NO_TRANSFORMED),
            arguments.has(Option.INSTRUMENT));
    result.tally().warnings().list().forEach(terminal::warn);
    terminal.say(BuildSummary.of(result, command.getFirst()));
    if (result.status() != 0) {
      throw new Exit(result.status());
    }
  }

  private static void printFlags(List<String> given, Terminal terminal) {
    List<String> compiler = given.isEmpty() ? localCompiler(terminal.environment()) : given;
    Toolchain toolchain = Toolchain.ask(asUser(compiler, terminal));
    terminal.print(String.join(" ", Additions.forAnyCall(toolchain)));
    if (toolchain.isIntel()) {
      terminal.warn(
          "with these flags this compiler optimizes only if it is given a level, such as -O2");
    }
    if (toolchain.family() == Family.ICX) {
      terminal.warn(
          "-qopt-report=3 can change icx's inlining; -qopt-report=1 doesn't, but says less."
              + " For variables, put -g after these flags");
    }
  }

  private static List<String> localCompiler(Map<String, String> environment) {
    return Stream.of(LocalCompiler.values())
        .flatMap(compiler -> compiler.command(environment).stream())
        .findFirst()
        .orElseThrow(() -> new InputException("found no compiler; " + LocalCompiler.C.remedy()));
  }

  /** A command in the environment that the user started us in. */
  static ProcessBuilder asUser(List<String> command, Terminal terminal) {
    ProcessBuilder builder = new ProcessBuilder(command);
    Map<String, String> environment = builder.environment();
    // An inherited value keeps its bytes only if it isn't put again.
    terminal
        .environment()
        .forEach(
            (name, value) -> {
              if (!value.equals(System.getenv(name))) {
                environment.put(name, value);
              }
            });
    for (String name : LAUNCHERS_VARIABLES) {
      String value = System.getProperty("optweave.user." + name);
      if (value != null) {
        environment.compute(name, (_, _) -> value.isEmpty() ? null : value);
      }
    }
    return builder;
  }
}
