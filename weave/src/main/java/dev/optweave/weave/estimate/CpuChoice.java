package dev.optweave.weave.estimate;

import dev.optweave.binary.dwarf.CompilationUnit;
import dev.optweave.binary.elf.Machine;
import dev.optweave.core.InputException;
import dev.optweave.core.Spelling;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The CPU that a loop is estimated for, and why that one. */
public record CpuChoice(String name, Basis basis) {
  public enum Basis {
    CHOSEN,
    /** The compiler's options, as the debug information records them, name it. */
    COMPILED_FOR,
    HOST,
    COMMON
  }

  private static final Pattern UNSPECIFIC = Pattern.compile("generic|x86-64.*");
  private static final int MOST_SUGGESTED = 6;

  static CpuChoice named(LlvmMca mca, Machine machine, String typed) {
    String name =
        typed.equals("native") && host(mca, machine) instanceof String host
            ? host
            : typed.toLowerCase(Locale.ROOT);
    List<String> known = mca.cpus(machine);
    if (!known.contains(name)) {
      List<String> near =
          Stream.concat(
                  Spelling.near(name, known).stream(),
                  known.stream().filter(cpu -> cpu.contains(name)))
              .distinct()
              .limit(MOST_SUGGESTED)
              .toList();
      throw new InputException(
          "%s knows no %s CPU '%s'; %s: %s"
              .formatted(
                  mca,
                  machine == Machine.X86_64 ? "x86-64" : "AArch64",
                  typed,
                  near.isEmpty() ? "it knows" : "near it are",
                  String.join(", ", near.isEmpty() ? known : near)));
    }
    return new CpuChoice(name, Basis.CHOSEN);
  }

  /** Passes over a CPU that lacks the vectors that the code uses. */
  static CpuChoice byDefault(
      LlvmMca mca, Machine machine, @Nullable CompilationUnit unit, int vectorBits) {
    String producer = unit == null ? "" : unit.producer();
    Stream<CpuChoice> recorded =
        Stream.of("cpu", "arch", "tune")
            .flatMap(option -> lastValue(producer, option))
            .map(value -> new CpuChoice(value, Basis.COMPILED_FOR));
    Stream<CpuChoice> host =
        host(mca, machine) instanceof String name
            ? Stream.of(new CpuChoice(name, Basis.HOST))
            : Stream.empty();
    return Stream.concat(recorded, host)
        .filter(choice -> !UNSPECIFIC.matcher(choice.name).matches())
        .filter(choice -> mca.cpus(machine).contains(choice.name))
        .filter(choice -> mca.cpu(machine, choice.name).isModelled())
        .filter(choice -> mca.cpu(machine, choice.name).hasVectorsOf(vectorBits))
        .findFirst()
        .orElseGet(
            () ->
                new CpuChoice(
                    machine == Machine.X86_64 ? "skylake-avx512" : "neoverse-v1", Basis.COMMON));
  }

  private static Stream<String> lastValue(String producer, String option) {
    return Pattern.compile(" -m" + option + "=([\\w.-]+)")
        .matcher(producer)
        .results()
        .map(match -> match.group(1))
        .reduce((_, later) -> later)
        .stream();
  }

  private static @Nullable String host(LlvmMca mca, Machine machine) {
    String architecture = machine == Machine.X86_64 ? "amd64" : "aarch64";
    return architecture.equals(System.getProperty("os.arch")) ? mca.hostCpu() : null;
  }
}
