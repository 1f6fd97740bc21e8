package dev.optweave.weave.anatomy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.optweave.binary.induction.Stream.Pattern;
import dev.optweave.binary.isa.Syntax;
import dev.optweave.testkit.Shell;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.anatomy.Anatomy.Part;
import dev.optweave.weave.anatomy.Anatomy.Role;
import dev.optweave.weave.anatomy.Anatomy.Verdict;
import dev.optweave.weave.anatomy.Finding.Kind;
import dev.optweave.weave.code.CodeModule;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Pragmas and flags order a transformation, so the source says what must be found. */
class DissectionTest {
  private Shell shell;
  private CodeModule module;

  @BeforeEach
  void enter(@TempDir Path folder) {
    shell = new Shell(folder);
  }

  @ParameterizedTest
  @CsvSource({
    "-march=x86-64, float, 4, 1, float32",
    "-march=x86-64-v3, double, 4, 2, float64",
    "-march=x86-64-v4 -mprefer-vector-width=512, int, 16, 4, int32",
    "--target=aarch64-linux-gnu, short, 8, 2, int16"
  })
  void lanesAndInterleaveAreThoseThatWereOrdered(
      String target, String type, int lanes, int interleave, String element) {
    build(
        "clang-19 -O2 " + target,
        """
        void f(long n, %s *restrict a, const %s *restrict b) {
        #pragma clang loop vectorize_width(%d) interleave_count(%d) unroll(disable)
          for (long i = 0; i < n; i++)
            a[i] += b[i];
        }
        """
            .formatted(type, type, lanes, interleave));
    Anatomy loop = at(3);
    Width width = loop.main().width();
    assertThat(List.of(width.lanes(), width.factor())).containsExactly(lanes, interleave);
    assertThat(width.elementType()).isEqualTo(element);
    assertThat(loop.parts())
        .extracting(Part::role)
        .startsWith(Role.VECTOR_BODY)
        .endsWith(Role.SCALAR_REMAINDER);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gcc", "aarch64-linux-gnu-gcc"})
  void arraysThatMayOverlapGetACheckAndAFallback(String compiler) {
    build(
        compiler + " -O3",
        """
        void f(int n, float *a, const float *b) {
          for (int i = 0; i < n; i++)
            a[i] = b[i] * 2;
        }
        """);
    assertThat(at(2).parts())
        .extracting(Part::role)
        .containsExactlyInAnyOrder(Role.VECTOR_BODY, Role.ALIAS_FALLBACK);
    assertThat(finding(2, Kind.ALIAS_CHECK).text()).contains("a, b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gcc", "clang-19", "aarch64-linux-gnu-gcc"})
  void arraysAreNamedWithTheirStridesAndPrefetches(String compiler) {
    build(
        compiler + " -O2 -fno-tree-vectorize -fno-unroll-loops",
        """
        void f(long n, double *out, const double *wide, const double *far, const int *at) {
          for (long i = 0; i < n; i++) {
            __builtin_prefetch(&wide[5 * i + 400], 0, 2);
            out[i] = wide[5 * i] / far[at[i]];
          }
        }
        """);
    assertThat(at(2).arrays())
        .extracting(
            ArrayUse::name,
            ArrayUse::pattern,
            ArrayUse::strideBytes,
            ArrayUse::writes,
            ArrayUse::prefetch)
        .containsExactlyInAnyOrder(
            tuple("out", Pattern.UNIT, 8L, true, null),
            tuple("wide", Pattern.STRIDED, 40L, false, "L2"),
            tuple("far", Pattern.INDIRECT, 0L, false, null),
            tuple("at", Pattern.UNIT, 4L, false, null));
    assertThat(mnemonics(finding(2, Kind.DIVIDE))).singleElement().asString().contains("div");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gcc", "clang-19", "aarch64-linux-gnu-gcc"})
  void unrollingAndConstantTripCountsAreCounted(String compiler) {
    build(
        compiler + " -O2 -fno-tree-vectorize -fno-tree-slp-vectorize",
        """
        void f(double *a) {
        #pragma GCC unroll 4
          for (long i = 0; i < 1000; i++)
            a[i] = a[i] * 3;
        }
        void g(double *a, double *b) {
        #pragma GCC unroll 3
          for (int i = 0; i < 3; i++)
            a[i] = b[i] * 3;
        }
        """);
    assertThat(at(3).main().width().factor()).isEqualTo(4);
    assertThat(at(3).main().shape().tripCount().trips()).isEqualTo(250);
    assertThat(at(8).verdict()).isEqualTo(Verdict.UNROLLED);
    assertThat(finding(8, Kind.FULLY_UNROLLED).rows()).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gcc", "clang-19"})
  void libraryCallsAndHoistedCodeAreFound(String compiler) {
    build(
        compiler + " -O3",
        """
        void clear(long n, double *a) {
          for (long i = 0; i < n; i++)
            a[i] = 0;
        }
        void copy(long n, double *restrict a, const double *restrict b) {
          for (long i = 0; i < n; i++)
            a[i] = b[i];
        }
        void scale(long n, double *a, double p, double q) {
          for (long i = 0; i < n; i++)
            a[i] *= p / q;
        }
        """);
    assertThat(finding(2, Kind.LIBRARY_CALL).text()).endsWith("memset");
    assertThat(finding(6, Kind.LIBRARY_CALL).text()).endsWith("memcpy");
    assertThat(mnemonics(finding(10, Kind.HOISTED))).containsExactly("divsd");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gcc", "clang-19"})
  void aSplitLoopHasABodyForEachPiece(String compiler) {
    build(
        compiler + " -O3",
        """
        void f(long n, float *restrict a, float *restrict b, const float *restrict c, const float *restrict d) {
        #pragma clang loop distribute(enable)
          for (long i = 0; i < n; i++) {
            a[i + 2] = a[i + 1] * c[i] + a[i];
            b[i] = d[i] * 3;
          }
        }
        """);
    assertThat(finding(3, Kind.FISSION).rows()).hasSize(2);
    assertThat(at(3).parts()).extracting(Part::role).contains(Role.SCALAR_BODY, Role.VECTOR_BODY);
  }

  @Test
  void unrollAndJamIsFoundWhereGccReportsIt() {
    build(
        "gcc -O3 -fopt-info-loop=said",
        """
        void f(long n, double *restrict c, const double *restrict a, const double *restrict b) {
          for (long k = 0; k < n; k++)
            for (long j = 0; j < n; j++)
              c[j] += a[k] * b[k * n + j];
        }
        """);
    assertThat(shell.run("cat said")).contains("unroll and jam with factor 2");
    assertThat(finding(3, Kind.UNROLL_AND_JAM).text())
        .contains("2 iterations of the loop of line 2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gcc", "clang-19"})
  void onlyTheSharedLoopOfAnOpenMpNestIsParallel(String compiler) {
    build(
        compiler + " -O2 -fopenmp",
        """
        void work(long, long);
        void f(long n) {
        #pragma omp parallel for
          for (long i = 0; i < n; i++)
            for (long j = 0; j < n; j++)
              work(i, j);
        }
        """);
    assertThat(at(4).findings()).extracting(Finding::kind).contains(Kind.PARALLEL);
    assertThat(at(5).findings())
        .extracting(Finding::kind)
        .contains(Kind.CALL)
        .doesNotContain(Kind.PARALLEL);
  }

  @Test
  void lanesBelongToTheOuterLoopWhenThatIsTheVectorizedOne() {
    build(
        "gcc -O3 -fno-loop-interchange",
        """
        void f(float *restrict y, const float (*restrict a)[256]) {
          for (int i = 0; i < 256; i++) {
            float s = 0;
            for (int j = 0; j < 256; j++)
              s += a[j][i];
            y[i] = s;
          }
        }
        """);
    assertThat(at(2).verdict()).isEqualTo(Verdict.VECTORIZED);
    assertThat(at(4).verdict()).isEqualTo(Verdict.IN_VECTOR_LOOP);
  }

  @Test
  void tilesHaveTheSizesThatWereOrderedAndAnInterchangeNamesTheOtherLoop() {
    build(
        "clang-19 -O2 -fopenmp -fno-unroll-loops -mllvm -enable-loopinterchange",
        """
        double a[512][512], b[512][512];
        void tiles(void) {
        #pragma omp tile sizes(32, 16)
          for (int i = 0; i < 512; i++)
            for (int j = 0; j < 512; j++)
              a[i][j] += b[j][i];
        }
        void swapped(void) {
          for (int j = 0; j < 512; j++)
            for (int i = 0; i < 512; i++)
              a[i][j] *= 2;
        }
        """);
    assertThat(finding(6, Kind.TILING).text()).contains("32 × 16");
    assertThat(finding(9, Kind.INTERCHANGE).text()).endsWith("line 10");
    assertThat(at(9).findings()).extracting(Finding::kind).doesNotContain(Kind.TILING);
  }

  private void build(String compiler, String source) {
    shell.write("a.c", source);
    shell.run(compiler + " -g -c a.c -o out");
    module = Workspace.open(List.of(shell.path("out")), Workspace.Options.DEFAULT).module("out");
  }

  /** The loop of a line, in the function where it has a machine loop if there is one. */
  private Anatomy at(int line) {
    return module.functions().stream()
        .flatMap(function -> Dissection.of(module, function).stream())
        .filter(loop -> loop.position().line() == line)
        .reduce((a, b) -> a.main() == null ? b : a)
        .orElseThrow();
  }

  private Finding finding(int line, Kind kind) {
    List<Finding> all = at(line).findings();
    assertThat(all).extracting(Finding::kind).contains(kind);
    return all.stream().filter(it -> it.kind() == kind).findFirst().orElseThrow();
  }

  private List<String> mnemonics(Finding finding) {
    int[] rows = finding.rows().stream().mapToInt(row -> row).toArray();
    return module.print(rows, Syntax.ATT).stream().map(it -> it.mnemonic()).toList();
  }
}
