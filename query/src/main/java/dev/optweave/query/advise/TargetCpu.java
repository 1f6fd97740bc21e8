package dev.optweave.query.advise;

import dev.optweave.binary.elf.Machine;
import dev.optweave.capture.run.Processor;
import dev.optweave.capture.run.Run;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.estimate.Estimates;
import dev.optweave.weave.subject.Subject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The CPU that advice is for.
 *
 * @param model llvm-mca's name for it, if that is known
 * @param vectorBits of its widest vectors; 0 if unknown
 * @param flag lets a compiler use those; null if there is none to give
 * @param origin why it is this one, as in "the CPU of the run"
 */
public record TargetCpu(
    String name,
    @Nullable String model,
    int vectorBits,
    @Nullable String flag,
    Evidence.Basis basis,
    String origin) {

  private static final Set<String> LEVEL_3 = Set.of("avx2", "fma", "bmi2", "movbe");
  private static final Set<String> LEVEL_4 = Set.of("avx512f", "avx512bw", "avx512dq", "avx512vl");

  /** The one that the user names, else that of the run, else this machine's. */
  static TargetCpu of(Subject subject, @Nullable String chosen) {
    CodeModule code =
        subject.modules().isEmpty() ? null : subject.modules().getFirst().module().get();
    boolean isX86 = code == null || code.binary().elf().machine() == Machine.X86_64;
    if (chosen != null && code != null) {
      String model = Estimates.cpu(code, chosen);
      int bits = isX86 ? Estimates.vectorBits(code, model) : 0;
      String flag = (isX86 ? "-march=" : "-mcpu=") + model;
      return new TargetCpu(model, model, bits, flag, Evidence.Basis.ESTIMATED, "as you chose");
    } else if (subject.run() instanceof Run run && run.processor() instanceof Processor it) {
      return isX86
          ? of(
              it.model(),
              it.vendor(),
              Set.copyOf(it.flags()),
              Evidence.Basis.RECORDED,
              "that of the run")
          : unknown(
              it.model().isEmpty() ? "AArch64" : it.model(),
              "that of the run; --cpu names its model");
    } else if (subject.profile() != null) {
      String recorded = subject.profile().recording().cpu();
      TargetCpu here = ofThisMachine(isX86, "as on this machine, and in the profile");
      return here.name.equals(recorded)
          ? here
          : unknown(recorded, "the profile doesn't say what vectors it has; name it with --cpu");
    }
    return ofThisMachine(isX86, "this machine's, as no run says where the program runs");
  }

  public String description() {
    return name
        + (vectorBits > 0 ? " with " + vectorBits + "-bit vectors" : "")
        + " ("
        + origin
        + ")";
  }

  /** The model to estimate a module's loops with; null for their default. */
  public @Nullable String modelFor(CodeModule code) {
    return model != null && Estimates.cpus(code).contains(model) ? model : null;
  }

  private static TargetCpu unknown(@Nullable String name, String why) {
    return new TargetCpu(
        Objects.requireNonNullElse(name, "unknown"), null, 0, null, Evidence.Basis.RECORDED, why);
  }

  private static TargetCpu ofThisMachine(boolean isX86, String origin) {
    Map<String, String> facts = new HashMap<>();
    try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
      lines
          .takeWhile(line -> !line.isEmpty())
          .map(line -> line.split("\\s*:\\s*", 2))
          .filter(parts -> parts.length == 2)
          .forEach(parts -> facts.put(parts[0], parts[1]));
    } catch (IOException | UncheckedIOException _) {
      facts.clear();
    }
    return isX86 && facts.containsKey("flags")
        ? of(
            facts.getOrDefault("model name", "unknown"),
            facts.getOrDefault("vendor_id", ""),
            Set.copyOf(List.of(facts.get("flags").split(" ", -1))),
            Evidence.Basis.INFERRED,
            origin)
        : unknown(null, "name it with --cpu");
  }

  /** An x86 CPU, by the features that Linux lists. Its level is a flag that all compilers know. */
  static TargetCpu of(
      String name, String vendor, Set<String> features, Evidence.Basis basis, String origin) {
    int bits = features.containsAll(LEVEL_4) ? 512 : features.contains("avx") ? 256 : 128;
    String flag =
        bits == 512
            ? "-march=x86-64-v4"
            : features.containsAll(LEVEL_3) ? "-march=x86-64-v3" : bits == 256 ? "-mavx" : null;
    List<String> models =
        vendor.equals("AuthenticAMD")
            ? List.of("avx512f znver4", "vaes znver3", "clwb znver2", "clzero znver1")
            : List.of(
                "amx_tile sapphirerapids",
                "avx512_vbmi2 icelake-server",
                "avx512vl skylake-avx512",
                "avx_vnni alderlake",
                "clflushopt skylake",
                "avx2 haswell",
                "avx sandybridge");
    String model =
        models.stream()
            .map(pair -> pair.split(" ", 2))
            .filter(pair -> features.contains(pair[0]))
            .map(pair -> pair[1])
            .findFirst()
            .orElse(null);
    return new TargetCpu(name, model, bits, flag, basis, origin);
  }
}
