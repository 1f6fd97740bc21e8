package dev.optweave.capture.record;

import dev.optweave.capture.build.NativeTool;
import dev.optweave.capture.run.KeptFiles;
import dev.optweave.capture.run.RunFolder;
import dev.optweave.capture.run.Sampler;
import dev.optweave.core.CacheFolder;
import dev.optweave.core.InputException;
import dev.optweave.core.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The words that go before a program to have it recorded; see probe/launch. */
final class Launcher {
  private static final NativeTool PROGRAM =
      new NativeTool(
          "optweave-launch",
          "probe/launch",
          List.of("launch.h", "launch.c", "node.c", "ceilings.c", "perf.c"),
          List.of("-O1", "-std=gnu11", "-Wl,-z,now"));

  // Symbols are bound at once, because binding one in a signal handler takes the loader's lock.
  private static final NativeTool TIMER =
      new NativeTool(
          "liboptweave-timer.so",
          "probe/timer",
          List.of("timer.h", "timer.c", "mappings.c", "output.c"),
          List.of("-O2", "-std=gnu11", "-shared", "-fPIC", "-pthread", "-ldl", "-Wl,-z,now"));

  private final Plan plan;
  private final CommandLine command;
  private final Map<String, String> environment;
  private final Path tools;
  private final boolean isForNodes;

  /**
   * @param isForNodes whether other hosts may run it, which share the run folder and not the cache
   */
  Launcher(Path run, Plan plan, CommandLine command, boolean isForNodes) {
    this.plan = plan;
    this.command = command;
    this.environment = command.environment();
    this.tools = run.toAbsolutePath().resolve(RunFolder.TOOLS);
    this.isForNodes = isForNodes;
  }

  static Path valgrind(Map<String, String> environment) {
    return Programs.find(List.of("valgrind"), environment)
        .orElseThrow(
            () -> new InputException("--simulate takes valgrind (sudo apt-get install valgrind)"));
  }

  Path program() throws IOException, InterruptedException {
    return reachable(PROGRAM.compiled("recording", environment, tools));
  }

  /** What follows the program and its folder=, up to the command. */
  List<String> sampling() throws IOException, InterruptedException {
    List<String> words = new ArrayList<>();
    if (plan.sampler() instanceof Sampler sampler) {
      words.add("sampler=" + sampler.name().toLowerCase(Locale.ROOT));
    }
    if (plan.sampler() == null || plan.sampler() == Sampler.TIMER) {
      words.add("timer=" + reachable(TIMER.compiled("recording", environment, tools)));
    }
    plan.events().forEach(event -> words.add("event=" + event));
    if (plan.frequency() > 0) {
      words.add("frequency=" + plan.frequency());
    }
    words.add("ceilings=" + CacheFolder.of(environment).resolve("ceilings"));
    words.add("call-graph=" + plan.callGraph());
    if (plan.tracing() instanceof Tracing tracing) {
      words.add("preload=" + reachable(Tracing.PROBE.compiled("tracing", environment, tools)));
      words.add("trace=" + Tracing.FOLDER_VARIABLE);
      tracing.variables().forEach((name, value) -> words.add("set=" + name + "=" + value));
      for (Map.Entry<String, Path> part :
          MpiParts.compile(tracing.mpiCompilers(), command, tools).entrySet()) {
        words.add("set=" + part.getKey() + "=" + reachable(part.getValue()));
      }
    }
    words.add("--");
    return words;
  }

  /** The same for the simulation. */
  List<String> simulating() {
    return List.of(
        "sampler=none",
        "--",
        valgrind(environment).toString(),
        "--tool=callgrind",
        "--cache-sim=yes",
        "--branch-sim=yes",
        "--dump-instr=yes",
        "--trace-children=yes",
        "--callgrind-out-file=%q{OPTWEAVE_STEM}.%p.callgrind",
        "--log-file=%q{OPTWEAVE_STEM}.%p.log");
  }

  private Path reachable(Path tool) throws IOException {
    if (!isForNodes) {
      return tool.toAbsolutePath();
    }
    Path copy = tools.resolve(String.valueOf(tool.getFileName()));
    KeptFiles.copy(tool, copy);
    return copy;
  }
}
