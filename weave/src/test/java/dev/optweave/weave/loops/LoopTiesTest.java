package dev.optweave.weave.loops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.testkit.Shell;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each source marks its loops: "vector" where compilers vectorize at -O3, else "scalar". */
class LoopTiesTest {
  private static final String C =
      """
      #include <math.h>
      struct node { struct node *next; long key, value; };
      struct pair { long a, b; };
      double opaque(double);
      void nest(int n, double *restrict c, const double *restrict a) {
        for (long i = 0; i < n; i++) { // scalar
          opaque(i);
          for (long j = 0; j < n; j++) // vector
            c[i * n + j] += a[i] * a[j];
        }
      }
      double magnitude(int n, const double *x) {
        double s = 0;
        int i = 0;
        do { // scalar
          s = s * 0.5 - fabs(x[i]);
        } while (++i < n);
        return s;
      }
      double convert(int n, const unsigned long *x) {
        double s = 1;
        while (n-- > 0) // scalar
          s = s * s + x[n];
        return s;
      }
      void gather(const struct node *p, struct pair *out) {
        for (; p; p = p->next, out++) { // scalar
          out->a = p->key;
          out->b = p->value;
        }
      }
      void flip(int n, int *restrict out, const int *restrict in) {
        for (int i = 0; // vector
             i < n;
             i++)
          out[i] = ~in[i];
      }
      void horner(long n, float *restrict x, const float *restrict k) {
        for (long i = 0; i < n; i++) { // vector
          float r = 0;
          for (int t = 0; t < 4; t++)
            r = r * x[i] + k[t];
          x[i] = r;
        }
      }
      #define EACH(p, first) for (const struct node *p = first; p; p = p->next)
      long total(const struct node *first) {
        long s = 0;
        EACH(p, first) { // scalar
          s += p->value;
        }
        return s;
      }
      """;

  private static final String FORTRAN =
      """
      subroutine blend(n, m, u, v)
        integer :: n, m, i, j, k
        real(4) :: u(2, n, m), v(2, n, m)
        do j = 1, m ! scalar
          call report(m)
          do i = 1, n ! vector
            do k = 1, 2
              v(k, i, j) = 2 * u(k, i, j) + v(k, i, j)
            end do
          end do
        end do
      end subroutine
      subroutine columns(n, m, u, v)
        integer :: n, m, j
        real(8) :: u(n, m), v(n, m)
        do j = 2, m ! scalar
          v(:, j) = u(:, j) + u(:, j - 1) ! vector
        end do
      end subroutine
      """;

  private static final String TEMPLATES =
      """
      template <class Body> static inline void each(long n, Body body) {
        for (long i = 0; i < n; i++)
          body(i);
      }
      void opaque(long);
      void both(long n, float *__restrict x, const float *__restrict y) {
        for (int step = 0; step < n; step++) {
          each(n, [&](long i) { x[i] += y[i]; });
          each(n, [&](long i) { opaque(i); });
        }
      }
      """;

  private Shell shell;

