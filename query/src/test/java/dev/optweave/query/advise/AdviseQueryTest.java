package dev.optweave.query.advise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.testkit.Shell;
import dev.optweave.weave.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AdviseQueryTest {
  private static final String KERNELS =
      """
      #include <math.h>
      double rows[200][200];
      void roots(int n, double *restrict y, const double *restrict x) {
        for (int i = 0; i < n; i++) y[i] = sqrt(x[i]);
      }
      double dot(int n, const double *x, const double *y) {
        double s = 0;
        for (int i = 0; i < n; i++) s += x[i] * y[i];
        return s;
      }
      void gather(int n, double *out, const double *x, const int *at) {
        for (int i = 0; i < n; i++) out[i] = 2 * x[at[i]] + out[i];
      }
      void product(int n, double *c, const double *a, const double *b) {
        for (int i = 0; i < n; i++)
          for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++)
              c[i * n + j] += a[i * n + k] * b[k * n + j];
      }
      void transpose(int n, float *t, const float *a) {
        for (int i = 0; i < n; i++)
          for (int j = 0; j < n; j++)
            t[j * n + i] = a[i * n + j];
      }
      void scale(int n, float *y, float d) {
        for (int i = 0; i < n; i++) y[i] = y[i] / d + 1;
      }
      __attribute__((noinline)) static double half(double x) { return 0.5 * x + 1; }
      void each(int n, double *x) {
        for (int i = 0; i < n; i++) x[i] = half(x[i]);
      }
      void recur(int n, double *x) {
        for (int i = 1; i < n; i++) x[i] += 0.5 * x[i - 1] / x[i];
      }
      void count(int n, double *bins, const int *at) {
        for (int i = 0; i < n; i++) bins[at[i]] += 1;
      }
      int search(int n, const double *x) {
        for (int i = 0; i < n; i++) if (x[i] > 3) return i;
        return -1;
      }
      void triad(int n, double *restrict a, const double *restrict b) {
        for (int i = 0; i < n; i++) a[i] += 3 * b[i];
      }
      """;

  private Shell shell;

  @BeforeEach
  void start(@TempDir Path folder) {
    shell = new Shell(folder);
  }

  private List<Advice> advise(String compile, String file, String text, String cpu) {
    shell.write(file, text);
    shell.run(compile + " -g -fsave-optimization-record -c " + file + " -o k.o");
    Workspace workspace = Workspace.open(List.of(shell.path("k.o")), Workspace.Options.DEFAULT);
    return new AdviseQuery(null, null, null, null, cpu, null, null).answer(workspace).advice();
  }

  private static List<String> on(List<Advice> all, String function) {
    return all.stream()
        .filter(it -> it.symbol().equals(function))
        .map(it -> it.kind() + ": " + it.change())
        .toList();
  }

  private String patched(List<Advice> all, String kind, String function, String file) {
    Advice advice =
        all.stream()
            .filter(it -> it.kind().equals(kind) && it.symbol().equals(function))
            .findFirst()
            .orElseThrow();
    shell.write("change", advice.patch());
    return shell.run("patch -s -o - " + file + " <change 2>/dev/null");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gcc", "clang-19 -grecord-command-line"})
  void eachCauseGetsItsChangeAndHopelessLoopsNone(String compiler) {
    List<Advice> all = advise(compiler + " -O3 -march=x86-64-v3", "k.c", KERNELS, "haswell");
    assertThat(on(all, "roots")).containsExactly("scalar-loop: Compile with -fno-math-errno");
    assertThat(on(all, "dot")).singleElement().asString().contains("omp simd reduction(+:s)");
    assertThat(on(all, "gather")).singleElement().asString().contains("`restrict`");
    assertThat(on(all, "transpose")).singleElement().asString().contains("strided", "tiles");
    assertThat(on(all, "each")).singleElement().asString().contains("not-inlined", "noinline");
    assertThat(patched(all, "divide", "scale", "k.c")).contains("y[i] * (1.0f / d) + 1");
    assertThat(patched(all, "strided", "product", "k.c"))
        .containsSubsequence("void product", "for (int k", "for (int j", "c[i * n + j]");
    assertThat(all).extracting(Advice::symbol).doesNotContain("recur", "count", "search", "triad");
    assertThat(all)
        .allSatisfy(it -> assertThat(it.evidence()).isNotEmpty())
        .noneMatch(Advice::verified);
  }

  @Test
  void widthIsJudgedByTheTargetCpuOnceForAUnit() {
    assertThat(advise("gcc -O3", "k.c", KERNELS, "nehalem"))
        .extracting(Advice::kind)
        .doesNotContain("narrow-vectors");
    assertThat(advise("gcc -O3", "k.c", KERNELS, "skylake-avx512"))
        .filteredOn(it -> it.kind().equals("narrow-vectors"))
        .extracting(Advice::flags)
        .containsExactly(List.of("-march=skylake-avx512", "-mprefer-vector-width=512"));
  }

  @Test
  void aSmallFunctionOfALibraryMayBeReplacedAndSoIsNotInlined() {
    String text =
        """
        double half(double x) { return 0.5 * x + 1; }
        void each(int n, double *x) { for (int i = 0; i < n; i++) x[i] = half(x[i]); }
        """;
    assertThat(advise("gcc -O2 -fPIC", "k.c", text, null))
        .extracting(Advice::flags)
        .containsExactly(List.of("-fno-semantic-interposition"));
  }

  @Test
  void anUnoptimizedUnitGetsThatOneItem() {
    assertThat(advise("gcc", "k.c", KERNELS, null))
        .extracting(Advice::flags)
        .containsExactly(List.of("-O2"));
  }

  @Test
  void fortranLoopsAreTurnedToRunDownColumns() {
    String text =
        """
        subroutine add(n, a, b)
          real(8) :: a(n, n), b(n, n)
          do i = 1, n
            do j = 1, n
              a(i, j) = a(i, j) + b(i, j)
            end do
          end do
        end subroutine
        """;
    List<Advice> all = advise("gfortran -O2", "k.f90", text, null);
    assertThat(patched(all, "strided", "add_", "k.f90"))
        .contains("  do j = 1, n\n    do i = 1, n\n");
  }

  @Test
  void aLoopWithMoreSumsThanRegistersSpills() {
    StringBuilder text = new StringBuilder("void fat(int n, double *o, const double *x) {\n");
    IntStream.range(0, 24).forEach(k -> text.append("double s%d = o[%d];\n".formatted(k, k)));
    text.append("for (int i = 0; i < n; i++) {\n");
    IntStream.range(0, 24)
        .forEach(k -> text.append("s%d += x[i] * s%d;\n".formatted(k, (k + 7) % 24)));
    text.append("}\n");
    IntStream.range(0, 24).forEach(k -> text.append("o[%d] = s%d;\n".formatted(k, k)));
    assertThat(advise("gcc -O2 -fno-tree-vectorize", "k.c", text + "}\n", "haswell"))
        .extracting(Advice::kind)
        .contains("spill");
  }
}
