package dev.optweave.weave.estimate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.optweave.binary.elf.Machine;
import dev.optweave.core.InputException;
import dev.optweave.core.Interest;
import dev.optweave.testkit.Fuzz;
import dev.optweave.testkit.Shell;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EstimatesTest {
  private static final String X86_END = "sub $1,%rcx; jne 1b";
  private static final String ARM_END = "subs x9, x9, #1; b.ne 1b";
  private static final String SUM = "vaddsd (%rdi,%rcx,8),%xmm0,%xmm0";

  private Shell shell;

  @BeforeEach
  void makeShell(@TempDir Path folder) {
    shell = new Shell(folder);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          skylake | vaddsd (%rdi,%rcx,8),%xmm0,%xmm0 | 1 | 1 | a loop-carried dependence chain
          skylake | vdivpd %ymm14,%ymm15,%ymm# | 2 | 8 | the divider
          skylake | vmovupd #0(%rdi),%ymm# | 10 | 0 | loads
          znver3 | vmovupd #0(%rdi),%ymm# | 10 | 0 | loads
          skylake | vmovupd %ymm#,#0(%rdi) | 6 | 0 | stores
          skylake | vfmadd231ps (%rdi),%ymm15,%ymm#; vmulps %ymm15,%ymm15,%ymm14 | 8 | 192 | the floating-point pipes
          skylake | nop | 30 | 0 | the dispatch width
          neoverse-n2 | ldr d1, [x0]; fadd d0, d0, d1 | 4 | 4 | a loop-carried dependence chain
          neoverse-v1 | fdiv v#.2d, v30.2d, v31.2d | 4 | 8 | the divider
          neoverse-v1 | ldr q#, [x0] | 12 | 0 | loads
          """)
  void agreesWithLlvmMcaRunDirectly(String cpu, String form, int copies, int flops, String limit) {
    boolean isArm = cpu.startsWith("neoverse");
    String body = repeated(form, copies);
    Estimate estimate = only(isArm ? arm(body) : x86(body), cpu);
    String loop = ".L1: " + body + ";" + (isArm ? ARM_END : X86_END).replace("1b", ".L1");
    shell.write("direct.s", loop.replace(';', '\n') + "\n");
    String total =
        shell.run(
            "%s -mtriple=%s -mcpu=%s -iterations=2000 direct.s | sed -n 's/Total Cycles://p'"
                .formatted(
                    LlvmMca.find(System.getenv()).orElseThrow(),
                    isArm ? "aarch64" : "x86_64",
                    cpu));
    assertThat(estimate.cyclesPerTrip())
        .isCloseTo(Double.parseDouble(total) / 2000, withinPercentage(3));
    assertThat(estimate.limit()).startsWith(limit);
    assertThat(estimate.flopsPerTrip()).isEqualTo(flops);
    assertThat(estimate.caveats()).isEmpty();
  }

  /** The shares follow from the makers' figures: the pipes of each CPU and their width. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          haswell | vfmadd231pd %ymm15,%ymm14,%ymm# | 1
          haswell | vfmadd231ss %xmm15,%xmm14,%xmm# | 0.125
          sandybridge | vmulpd %ymm15,%ymm14,%ymm# | 0.5
          skylake-avx512 | vfmadd231pd %ymm15,%ymm14,%ymm# | 0.5
          neoverse-v1 | fmla v#.2d, v30.2d, v31.2d | 1
          a64fx | fmla z#.d, p0/m, z30.d, z31.d | 1
          """)
  void comparesWithThePeakOfTheWidestMultiplyAdd(String cpu, String form, double share) {
    boolean isArm = form.startsWith("fmla");
    String body = repeated(form, isArm ? 28 : 14);
    assertThat(only(isArm ? arm(body) : x86(body), cpu).shareOfPeak())
        .isCloseTo(share, withinPercentage(8));
  }

  @Test
  void saysWhatMakesAnEstimateRough() {
    CodeModule module =
        x86("call *%rbx; test %eax,%eax; je 2f; lock incl (%rdi); 2: dec %rdx; jne 2b");
    Map<?, Estimate> estimates = Estimates.of(module, module.loops(), "skylake");
    assertThat(String.join(" ", List.copyOf(estimates.values()).getFirst().caveats()))
        .contains("own blocks", "branches", "1 call", "Locked");
    assertThat(List.copyOf(estimates.values()).getLast().caveats()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"llvm-mca", "llvm-mca-19"})
  void anInstructionThatTheModelLacksLosesOnlyItsOwnLoop(String program) {
    Estimates estimates =
        new Estimates(
            Optional.of(
                new LlvmMca(
                    Path.of(
                        shell
                            .run("command -v " + program + " || command -v llvm-mca-19")
                            .strip()))));
    CodeModule module = x86(SUM, repeated("vfmadd231pd %ymm15,%ymm14,%ymm#", 8), SUM);
    assertThat(estimates.estimates(module, module.loops(), "btver2").keySet())
        .containsExactly(module.loops().getFirst(), module.loops().getLast());
    assertThat(module.warnings().list()).anyMatch(text -> text.contains("btver2 lacks"));
  }

  @Test
  void aCpuWithoutTheLoopsVectorsIsRefusedAndNeverTheDefault() {
    CodeModule wide = x86("vaddpd (%rdi,%rcx,8),%zmm0,%zmm1; vmovupd %zmm1,(%rsi,%rcx,8)");
    assertThat(Estimates.outcomes(wide, wide.loops(), "haswell").getFirst().problem())
        .startsWith("haswell has no 512-bit vectors");
    assertThat(Estimates.of(wide, wide.loops(), null)).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({
    "gcc -march=haswell, haswell, COMPILED_FOR",
    "gcc -march=x86-64-v3 -mtune=znver2, znver2, COMPILED_FOR",
    "aarch64-linux-gnu-gcc -mcpu=neoverse-n1+crc, neoverse-n1, COMPILED_FOR",
    "aarch64-linux-gnu-gcc, neoverse-v1, COMMON"
  })
  void theDefaultIsTheCpuThatWasCompiledFor(String compiler, String cpu, CpuChoice.Basis basis) {
    shell.write("k.c", "void f(int n, float *x) { for (int i = 0; i < n; i++) x[i] *= 3; }\n");
    shell.run(compiler + " -O3 -g -c k.c -o out");
    CodeModule module = open();
    assertThat(Estimates.outcomes(module, module.loops(), null))
        .isNotEmpty()
        .allMatch(
            outcome ->
                new CpuChoice(cpu, basis).equals(outcome.cpu()) && outcome.estimate() != null);
  }

  @Test
  void anUnknownCpuIsAnErrorThatNamesNearOnes() {
    CodeModule module = x86(SUM);
    assertThat(Estimates.cpus(module))
        .contains("skylake", "znver3")
        .doesNotContain("i386", "a64fx");
    assertThatThrownBy(() -> Estimates.of(module, module.loops(), "zenver3"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("'zenver3'; near it are: znver3");
  }

  @Test
  void withoutLlvmMcaOneWarningNamesThePackage() {
    CodeModule module = x86(SUM, SUM);
    assertThat(new Estimates(LlvmMca.find(Map.of())).estimates(module, module.loops(), null))
        .isEmpty();
    assertThat(module.warnings().list())
        .filteredOn(text -> text.contains("install llvm"))
        .hasSize(1);
  }

  @Test
  void damagedOutputGivesSoundFiguresOrNone() {
    shell.write("in.s", Simulation.regions(0, List.of(SUM, "sub $1,%rcx")));
    String output =
        shell.run(
            LlvmMca.find(System.getenv()).orElseThrow()
                + " -mtriple=x86_64 -mcpu=skylake -json -instruction-info=false in.s");
    assertThat(Simulation.read(output, 0, 1)).containsOnlyKeys(0);
    assertThat(Simulation.read(output.replace("Iterations", "Rounds"), 0, 1)).isEmpty();
    Fuzz.rounds(300)
        .text(
            output,
            mutant -> {
              Map<Integer, Simulation> runs = Simulation.read(mutant, 0, 1);
              if (runs != null && runs.get(0) instanceof Simulation run) {
                assertThat(run.cycles()).isFinite().isPositive();
                assertThat(run.uses())
                    .allMatch(
                        use -> use.instruction() >= 0 && use.instruction() < run.instructions());
              }
            });
  }

  @Test
  void llvmMcaIsStoppedOnceNobodyWaits() {
    shell.write(
        "slow", "#!/bin/sh\ncat >/dev/null\necho $$ >$0.new\nmv $0.new $0.pid\nexec sleep 600\n");
    shell.run("chmod +x slow");
    CompletableFuture<List<String>> answer =
        CompletableFuture.supplyAsync(
            () -> {
              Interest.lastsWhile(() -> !Files.exists(shell.path("slow.pid")));
              return new LlvmMca(shell.path("slow")).cpus(Machine.X86_64);
            },
            Thread.ofPlatform()::start);
    assertThatThrownBy(answer::join).rootCause().isInstanceOf(CancellationException.class);
    assertThat(ProcessHandle.of(Long.parseLong(shell.run("cat slow.pid").strip())).stream())
        .allSatisfy(process -> assertThat(process.onExit()).succeedsWithin(Duration.ofMinutes(1)));
  }

  private static String repeated(String form, int copies) {
    return String.join(
        ";",
        IntStream.rangeClosed(1, copies).mapToObj(i -> form.replace("#", "" + (i - 1))).toList());
  }

  private static Estimate only(CodeModule module, String cpu) {
    return Objects.requireNonNull(
        Estimates.of(module, module.loops(), cpu).get(module.loops().getFirst()));
  }

  private CodeModule x86(String... bodies) {
    return assemble("as", X86_END, bodies);
  }

  private CodeModule arm(String body) {
    return assemble("aarch64-linux-gnu-as -march=armv8.2-a+sve", ARM_END, body);
  }

  private CodeModule assemble(String assembler, String end, String... bodies) {
    StringBuilder text = new StringBuilder(".type f,@function\nf: nop\n");
    for (String body : bodies) {
      text.append("1: " + body + ";" + end + "\n");
    }
    shell.write("k.s", text + "ret\n.size f,.-f\n");
    shell.run(assembler + " k.s -o out");
    return open();
  }

  private CodeModule open() {
    return Workspace.open(List.of(shell.path("out")), Workspace.Options.DEFAULT).module("out");
  }
}
