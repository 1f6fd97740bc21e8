package dev.optweave.weave.estimate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.optweave.binary.elf.Machine;
import dev.optweave.core.InputException;
import dev.optweave.core.Interest;
import dev.optweave.core.Lazy;
import dev.optweave.core.Llvm;
import dev.optweave.core.Parallel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The system's llvm-mca, of version 13 or later. Any thread may use it. */
public final class LlvmMca {
  /** Every branch in a simulated list goes here. */
  static final String LABEL = ".Ltarget";

  private static final Pattern VERSION = Pattern.compile("LLVM version (\\d{1,3})");
  private static final Pattern HOST = Pattern.compile("Host CPU: ([\\w.-]+)");
  private static final Pattern LISTED_CPU = Pattern.compile("(\\S+) +- Select the \\1 processor");

  /** Aliases for function multiversioning, and processors that have no 64-bit mode. */
  private static final Pattern UNFIT_CPU =
      Pattern.compile(
          ".*_.*|i\\d86|pentium.*|k6.*|winchip.*|c3.*|athlon(-(4|mp|tbird|xp))?|geode|lakemont"
              + "|yonah|prescott");

  private static final int FIRST_THAT_SKIPS = 19;
  private static final int ITERATIONS = 100;
  private static final int INSTRUCTIONS_PER_PROCESS = 4000;
  private static final Duration CHECK_EVERY = Duration.ofMillis(10);

  private final Path program;
  private final Lazy<String> about;
  private final Map<Machine, List<String>> cpus = new ConcurrentHashMap<>();
  private final Map<String, Lazy<Cpu>> models = new ConcurrentHashMap<>();

  LlvmMca(Path program) {
    this.program = program;
    about = new Lazy<>(() -> run(List.of(program.toString(), "--version"), "", true));
  }

  public static Optional<LlvmMca> find(Map<String, String> environment) {
    return new Llvm(environment).programs("llvm-mca").stream().findFirst().map(LlvmMca::new);
  }

  @Override
  public String toString() {
    return program.toString();
  }

  List<String> cpus(Machine machine) {
    return cpus.computeIfAbsent(
        machine,
        _ ->
            LISTED_CPU
                .matcher(run(command(program, machine, "help"), "", true))
                .results()
                .map(match -> match.group(1))
                .filter(name -> !UNFIT_CPU.matcher(name).matches())
                .toList());
  }

  @Nullable String hostCpu() {
    Matcher match = HOST.matcher(about.get());
    return match.find() ? match.group(1) : null;
  }

  Cpu cpu(Machine machine, String name) {
    return models
        .computeIfAbsent(machine + name, _ -> new Lazy<>(() -> new Cpu(this, machine, name)))
        .get();
  }

  /** The assembly that the llc of the same package makes of LLVM IR; empty without one. */
  String compile(Machine machine, String cpu, String ir) {
    Path llc = program.resolveSibling(program.toFile().getName().replace("llvm-mca", "llc"));
    return Files.isExecutable(llc) ? run(command(llc, machine, cpu), ir, false) : "";
  }

  /**
   * Simulates lists of instructions. The result is keyed by their index, and lacks refused ones.
   */
  Map<Integer, Simulation> simulate(Machine machine, String cpu, List<List<String>> lists) {
    List<String> command = command(program, machine, cpu);
    command.addAll(List.of("-json", "-iterations=" + ITERATIONS, "-instruction-info=false"));
    Matcher version = VERSION.matcher(about.get());
    if (version.find() && Integer.parseInt(version.group(1)) >= FIRST_THAT_SKIPS) {
      command.add("-skip-unsupported-instructions=any");
    }
    List<Integer> starts = new ArrayList<>(List.of(0));
    for (int i = 0, size = 0; i < lists.size(); i++) {
      size += lists.get(i).size();
      if (size >= INSTRUCTIONS_PER_PROCESS || i == lists.size() - 1) {
        starts.add(i + 1);
        size = 0;
      }
    }
    Map<Integer, Simulation> results = new ConcurrentHashMap<>();
    Parallel.forEach(
        starts.size() - 1,
        i -> simulate(command, lists, starts.get(i), starts.get(i + 1), results));
    return results;
  }

  /** Some instructions end the whole process, so a batch that fails is tried again in halves. */
  private static void simulate(
      List<String> command,
      List<List<String>> lists,
      int first,
      int end,
      Map<Integer, Simulation> results) {
    StringBuilder text = new StringBuilder(LABEL + ":\n");
    for (int i = first; i < end; i++) {
      text.append(Simulation.regions(i, lists.get(i)));
    }
    Map<Integer, Simulation> answer =
        Simulation.read(run(command, text.toString(), false), first, end);
    if (answer != null) {
      results.putAll(answer);
    } else if (end - first > 1) {
      int middle = (first + end) >>> 1;
      simulate(command, lists, first, middle, results);
      simulate(command, lists, middle, end, results);
    }
  }

  private static List<String> command(Path program, Machine machine, String cpu) {
    String triple =
        switch (machine) {
          case X86_64 -> "x86_64-linux-gnu";
          case AARCH64 -> "aarch64-linux-gnu";
        };
    return new ArrayList<>(List.of(program.toString(), "-mtriple=" + triple, "-mcpu=" + cpu));
  }

  /** These programs read all their input before they write, so one thread can do both. */
  private static String run(List<String> command, String input, boolean withErrors) {
    try {
      Process process =
          new ProcessBuilder(command)
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .redirectErrorStream(withErrors)
              .start();
      try (var in = process.getOutputStream()) {
        in.write(input.getBytes(ISO_8859_1));
      } catch (IOException _) {
        return ""; // It refused its options and ended without reading.
      }
      try (var out = process.getInputStream()) {
        while (out.available() == 0 && !process.waitFor(CHECK_EVERY)) {
          Interest.check();
        }
        return new String(out.readAllBytes(), ISO_8859_1);
      } finally {
        process.destroy();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while waiting for " + command.getFirst(), e);
    } catch (IOException e) {
      throw new InputException(
          "%s: cannot be run: %s".formatted(command.getFirst(), e.getMessage()), e);
    }
  }
}
