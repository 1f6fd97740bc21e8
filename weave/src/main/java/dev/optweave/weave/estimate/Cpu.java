package dev.optweave.weave.estimate;

import dev.optweave.binary.elf.Machine;
import dev.optweave.binary.isa.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a few probe kernels show of LLVM's model of one CPU. */
final class Cpu {
  private static final int NARROWEST_VECTOR_BITS = 128;
  private static final int ACCUMULATORS = 12;

  /** A CPU that runs out of order overlaps the repeats of a chain, in about one cycle each. */
  private static final double IN_ORDER_CYCLES = 3.5;

  /**
   * LLVM's x86 assembler takes any instruction for any CPU, and some models time instructions that
   * their CPU lacks. So its code generator is asked for the widest multiply-add that is there.
   */
  private static final String MULTIPLY_ADD =
      """
      declare <8 x double> @llvm.fmuladd.v8f64(<8 x double>, <8 x double>, <8 x double>)
      define <8 x double> @f(<8 x double> %a, <8 x double> %b, <8 x double> %c) #0 {
        %r = call <8 x double> @llvm.fmuladd.v8f64(<8 x double> %a, <8 x double> %b, <8 x double> %c)
        ret <8 x double> %r
      }
      attributes #0 = { "prefer-vector-width"="512" "min-legal-vector-width"="512" }
      """;

  /** Instructions that do {@code flops} operations on each lane of a vector of these bits. */
  private record Kernel(int elementBits, int bits, int flops, List<String> text) {}

  final String name;
  private final Set<String> memoryUnits = new HashSet<>();
  private final Map<Integer, Double> peakByElementBits = new HashMap<>();
  private final boolean isModelled;
  private final boolean isInOrder;
  private int widestBits = Integer.MAX_VALUE;
  private boolean hasScalableVectors;

  Cpu(LlvmMca mca, Machine machine, String name) {
    this.name = name;
    boolean isX86 = machine == Machine.X86_64;
    List<List<String>> probes = new ArrayList<>(isX86 ? x86Probes() : aarch64Probes());
    int firstKernel = probes.size();
    List<Kernel> kernels =
        isX86 ? x86Kernels(mca.compile(machine, name, MULTIPLY_ADD)) : aarch64Kernels();
    kernels.forEach(kernel -> probes.add(kernel.text));
    Map<Integer, Simulation> results = mca.simulate(machine, name, probes);
    isModelled = !results.isEmpty();
    if (results.get(0) instanceof Simulation memory && results.get(1) instanceof Simulation sums) {
      memory.uses().forEach(use -> memoryUnits.add(use.unit()));
      sums.uses().forEach(use -> memoryUnits.remove(use.unit()));
    }
    isInOrder = results.get(2) instanceof Simulation chain && chain.cycles() > IN_ORDER_CYCLES;
    for (int i = 0; i < kernels.size(); i++) {
      Kernel kernel = kernels.get(i);
      if (results.get(firstKernel + i) instanceof Simulation run) {
        hasScalableVectors |= kernel.bits == Operation.SCALABLE;
        int lanes = bits(kernel.bits) / kernel.elementBits;
        double peak = lanes * kernel.flops * run.instructions() / run.throughput();
        peakByElementBits.merge(kernel.elementBits, peak, Math::max);
      }
    }
  }

  /** LLVM's models time an SVE instruction without saying how long the vectors are. */
  private int scalableBits() {
    return switch (name) {
      case "a64fx" -> 512;
      case "neoverse-v1", "neoverse-512tvb" -> 256;
      default -> NARROWEST_VECTOR_BITS;
    };
  }

  /** An operation's width on this CPU. */
  int bits(int operationBits) {
    return operationBits == Operation.SCALABLE ? scalableBits() : operationBits;
  }

  boolean isModelled() {
    return isModelled;
  }

  /** Of an x86 CPU; 0 if unknown. */
  int widestBits() {
    return widestBits == Integer.MAX_VALUE ? 0 : widestBits;
  }

  boolean isInOrder() {
    return isInOrder;
  }

  boolean hasVectorsOf(int bits) {
    return bits == Operation.SCALABLE ? hasScalableVectors : bits <= widestBits;
  }

  /** Whether a unit of the model does loads or stores and no arithmetic. */
  boolean isMemoryUnit(String unit) {
    return memoryUnits.contains(unit);
  }

  /** Floating-point operations per cycle, or null if unknown for elements of this size. */
  @Nullable Double peak(int elementBits) {
    return peakByElementBits.get(elementBits);
  }

  /** Loads and stores; arithmetic; a chain that doesn't reach into the next repeat. */
  private static List<List<String>> x86Probes() {
    return List.of(
        List.of("mov (%rdi),%rax", "mov %rbx,(%rsi)", "movups (%rdi),%xmm0", "movups %xmm1,(%rsi)"),
        List.of("add %rbx,%rax", "addpd %xmm1,%xmm0", "mulpd %xmm1,%xmm2", "paddd %xmm1,%xmm3"),
        List.of("movups (%rdi),%xmm0", "addps %xmm0,%xmm0"));
  }

  private static List<List<String>> aarch64Probes() {
    return List.of(
        List.of("ldr x0, [x1]", "str x2, [x3]", "ldr q0, [x1]", "str q1, [x3]"),
        List.of("add x0, x1, x2", "fadd v0.2d, v1.2d, v2.2d", "fmul v3.2d, v1.2d, v2.2d"),
        List.of("ldr d0, [x1]", "fadd d1, d0, d0", "fadd d2, d1, d1"));
  }

  private List<Kernel> x86Kernels(String compiled) {
    if (compiled.isEmpty()) {
      return List.of();
    }
    widestBits = compiled.contains("%zmm") ? 512 : compiled.contains("%ymm") ? 256 : 128;
    String register = widestBits == 512 ? "%zmm" : widestBits == 256 ? "%ymm" : "%xmm";
    String form =
        compiled.contains("vfmaddpd")
            ? "vfmaddpT R15,R14,R13,R#"
            : compiled.contains("vfmadd")
                ? "vfmadd231pT R15,R14,R#"
                : widestBits > 128
                    ? "vmulpT R15,R14,R#;vaddpT R15,R14,R#"
                    : "mulpT R15,R#;addpT R15,R#";
    int flops = form.contains(";") ? 1 : 2;
    return List.of(
        new Kernel(32, widestBits, flops, repeated(form.replace("T", "s").replace("R", register))),
        new Kernel(64, widestBits, flops, repeated(form.replace("T", "d").replace("R", register))));
  }

  /** LLVM's AArch64 assembler refuses what the CPU lacks. */
  private static List<Kernel> aarch64Kernels() {
    return List.of(
        new Kernel(32, 128, 2, repeated("fmla v#.4s, v30.4s, v31.4s")),
        new Kernel(64, 128, 2, repeated("fmla v#.2d, v30.2d, v31.2d")),
        new Kernel(32, Operation.SCALABLE, 2, repeated("fmla z#.s, p0/m, z30.s, z31.s")),
        new Kernel(64, Operation.SCALABLE, 2, repeated("fmla z#.d, p0/m, z30.d, z31.d")));
  }

  /** Instructions that ";" separates, once for each accumulator, whose number "#" stands for. */
  private static List<String> repeated(String form) {
    return IntStream.range(0, ACCUMULATORS)
        .boxed()
        .flatMap(i -> List.of(form.replace("#", i.toString()).split(";", -1)).stream())
        .toList();
  }
}
