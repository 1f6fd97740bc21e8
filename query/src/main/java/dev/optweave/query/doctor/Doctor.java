package dev.optweave.query.doctor;

import dev.optweave.binary.isa.aarch64.AArch64;
import dev.optweave.core.CacheFolder;
import dev.optweave.core.Llvm;
import dev.optweave.core.LocalCompiler;
import dev.optweave.core.MappedFile;
import dev.optweave.core.Programs;
import dev.optweave.query.Listing;
import dev.optweave.query.partition.Repartition;
import dev.optweave.source.clang.Parsers;
import dev.optweave.weave.estimate.LlvmMca;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Looks over the machine. It needs no workspace. */
public final class Doctor {
  private static final long CACHE_BYTES = 1 << 20;
  private static final long ROOMY_MEBIBYTES = 900;

  /** One thing that Optweave uses. The remedy is null where it is in order. */
  public record Check(
      String name, boolean ok, @Nullable String found, String neededFor, @Nullable String remedy) {}

  public record Answer(List<Check> checks) implements Listing<Check> {
    @Override
    public List<Check> rows() {
      return checks;
    }
  }

  private Doctor() {}

  public static Answer examine(Map<String, String> environment) {
    List<Check> checks = new ArrayList<>();
    String java = Runtime.version() + " in " + System.getProperty("java.home");
    checks.add(new Check("Java", true, java, "everything", null));
    checks.add(resources());
    checks.add(cache(CacheFolder.of(environment)));
    for (LocalCompiler compiler : LocalCompiler.values()) {
      checks.add(
          check(
              compiler.language() + " compiler",
              compiler.command(environment).map(words -> String.join(" ", words)),
              compiler == LocalCompiler.C
                  ? "build and record, which compile small tools on first use, and the examples in C"
                  : "the examples in " + compiler.language(),
              compiler.remedy()));
    }
    checks.add(
        check(
            "c++filt",
            Programs.find(List.of("c++filt", "llvm-cxxfilt"), environment),
            "C++ names of more than 1,024 characters",
            "run sudo apt-get install binutils"));
    checks.add(
        check(
            "AArch64 disassembler",
            new AArch64().textProblem() == null ? Optional.of("yes") : Optional.empty(),
            "the text of AArch64 instructions",
            "run sudo apt-get install binutils-aarch64-linux-gnu"));
    checks.add(
        check(
            "llvm-mca",
            LlvmMca.find(environment),
            "estimates of cycles per iteration",
            new Llvm(environment).remedy("llvm")));
    checks.add(
        check(
            "libclang",
            Parsers.libraries(environment).stream().findFirst(),
            "code and the city, to read C and C++ source",
            new Llvm(environment).remedy(Parsers.PACKAGE)));
    checks.add(perf(environment));
    checks.add(
        check(
            "valgrind",
            Programs.find(List.of("valgrind"), environment),
            "the cache and branch misses of record --simulate",
            "run sudo apt-get install valgrind"));
    checks.add(
        check(
            "mpicc",
            Programs.find(List.of("mpicc", "mpicc.openmpi", "mpicc.mpich", "mpiicx"), environment),
            "the messages of record --trace, and the examples that use MPI",
            "load your MPI's module, or run sudo apt-get install libopenmpi-dev"));
    checks.add(
        check(
            "gpmetis",
            Programs.find(List.of("gpmetis"), environment),
            "partition --method hindsight",
            Repartition.METIS_REMEDY));
    return new Answer(checks);
  }

  private static Check check(String name, Optional<?> found, String neededFor, String remedy) {
    return found
        .map(thing -> new Check(name, true, thing.toString(), neededFor, null))
        .orElseGet(() -> new Check(name, false, null, neededFor, remedy));
  }

  private static Check perf(Map<String, String> environment) {
    String neededFor = "hardware counters in record, which otherwise samples with a timer";
    Optional<Path> perf = Programs.find(List.of("perf"), environment);
    String level = MappedFile.head(Path.of("/proc/sys/kernel/perf_event_paranoid")).strip();
    return perf.isPresent()
            && level.matches("[3-9]")
            && !"root".equals(System.getProperty("user.name"))
        ? new Check(
            "perf",
            false,
            "forbidden by kernel.perf_event_paranoid=" + level,
            neededFor,
            "run sudo sysctl kernel.perf_event_paranoid=2")
        : check("perf", perf, neededFor, "run sudo apt-get install linux-perf");
  }

  private static Check resources() {
    Runtime runtime = Runtime.getRuntime();
    long mebibytes = runtime.maxMemory() >> 20;
    boolean roomy = mebibytes >= ROOMY_MEBIBYTES;
    return new Check(
        "memory",
        roomy,
        "%d MiB of heap for %d processors".formatted(mebibytes, runtime.availableProcessors()),
        "binaries of millions of instructions",
        roomy ? null : "raise --memory or ulimit -v, or use a compute node");
  }

  private static Check cache(Path folder) {
    boolean writable = CacheFolder.hasRoom(folder, CACHE_BYTES);
    return new Check(
        "cache folder",
        writable,
        folder + (writable ? "" : " is read-only or full"),
        "a quicker second start of examples, recordings and large programs",
        writable ? null : "set $XDG_CACHE_HOME to a folder with room");
  }
}
