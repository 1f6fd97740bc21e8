package dev.optweave.cli;

import dev.optweave.cli.demo.Demo;
import dev.optweave.cli.demo.DemoBuild;
import dev.optweave.cli.text.Table;
import dev.optweave.core.InputException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = {
      "Build a bundled example and explore it.",
      "It is compiled into the cache folder, with $CC, $CXX or $FC if that is set."
    },
    footer = {
      "%nExamples:",
      "  optweave demo",
      "  optweave demo --list",
      "  CXX=clang++ optweave demo ltimes"
    })
final class DemoCommand implements Subcommand {
  @Parameters(arity = "0..1", paramLabel = "NAME", description = "The example (default: heat).")
  String name = "heat";

  @Option(names = "--list", order = 1, description = "List the examples.")
  boolean list;

  @Mixin ServeOptions serving = new ServeOptions();

  @Override
  public void run(Terminal terminal) {
    List<Demo> demos = Demo.bundled();
    if (list) {
      new Table<Demo>()
          .fixed("NAME", Demo::name)
          .fixed("LANGUAGE", demo -> demo.compiler().language())
          .fixed("TITLE", Demo::title)
          .lines(demos, terminal.width())
          .forEach(terminal::print);
      return;
    }
    Path program = new DemoBuild(chosen(demos), terminal.environment()).program(terminal::say);
    serving.serve(new SearchOptions().open(List.of(program), serving.notesFile), terminal);
  }

  private Demo chosen(List<Demo> demos) {
    List<String> names = demos.stream().map(Demo::name).toList();
    if (!names.contains(name)) {
      throw new InputException(
          "there is no example '%s'; choose from %s".formatted(name, String.join(", ", names)));
    }
    return demos.get(names.indexOf(name));
  }
}
