package dev.optweave.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.optweave.core.InputException;
import dev.optweave.query.asm.AsmQuery;
import dev.optweave.query.asm.AsmQuery.AsmRow;
import dev.optweave.query.functions.FunctionsQuery;
import dev.optweave.query.functions.FunctionsQuery.FunctionRow;
import dev.optweave.query.loops.LoopsQuery;
import dev.optweave.query.loops.LoopsQuery.LoopRow;
import dev.optweave.query.summary.OverviewQuery;
import dev.optweave.query.where.WhereQuery;
import dev.optweave.testkit.Shell;
import dev.optweave.weave.Workspace;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The same small program, built in each way that users build theirs. */
class BinaryKindsTest {
  private static final String KERNELS =
      """
      static inline float square(float x) { return x * x; }
      void scale(float *restrict a, const float *restrict b, int n) {
        for (int i = 0; i < n; i++)
          a[i] = square(b[i]);
      }
      """;
  private static final String MAIN =
      """
      void scale(float *, const float *, int);
      int main(int n, char **v) { scale((float *)v[0], (float *)v[1], n); }
      """;

  private Shell shell;

  @BeforeEach
  void enter(@TempDir Path folder) {
    shell = new Shell(folder);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gcc $F -ffunction-sections -c a.c -o out",
        "gcc $F -ffunction-sections -c a.c b.c; ar rc out a.o b.o",
        "aarch64-linux-gnu-gcc $F -march=armv8.2-a+sve -c a.c b.c; ar rc out a.o b.o",
        "gcc $F -gsplit-dwarf a.c b.c -o out",
        "gcc $F -gdwarf64 a.c b.c -o out",
        "gcc $F a.c b.c -o out; cp out twin; dwz -m common out twin",
        "gcc $F -flto a.c b.c -o out",
        "clang-19 $F -flto -fuse-ld=lld a.c b.c -o out"
      })
  void theVectorLoopIsFoundByItsLineAndItsCodeHasTheInlinedCall(String build) {
    Workspace workspace = kernels(build);
    LoopRow loop = loops(workspace).stream().filter(LoopRow::vectorized).findFirst().orElseThrow();
    assertThat(loop.file() + ":" + loop.line()).endsWith("/a.c:3");
    AsmRow multiply =
        new AsmQuery(null, "a.c:3", null)
            .answer(workspace).rows().stream()
                .filter(row -> row.packed() && row.mnemonic().contains("mul"))
                .findFirst()
                .orElseThrow();
    String address =
        (multiply.section() == null ? "" : multiply.section() + "+") + multiply.address();
    assertThat(frames(workspace, multiply.module(), address)).startsWith("square:1", "scale:4");
  }

  @Test
  void aMissingDwoFileIsNamedAndLoopsKeepTheirLines() {
    Workspace workspace = kernels("gcc $F -gsplit-dwarf a.c b.c -o out; rm out-a.dwo");
    assertThat(loops(workspace)).extracting(LoopRow::line).containsOnly(3);
    assertThat(workspace.warnings()).singleElement().asString().contains("out-a.dwo");
  }

  @Test
  void aFunctionThatWasOnlyInlinedIsATarget() {
    Workspace workspace = kernels("gcc $F -c a.c -o out");
    assertThat(new AsmQuery(null, "square", null).answer(workspace).rows())
        .extracting(AsmRow::mnemonic)
        .contains("mulps", "mulss");
  }

  @Test
  void aMissingSourceIsNamedAndAMovedOneIsATargetUnderItsNewPath() {
    Workspace lost = kernels("gcc $F -c a.c -o out; mkdir -p far/away; mv a.c far/away");
    new AsmQuery(null, "scale", null).answer(lost);
    assertThat(lost.warnings())
        .singleElement()
        .asString()
        .contains("a.c: not found", "--source-map");

    List<String> maps = List.of(shell.folder() + "=" + shell.path("far/away"));
    Workspace found =
        Workspace.open(
            List.of(shell.path("out")),
            new Workspace.Options(maps, List.of(), List.of(), List.of(), List.of(), null));
    assertThat(
            new AsmQuery(null, shell.path("far/away/../away/a.c") + ":4", null)
                .answer(found)
                .rows())
        .extracting(AsmRow::source)
        .contains("a[i] = square(b[i]);");
    assertThat(found.warnings()).isEmpty();
  }

  @Test
  void aLineOfABinaryWithoutDebugInformationIsRefusedWithTheFlagToAdd() {
    Workspace workspace = kernels("gcc -O2 -c a.c -o out");
    assertThatThrownBy(() -> new AsmQuery(null, "a.c:3", null).answer(workspace))
        .hasMessageContaining("compile with -g");
  }

  @Test
  void aTargetThatAMemberLacksIsRefusedInThatMembersName() {
    Workspace workspace = kernels("gcc $F -c a.c b.c; ar rc out a.o b.o");
    assertThatThrownBy(() -> new AsmQuery("b.o", "scale", null).answer(workspace))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("out(b.o): has no function");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gcc -fuse-ld=gold both.c",
        "gcc -fuse-ld=gold -fno-asynchronous-unwind-tables first.c second.c",
        "g++ -fuse-ld=gold both.c",
        "clang-19 -fuse-ld=gold both.c",
        "clang-19 -fuse-ld=lld both.c",
        "clang-19 -fuse-ld=lld first.c second.c",
        "clang++-19 -xc++ -fuse-ld=lld first.c second.c"
      })
  void foldedCodeHasTheNameOfTheFunctionWhoseLinesItShows(String compiler) {
    String sum =
        "__attribute__((noinline)) int %s(int *p, int n) {"
            + " int s = 0; while (n--) s += p[n]; return s; }\n";
    String first = sum.formatted("with_a_long_name");
    String second =
        "\nint with_a_long_name(int *, int);\n"
            + sum.formatted("b")
            + "int main(int n, char **v) { return b(&n, n) + with_a_long_name((int *)v, n); }";
    shell.write("first.c", first);
    shell.write("second.c", second);
    shell.write("both.c", first + second);
    String unmerged = compiler.startsWith("g") ? " -fno-ipa-icf" : "";
    Workspace workspace =
        open(compiler + unmerged + " -O1 -g -ffunction-sections -Wl,--icf=all -o out");
    FunctionRow folded =
        new FunctionsQuery(null, "with_a_long").answer(workspace).rows().getFirst();
    assertThat(folded.aliases()).hasSize(1);
    assertThat(folded.name()).startsWith("with_a_long_name");
    assertThat(folded.line()).isEqualTo(1);
    assertThat(loops(workspace)).extracting(LoopRow::line).containsOnly(1);
    assertThat(frames(workspace, null, folded.address())).containsExactly("with_a_long_name:1");
  }

  @Test
  void anExportedAliasOfAnInternalNameStaysTheName() {
    shell.write(
        "a.c",
        """
        int __own_next(int n) { return n + 1; }
        int next(int) __attribute__((weak, alias("__own_next")));
        int last(int) __asm__("__hidden_last");
        int last(int n) { return n - 1; }
        int exported(int) __asm__("last") __attribute__((alias("__hidden_last")));
        """);
    Workspace workspace = open("gcc -O2 -g -shared a.c -o out");
    assertThat(new FunctionsQuery(null, null).answer(workspace).rows())
        .extracting(FunctionRow::symbol)
        .contains("next", "last");
  }

  @Test
  void fortranProceduresGoByTheirNamesInTheSource() {
    shell.write(
        "a.f90",
        """
        module physics
        contains
          subroutine step(n)
            call inner(1)
          contains
            subroutine inner(k)
              print *, k, n
            end subroutine
          end subroutine
        end module
        program demo
          use physics
          !$omp parallel
          call step(2)
          !$omp end parallel
        end program
        """);
    Workspace workspace = open("gfortran -g -fopenmp -c a.f90 -o out");
    assertThat(new FunctionsQuery(null, null).answer(workspace).rows())
        .extracting(FunctionRow::name)
        .containsExactlyInAnyOrder(
            "physics::step", "physics::step::inner", "demo", "demo [clone ._omp_fn.0]", "main");
    assertThat(new AsmQuery(null, "demo", null).answer(workspace).rows())
        .extracting(AsmRow::symbol)
        .containsOnly("MAIN__", "MAIN__._omp_fn.0");
  }

  @Test
  void theOverviewStartsAtAFunctionOfTheFileThatItOpens() {
    Workspace workspace = kernels("cat a.c b.c > both.c; gcc $F both.c -o out");
    var overview = new OverviewQuery("out").answer(workspace);
    assertThat(overview.startFile()).endsWith("/both.c");
    assertThat(workspace.module("out").address(overview.startRow()))
        .isEqualTo("0x" + shell.run("nm out | sed -n 's/^0*\\(.*\\) T scale$/\\1/p'").strip());
  }

  private Workspace kernels(String build) {
    shell.write("a.c", KERNELS);
    shell.write("b.c", MAIN);
    return open("F='-O3 -g'; " + build);
  }

  private Workspace open(String build) {
    shell.run(build);
    return Workspace.open(List.of(shell.path("out")), Workspace.Options.DEFAULT);
  }

  private static List<LoopRow> loops(Workspace workspace) {
    return new LoopsQuery(null, null, null).answer(workspace).rows();
  }

  private static List<String> frames(Workspace workspace, @Nullable String module, String address) {
    return new WhereQuery(module, List.of(address))
        .answer(workspace).rows().getFirst().frames().stream()
            .map(frame -> frame.function() + ":" + frame.line())
            .toList();
  }
}