  @BeforeEach
  void enter(@TempDir Path folder) {
    shell = new Shell(folder);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gcc",
        "gcc -march=x86-64-v4",
        "clang-19",
        "clang-19 -march=x86-64-v3",
        "aarch64-linux-gnu-gcc",
        "clang-19 --target=aarch64-linux-gnu -march=armv8-a+sve"
      })
  void eachLoopHasItsStatementAndVerdict(String compiler) {
    assertMarks(build(compiler, "a.c", C), C);
  }

  @Test
  void fortranLoopsAndArraySyntaxHaveTheirLines() {
    assertMarks(build("gfortran", "a.f90", FORTRAN), FORTRAN);
  }

  @ParameterizedTest
  @ValueSource(strings = {"g++", "clang++-19"})
  void eachInlinedCopyIsAnInstanceWithItsOwnVerdict(String compiler) {
    CodeModule module = build(compiler, "a.cpp", TEMPLATES);
    Set<String> copies =
        module.loops().stream()
            .filter(loop -> loop.position().line() == 2)
            .collect(Collectors.groupingBy(MachineLoop::instance))
            .values()
            .stream()
            .map(
                loops ->
                    module
                            .attribution(loops.getFirst().function())
                            .callSite(loops.getFirst().scope())
                            .line()
                        + " "
                        + loops.stream().anyMatch(MachineLoop::isVectorized))
            .collect(Collectors.toSet());
    assertThat(copies).containsExactlyInAnyOrder("8 true", "9 false");
    assertThat(module.loops().getFirst().position().line()).isEqualTo(7);
  }

  @ParameterizedTest
  @ValueSource(strings = {"g++", "clang++-19"})
  void aTemplateLoopInsideAnotherInstantiationIsAnInstanceOfItsOwn(String compiler) {
    String source =
        """
        void use(int, int);
        template <class F> static void each(int n, F f) {
          for (int i = 0; i < n; i++)
            f(i);
        }
        void grid(int n, int m) { each(n, [=](int i) { each(m, [=](int j) { use(i, j); }); }); }
        """;
    List<MachineLoop> loops = build(compiler, "a.cpp", source).loops();
    assertThat(loops).extracting(MachineLoop::depth).containsExactly(1, 2);
    assertThat(loops).extracting(MachineLoop::basis).containsOnly(MachineLoop.Basis.SOURCE);
    assertThat(loops).extracting(loop -> loop.position().line()).containsOnly(3);
    assertThat(loops).extracting(MachineLoop::instance).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(strings = {"gcc", "clang-19"})
  void aLoopWhoseBodyWasMergedWithTheCodeBeforeItKeepsItsStatement(String compiler) {
    String source =
        """
        struct in { unsigned char *at, *end; };
        void refill(struct in *), use(int);
        static inline int next(struct in *s) {
          if (s->at >= s->end) refill(s);
          return *s->at++;
        }
        void scan(struct in *s, int n) {
          do { // scalar
            int c = next(s);
            while (c == 0xff) c = next(s); // scalar
            use(c);
          } while (--n);
        }
        """;
    assertThat(build(compiler, "a.c", source).loops())
        .extracting(MachineLoop::basis)
        .containsOnly(MachineLoop.Basis.SOURCE);
  }

  @Test
  void withoutTheSourceALineIsMarkedAsTheLineTables() {
    shell.write("a.c", C);
    shell.run("clang-19 -O3 -g -c a.c -o out && rm a.c");
    List<MachineLoop> loops = open().loops();
    assertThat(loops).extracting(MachineLoop::basis).containsOnly(MachineLoop.Basis.LINE_TABLE);
    assertThat(lines(loops, true)).hasSameSizeAs(marked(C, "vector")).contains(8, 39);
  }

  private static void assertMarks(CodeModule module, String source) {
    Set<Integer> vector = lines(module.loops(), true);
    assertThat(vector).isEqualTo(marked(source, "vector"));
    assertThat(lines(module.loops(), false).stream().filter(line -> !vector.contains(line)))
        .containsExactlyInAnyOrderElementsOf(marked(source, "scalar"));
  }

  private static Set<Integer> lines(List<MachineLoop> loops, boolean vectorized) {
    return loops.stream()
        .filter(loop -> loop.isVectorized() == vectorized)
        .map(loop -> loop.position().line())
        .collect(Collectors.toSet());
  }

  private static Set<Integer> marked(String source, String mark) {
    List<String> lines = source.lines().toList();
    return IntStream.rangeClosed(1, lines.size())
        .filter(line -> lines.get(line - 1).endsWith(" " + mark))
        .boxed()
        .collect(Collectors.toSet());
  }

  private CodeModule build(String compiler, String name, String source) {
    shell.write(name, source);
    shell.run(compiler + " -O3 -g -c " + name + " -o out");
    return open();
  }

  private CodeModule open() {
    return Workspace.open(List.of(shell.path("out")), Workspace.Options.DEFAULT).module("out");
  }
}
