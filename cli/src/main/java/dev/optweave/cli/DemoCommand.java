package dev.optweave.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.optweave.capture.run.Run;
import dev.optweave.cli.demo.Demo;
import dev.optweave.cli.demo.DemoBuild;
import dev.optweave.cli.demo.DemoFolders;
import dev.optweave.cli.demo.OceanDemo;
import dev.optweave.cli.text.Table;
import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import dev.optweave.cli.usage.Usage;
import dev.optweave.core.InputException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

final class DemoCommand implements Subcommand {

  @Override
  public Usage usage() {
    return new Usage(
            "demo",
            "[NAME]",
            Serving.OPTIONS,
            """
        Build and record a bundled example, and explore it.
        The default is heat. It is compiled into the cache folder, with $CC, $CXX or $FC
        if that is set. Its notes are kept in $XDG_DATA_HOME/optweave.

        optweave demo
        optweave demo --list
        CXX=clang++ optweave demo ltimes
        """)
        .with(Option.LIST, Option.NO_RECORD);
  }

  @Override
  public void run(Arguments arguments, Terminal terminal) {
    List<Demo> demos = Demo.bundled();
    if (arguments.has(Option.LIST)) {
      new Table<Demo>()
          .fixed("NAME", Demo::name)
          .fixed("LANGUAGE", demo -> demo.compiler().language())
          .fixed("TITLE", Demo::title)
          .lines(demos, terminal.width())
          .forEach(terminal::print);
      return;
    }
    String name = arguments.operands().stream().findFirst().orElse("heat");
    Demo demo = named(name, demos);
    boolean records = !arguments.has(Option.NO_RECORD);
    List<Path> paths = inputsOrRecording(demo, records, terminal);
    if (!demo.about().isEmpty()) {
      terminal.say(demo.about());
    }
    terminal.say(
        "other commands take it as "
            + String.join(" and ", paths.stream().map(BuildSummary::asTyped).toList()));
    String link =
        records && !demo.preset().isEmpty()
            ? "#v=1&preset=" + URLEncoder.encode(demo.preset(), UTF_8)
            : "";
    Serving.serve(paths, link, notesFile(name, terminal.environment()), arguments, terminal);
  }

  /** An installation carries a run of the default example, for machines that can't build it. */
  private static List<Path> inputsOrRecording(Demo demo, boolean records, Terminal terminal) {
    try {
      return inputs(
          demo,
          records,
          terminal.with(DemoFolders.withRoom(demo, terminal.environment(), terminal::say)));
    } catch (InputException e) {
      Path recording = demo.folder().resolve("../../recorded", demo.name()).normalize();
      if (!Run.isRun(recording)) {
        throw e;
      }
      terminal.say(String.valueOf(e.getMessage()));
      terminal.say("so this is a run that was recorded on another machine, and came with Optweave");
      return List.of(recording);
    }
  }

  /** What the explorer opens. Runs on a mesh come in an index. */
  static List<Path> inputs(Demo demo, boolean records, Terminal terminal) {
    if (!OceanDemo.recognises(demo)) {
      return subjects(demo, records, terminal);
    }
    return List.of(
        new OceanDemo(demo, terminal.environment())
            .index(() -> records ? subjects(demo, true, terminal) : List.of(), terminal::say));
  }

  /** The run of each variant that has a command to record, and else its program. */
  static List<Path> subjects(Demo demo, boolean records, Terminal terminal) {
    List<Path> paths = new ArrayList<>();
    for (Demo.Variant variant : demo.variants()) {
      DemoBuild build = new DemoBuild(demo, variant, terminal.environment());
      paths.add(
          records && !variant.run().isEmpty()
              ? build.made(terminal::say, program -> DemoRun.of(variant, program, terminal))
              : build.program(terminal::say));
    }
    return paths;
  }

  /** Not beside the example in the cache, which may be deleted at any time. */
  private static Path notesFile(String name, Map<String, String> environment) {
    return DemoFolders.data(environment).resolve(name + "-notes.json");
  }

  private static Demo named(String name, List<Demo> demos) {
    List<String> names = demos.stream().map(Demo::name).toList();
    if (!names.contains(name)) {
      throw new InputException(
          "there is no example '%s'; choose from %s".formatted(name, String.join(", ", names)));
    }
    return demos.get(names.indexOf(name));
  }
}
