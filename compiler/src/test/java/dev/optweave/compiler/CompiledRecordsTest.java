package dev.optweave.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.optweave.compiler.remarks.Cause;
import dev.optweave.compiler.remarks.Detail;
import dev.optweave.compiler.remarks.Outcome;
import dev.optweave.compiler.remarks.RecordFile;
import dev.optweave.compiler.remarks.Remark;
import dev.optweave.compiler.remarks.Topic;
import dev.optweave.core.InputException;
import dev.optweave.testkit.Fuzz;
import dev.optweave.testkit.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompiledRecordsTest {
  /** A function a line. Each comment names what the loop was written to be refused for. */
  private static final String KERNELS =
      """
      #include <math.h>
      double opaque(double);
      void add(float *a, float *b, int n) { for (int i = 0; i < n; i++) a[i] += b[i]; }
      void calls(double *a, int n) { for (int i = 0; i < n; i++) a[i] = opaque(a[i]); } // CALL
      void sines(double *restrict a, double *restrict b, int n) { for (int i = 0; i < n; i++) a[i] = sin(b[i]); } // CALL
      float product(float *a, int n) { float p = 1; for (int i = 0; i < n; i++) p *= a[i]; return p; } // REDUCTION_ORDER
      void filter(double *restrict a, int n) { double x = 0; for (int i = 0; i < n; i++) a[i] = x = x / 3 + a[i]; } // DEPENDENCE
      void bound(int *a, int *n) { for (int i = 0; i < *n; i++) a[i]++; } // TRIP_COUNT
      double sum(double *a, int n) { double s = 0; for (int i = 0; i < n; i++) s += a[i]; return s; }
      void three(int *a, int *b) { for (int i = 0; i < 3; i++) a[i] /= b[i]; }
      double most(double *a, int n) { double m = 0; for (int i = 0; i < n; i++) m = a[i] > m ? a[i] : m; return m; }
      void prefix(double *a, int n) { for (int i = 1; i < n; i++) a[i] += a[i - 1] * a[i + 1]; } // DEPENDENCE
      """;

  private static final String GCC = "k.c.opt-record.json.gz";
  private static final String CLANG = "k.opt.yaml";

  @TempDir static Path folder;
  private static Shell shell;
  private static String gccSaid;
  private static String clangSaid;

  @BeforeAll
  static void compile() {
    shell = new Shell(folder);
    shell.write("k.c", KERNELS);
    gccSaid =
        shell.run(
            "gcc -O3 -fsave-optimization-record -c k.c; gcc -O3 -fopt-info-vec-missed-optimized -c k.c 2>&1");
    clangSaid =
        shell.run(
            "clang-19 -O3 -fsave-optimization-record -Rpass=loop-vectorize -Rpass-analysis=loop-vectorize -fno-caret-diagnostics -c k.c 2>&1");
    shell.run("gzip -dc " + GCC + " > gcc.json; gzip -c " + CLANG + " > clang.gz");
    shell.run(
        "gcc -O2 -g -fprefetch-loop-arrays -fdump-tree-aprefetch-details-lineno=prefetch -S k.c;"
            + " aarch64-linux-gnu-gcc -O2 -g -fmodulo-sched -fdump-rtl-sms=sms -S k.c");
  }

  @Test
  void whatTheCompilersPrintIsInTheirRecords() {
    Pattern printed =
        Pattern.compile(
            "k\\.c:(\\d+):\\d+: \\w+: +(.*(?:not vectorized: |loop vectorized|vectorized loop).{5})");
    Map.of(GCC, gccSaid, CLANG, clangSaid)
        .forEach(
            (file, said) -> {
              List<Remark> remarks = read(file);
              assertThat(printed.matcher(said).results())
                  .hasSizeGreaterThan(5)
                  .allSatisfy(
                      line ->
                          assertThat(remarks)
                              .anyMatch(
                                  it ->
                                      it.line() == Integer.parseInt(line.group(1))
                                          && it.text().startsWith(line.group(2))));
            });
  }

  @ParameterizedTest
  @ValueSource(strings = {GCC, CLANG})
  void aRefusalHasTheCauseThatItsLoopWasWrittenFor(String file) {
    List<String> lines = KERNELS.lines().toList();
    for (int line = 1; line <= lines.size(); line++) {
      String[] parts = lines.get(line - 1).split("// ", -1);
      if (parts.length > 1) {
        assertThat(at(file, line, Topic.VECTORIZATION))
            .as(parts[0])
            .isNotEmpty()
            .allMatch(
                it -> it.outcome() == Outcome.REFUSED && it.cause() == Cause.valueOf(parts[1]));
      }
    }
  }

  @Test
  void gccsFirstAttemptComesBeforeItsMisleadingLastOne() {
    assertThat(at(GCC, 5, Topic.VECTORIZATION))
        .extracting(Remark::text)
        .startsWith("function is not vectorizable.")
        .anyMatch(text -> text.contains("no vectype"))
        .doesNotContain("couldn't vectorize loop");
    assertThat(at(GCC, 11, Topic.VECTORIZATION).getFirst().cause())
        .isEqualTo(Cause.REDUCTION_ORDER);
  }

  @Test
  void theCheapCostModelsRefusalsHaveACause() {
    shell.run("gcc -O2 -fsave-optimization-record -c k.c -o cheap.o");
    assertThat(at("cheap.c.opt-record.json.gz", 3, Topic.VECTORIZATION))
        .extracting(Remark::cause)
        .containsOnly(Cause.ALIASING);
    assertThat(at("cheap.c.opt-record.json.gz", 9, Topic.VECTORIZATION))
        .extracting(Remark::cause)
        .containsOnly(Cause.COST_MODEL);
  }

  @Test
  void anEpilogueIsNotTheLoop() {
    List<Remark> add = at(GCC, 3, Topic.VECTORIZATION);
    assertThat(add)
        .noneMatch(it -> it.outcome() == Outcome.REFUSED)
        .anyMatch(it -> it.has(Detail.ALIAS_VERSIONED));
    assertThat(add)
        .filteredOn(it -> it.outcome() == Outcome.DONE)
        .extracting(Remark::details)
        .containsExactly(
            Map.of(Detail.VECTOR_BITS, 128L, Detail.LANES, 4L),
            Map.of(Detail.VECTOR_BITS, 64L, Detail.REMAINDER, 1L));
    assertThat(at(GCC, 9, Topic.VECTORIZATION))
        .isNotEmpty()
        .allMatch(it -> it.has(Detail.IN_ORDER_REDUCTION));
  }

  @ParameterizedTest
  @ValueSource(strings = {GCC, CLANG})
  void unrollingCountsCopies(String file) {
    assertThat(at(file, 10, Topic.UNROLLING))
        .extracting(Remark::details)
        .containsExactly(Map.of(Detail.UNROLL, 3L, Detail.FULLY_UNROLLED, 1L));
  }

  @Test
  void contentDecidesTheFormat() {
    assertThat(read("gcc.json")).isEqualTo(read(GCC));
    assertThat(read("clang.gz")).isEqualTo(read(CLANG));
    assertThat(RecordFiles.read(shell.path(GCC)).dropped()).isGreaterThan(10L * read(GCC).size());
    assertThatThrownBy(() -> read("k.c"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("k.c: not optimization records");
  }

  @Test
  void aWrappedPathWithQuotesIsReadWhole() {
    String path = "a folder with a long name, so that the map wraps/it's Line: 5 \u00e9/w.c";
    shell.write(path, KERNELS);
    shell.run("clang-19 -O3 -fsave-optimization-record -c a\\ folder*/*/w.c");
    assertThat(read("w.opt.yaml"))
        .filteredOn(it -> it.line() > 0)
        .isNotEmpty()
        .allMatch(it -> path.equals(it.file()));
  }

  @Test
  void dumpsTellOfPrefetchingAndPipelining() {
    shell.run(
        """
        gcc -O2 -g -march=k8 -fprefetch-loop-arrays -fdump-tree-aprefetch-details-lineno=prefetch -c k.c
        aarch64-linux-gnu-gcc -O2 -fmodulo-sched -fmodulo-sched-allow-regmoves -fdump-rtl-sms=sms -c k.c""");
    assertThat(count("prefetch", Outcome.DONE))
        .isPositive()
        .isEqualTo(grep("Issued.* prefetch", "prefetch"));
    assertThat(count("prefetch", Outcome.REFUSED))
        .isPositive()
        .isEqualTo(grep("Not prefetching -- .* ratio", "prefetch"));
    assertThat(read("prefetch"))
        .allMatch(
            it -> KERNELS.lines().toList().get(it.line() - 1).contains(" " + it.symbol() + "("));
    assertThat(count("sms", Outcome.DONE)).isPositive().isEqualTo(grep("SMS succeeded", "sms"));
    assertThat(at("sms", 4, Topic.PIPELINING))
        .extracting(Remark::outcome)
        .containsOnly(Outcome.REFUSED)
        .isNotEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {GCC, "gcc.json", CLANG, "clang.gz"})
  void aCutOffFileKeepsItsFirstRemarks(String file) throws IOException {
    byte[] whole = Files.readAllBytes(shell.path(file));
    Files.write(shell.path("cut"), Arrays.copyOf(whole, whole.length * 2 / 3));
    RecordFile cut = RecordFiles.read(shell.path("cut"));
    assertThat(cut.damage()).isEqualTo("cut off");
    assertThat(cut.remarks())
        .hasSizeBetween(1, read(file).size())
        .startsWith(read(file).getFirst());
  }

  @ParameterizedTest
  @ValueSource(strings = {GCC, "gcc.json", CLANG, "prefetch", "sms"})
  void mutationsAreReadOrRefused(String file) {
    Set<String> damages = new HashSet<>();
    int refused =
        Fuzz.rounds(40).file(shell.path(file), it -> damages.add(RecordFiles.read(it).damage()));
    assertThat(refused + damages.size()).isGreaterThan(1);
  }

  @Test
  void deepNestingIsDamage() {
    shell.write("deep", "[{\"format\": \"1\"}, [], [" + "{\"children\": [".repeat(100_000));
    assertThat(RecordFiles.read(shell.path("deep")).damage()).startsWith("damaged");
  }

  private static int count(String file, Outcome outcome) {
    return read(file).stream()
        .filter(it -> it.outcome() == outcome)
        .mapToInt(Remark::repeats)
        .sum();
  }

  private static int grep(String words, String file) {
    return Integer.parseInt(shell.run("grep -c '" + words + "' " + file).strip());
  }

  private static List<Remark> at(String file, int line, Topic topic) {
    return read(file).stream().filter(it -> it.line() == line && it.topic() == topic).toList();
  }

  private static List<Remark> read(String file) {
    RecordFile records = RecordFiles.read(shell.path(file));
    assertThat(records.damage()).isNull();
    return records.remarks();
  }
}
