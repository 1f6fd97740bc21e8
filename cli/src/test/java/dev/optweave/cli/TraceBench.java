package dev.optweave.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.capture.build.WrappedBuild;
import dev.optweave.capture.run.Run;
import dev.optweave.cli.RecordBench.Outcome;
import dev.optweave.core.Warnings;
import dev.optweave.testkit.Shell;
import dev.optweave.trace.Calls;
import dev.optweave.trace.CodeAddress;
import dev.optweave.trace.Events;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Region;
import dev.optweave.trace.Site;
import dev.optweave.trace.Trace;
import dev.optweave.trace.probe.ProbeFolder;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Traces programs in a test's folder. LLVM's symbolizer says what the addresses in a trace are. */
final class TraceBench {
  /** A call, whose path is such as "main;solve". */
  record Call(String name, String path, Calls calls, long id) {
    long argument(int index) {
      return calls.levelOf(id).argument(Calls.rowOf(id), index);
    }
  }

  static final Map<String, String> LAUNCHERS =
      Map.of(
          "openmpi",
          "mpirun.openmpi --allow-run-as-root --oversubscribe --bind-to none --mca pml ob1"
              + " --mca btl self,vader --mca osc sm --mca oob_tcp_if_include lo"
              + " --mca mpi_yield_when_idle 1",
          "mpich",
          "mpiexec.mpich -launcher fork -hosts 127.0.0.1 -iface lo -genv UCX_TLS self,sm");

  /** All test classes share it, as the probe takes seconds to compile. */
  private static final Path CACHE = Path.of("target", "probe-cache").toAbsolutePath();

  final Shell shell;
  final RecordBench bench;
  Outcome outcome;
  Trace trace;
  private final Map<CodeAddress, List<String>> symbolized = new HashMap<>();
  private int runs;

  TraceBench(Path folder) {
    bench = new RecordBench(folder, CACHE);
    shell = bench.shell;
  }

  /** Copies test programs, and the files that the user copies for annotations. */
  TraceBench with(String... names) {
    for (String name : names) {
      String folder = name.startsWith("optweave.") ? "/dev/optweave/probe/include/" : "/traced/";
      try (InputStream in = getClass().getResourceAsStream(folder + name)) {
        shell.write(name, new String(in.readAllBytes(), UTF_8));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return this;
  }

  WrappedBuild.Result instrument(String script) {
    ProcessBuilder builder =
        new ProcessBuilder("sh", "-ec", script)
            .directory(shell.folder().toFile())
            .redirectErrorStream(true)
            .redirectOutput(shell.path("log").toFile());
    builder.environment().putAll(bench.environment);
    WrappedBuild.Result result = WrappedBuild.run(builder, false, true);
    assertThat(shell.run("cat log")).isEmpty();
    return result;
  }

  /** Records into a new folder, and reads it. The command's words are split at blanks. */
  void record(String options, String command) {
    recordWords(options, command.split(" "));
  }

  void recordScript(String options, String script) {
    recordWords(options, "sh", "-c", script);
  }

  Path traceFolder() {
    return shell.path("run" + runs + "/repeat-1/trace");
  }

  void read() {
    Run run = Run.open(shell.path("run" + runs), new Warnings());
    trace = Trace.read(new ProbeFolder(traceFolder()).reader(run::originNanos));
    symbolized.clear();
  }

  LaneTrace rank(int rank) {
    return trace.lanes().stream().filter(it -> it.lane().rank() == rank).findFirst().orElseThrow();
  }

  /** In the order of their starts. */
  List<Call> calls(LaneTrace lane) {
    List<Call> all = new ArrayList<>();
    Map<Long, String> paths = new HashMap<>();
    Calls calls = lane.calls();
    for (int depth = 0; depth < calls.depth(); depth++) {
      for (long row = 0; row < calls.level(depth).size(); row++) {
        long id = Calls.id(depth, row);
        String name = name(calls.region(id));
        paths.put(id, depth == 0 ? name : paths.get(calls.caller(id)) + ";" + name);
        all.add(new Call(name, paths.get(id), calls, id));
      }
    }
    all.sort(Comparator.comparingLong(call -> calls.start(call.id)));
    return all;
  }

  List<Call> calls() {
    return trace.lanes().stream().flatMap(lane -> calls(lane).stream()).toList();
  }

  long listed(String name) {
    return calls().stream().filter(call -> call.name.equals(name)).count();
  }

  long unlisted(String name) {
    return trace.lanes().stream()
        .flatMap(lane -> lane.unlistedCalls().stream())
        .filter(calls -> name(calls.region()).equals(name))
        .mapToLong(calls -> calls.calls())
        .sum();
  }

  String name(int region) {
    Region known = trace.regions().get(region);
    if (known.code() == null) {
      return known.name();
    }
    List<String> lines = symbolize(known.code());
    return lines.get(lines.size() - 2).replaceFirst("\\(.*", "");
  }

  /** The text of the line that made a call, outside the system's headers. */
  String callingLine(Calls calls, long call) {
    List<String> lines = symbolize(callOf(trace.sites().get(calls.site(call))));
    for (String line : lines) {
      if (line.startsWith(shell.folder().toString())) {
        String[] place = line.split(":", -1);
        try {
          return Files.readAllLines(Path.of(place[0])).get(Integer.parseInt(place[1]) - 1).strip();
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    }
    return lines.toString();
  }

  static List<String> rows(Events events, LongFunction<String> text) {
    return LongStream.range(0, events.size()).mapToObj(text).toList();
  }

  private void recordWords(String options, String... command) {
    outcome = bench.record("run" + ++runs, ("--trace " + options).strip(), command);
    read();
  }

  /** One run of the symbolizer does all of the trace's addresses. */
  private List<String> symbolize(CodeAddress wanted) {
    if (symbolized.isEmpty()) {
      List<CodeAddress> all =
          Stream.concat(
                  trace.regions().stream().map(Region::code).filter(Objects::nonNull),
                  trace.sites().stream().map(TraceBench::callOf))
              .filter(code -> code.file().path().startsWith(shell.folder().toString()))
              .toList();
      shell.write(
          "addresses",
          all.stream().map(it -> it.file().path() + " " + it.address() + "\n").collect(joining()));
      String[] answers = shell.run("llvm-symbolizer-19 <addresses").split("\n\n", -1);
      for (int i = 0; i < all.size(); i++) {
        symbolized.put(all.get(i), answers[i].lines().toList());
      }
    }
    return symbolized.getOrDefault(wanted, List.of(wanted.file().name(), "elsewhere"));
  }

  private static CodeAddress callOf(Site site) {
    return new CodeAddress(site.returnAddress().file(), site.returnAddress().address() - 1);
  }
}
