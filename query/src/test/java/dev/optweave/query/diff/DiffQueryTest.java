package dev.optweave.query.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.binary.isa.Syntax;
import dev.optweave.testkit.Shell;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selection;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DiffQueryTest {
  private static final String SCALE =
      """
      void scale(float *restrict a, const float *restrict b, int n) {
        for (int i = 0; i < n; i++)
          a[i] = b[i] * 3;
        for (int i = 1; i < n; i++)
          a[i] += a[i - 1];
      }
      """;
  private static final String SHIFT =
      """
      static __attribute__((noinline)) void shift(int *restrict a, int by, int n) {
        for (int i = 0; i < n; i++)
          a[i] += by;
      }
      void shift_by_5(int *a, int n) { shift(a, 5, n); }
      """;
  private static final String INLINES =
      """
      INLINE float twice(float x) { return x * x + 2; }
      void apply(float *restrict a, int n) {
        for (int i = 0; i < n; i++)
          a[i] = twice(a[i]);
      }
      """;
  private static final String VECTOR = "gcc -O3";
  private static final String SCALAR = "gcc -O3 -fno-tree-vectorize -fno-ipa-cp -fno-ipa-sra";

  private Shell shell;

  @BeforeEach
  void makeShell(@TempDir Path folder) {
    shell = new Shell(folder);
  }

  private void build(String binary, String file, String text, String compiler) {
    shell.write(file, text);
    shell.run("%s -g -shared -fPIC %s -o %s".formatted(compiler, file, binary));
  }

  private Workspace open() {
    return Workspace.open(List.of(shell.path("old"), shell.path("new")), Workspace.Options.DEFAULT);
  }

  private Diff diff() {
    return new DiffQuery(null, null, null, null, null, false, null, null, null, null)
        .answer(open());
  }

  /** Such as "2>5", by the old and the new line. */
  private static List<String> loopsWith(Diff diff, Change change) {
    return diff.loops().stream()
        .filter(it -> it.changes().contains(change))
        .map(
            it ->
                (it.old() == null ? "" : it.old().line())
                    + ">"
                    + (it.now() == null ? "" : it.now().line()))
        .toList();
  }

  private static Detail detail(DiffRow row, Change change) {
    return row.details().get(row.changes().indexOf(change));
  }

  private static String commented(String text) {
    return "/* A\n   licence. */\n" + text.replace("\n", " // Why.\n\n// More.\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"b/other.c", "a/k.c", "gone", "both gone"})
  void lostVectorsAreFoundAfterFunctionsTradePlacesAndClonesGo(String newFile) {
    build("old", "a/k.c", SCALE + SHIFT, VECTOR);
    build(
        "new",
        newFile.contains("gone") ? "b/k.c" : newFile,
        "\n\n" + SHIFT + SCALE.replace("{\n", "{\n  // Moved.\n"),
        SCALAR);
    shell.run(newFile.equals("gone") ? "rm -r a" : newFile.equals("both gone") ? "rm -r a b" : ":");
    assertThat(shell.run("nm old")).contains("shift.constprop");
    Diff diff = diff();
    assertThat(loopsWith(diff, Change.VECTORIZATION_LOST)).containsExactlyInAnyOrder("2>10", "8>4");
    assertThat(diff.counts())
        .extracting(Diff.Count::change)
        .doesNotContain(
            Change.LOOP_ADDED, Change.LOOP_REMOVED, Change.FUNCTION_ADDED, Change.FUNCTION_REMOVED);
  }

  @ParameterizedTest
  @CsvSource({"gcc -O3,k.c", "gcc -O3,elsewhere/k.c", "clang-19 -O3,k.c"})
  void commentsChangeNothing(String compiler, String newFile) {
    build("old", "k.c", SCALE + SHIFT, compiler);
    build("new", newFile, commented(SCALE + SHIFT), compiler);
    Diff diff = diff();
    assertThat(diff.counts()).isEmpty();
    assertThat(diff.matchedLoops()).isEqualTo(new Diff.Matched(3, 0, 0));
  }

  @Test
  void aLoopIsToldFromOneWithTheSameHeadThatWasPutBeforeIt() {
    build("old", "a/k.c", SCALE, VECTOR);
    build(
        "new",
        "b/k.c",
        SCALE.replace("n) {\n", "n) {\n  for (int i = 0; i < n; i++)\n    if (b[i] < 0) return;\n"),
        VECTOR);
    Diff diff = diff();
    assertThat(loopsWith(diff, Change.LOOP_ADDED)).containsExactly(">2");
    assertThat(loopsWith(diff, Change.VECTORIZATION_LOST)).isEmpty();
  }

  @Test
  void lostInliningComesWithTheRemarksThatExplainIt() {
    build("old", "a/k.c", INLINES, VECTOR + " -DINLINE=static");
    build("new", "b/k.c", INLINES, VECTOR + " -DINLINE= -fsave-optimization-record");
    DiffRow loop = diff().loops().getFirst();
    assertThat(detail(loop, Change.INLINING_LOST).callees()).containsExactly("twice");
    assertThat(detail(loop, Change.INLINING_LOST).remark().text())
        .contains("overwritten at link time");
    assertThat(detail(loop, Change.VECTORIZATION_LOST).remark().build()).isEqualTo(Detail.Side.NEW);
    assertThat(loop.changes()).doesNotContain(Change.CALLS_ADDED);
  }

  @Test
  void aCopyThatIsNoLongerInlinedIsHeldAgainstTheFunctionThatIsCalled() {
    String text =
        """
        static void spread(float *a, int n, int step) {
          for (int i = 0; i < n; i++)
            a[i * step] += 1;
        }
        void dense(float *a, int n) { spread(a, n, 1); }
        void sparse(float *a, int n, int step) { spread(a, n, step); }
        """;
    String compiler = "gcc -O2 -ftree-vectorize -fvect-cost-model=cheap";
    build("old", "k.c", text, compiler);
    build("new", "k.c", text, compiler + " -fno-inline");
    Diff diff = diff();
    assertThat(loopsWith(diff, Change.VECTORIZATION_LOST)).containsExactly("2>2");
    assertThat(diff.loops().getFirst().old().symbol()).isEqualTo("dense");
    assertThat(diff.functions())
        .filteredOn(it -> it.changes().contains(Change.INLINING_LOST))
        .extracting(DiffRow::function)
        .containsExactlyInAnyOrder("dense", "sparse");
  }

  @Test
  void widthsAndUnrollingAreComparedAcrossCompilers() {
    build("old", "k.c", SCALE, "clang-19 -O3 -mavx2");
    build("new", "k.c", SCALE, VECTOR);
    DiffRow loop = diff().loops().getFirst();
    assertThat(detail(loop, Change.VECTORIZATION_NARROWED).text())
        .matches("was 256-bit.*now 128-bit.*");
    assertThat(detail(loop, Change.UNROLLING_DECREASED).text()).endsWith("now not interleaved");
    assertThat(loop.estimate().now()).isGreaterThan(loop.estimate().old());
  }

  @Test
  void staticFunctionsOfOneNameStayApart() {
    String text =
        "static __attribute__((noipa)) void work(int *a, int n) {\n  for (int i = 0; i < n; i++) a[i] += 7;\n}\nvoid %s(int *a, int n) { work(a, n); }\n";
    shell.write("x.c", text.formatted("x"));
    shell.write("y.c", text.formatted("y"));
    shell.run(
        "gcc -O3 -g -c x.c y.c; gcc -shared x.o y.o -o old; gcc -O1 -g -c y.c; gcc -shared y.o x.o -o new");
    assertThat(diff().loops())
        .singleElement()
        .satisfies(it -> assertThat(it.now().file()).endsWith("y.c"));
  }

  @Test
  void programsThatShareOnlyTheNameOfMainAreUnrelated() {
    shell.write("a/main.c", SCALE + "int main(int n, char **v) {\n  return n > 3 && v[1][0];\n}\n");
    shell.write(
        "b/main.c",
        SHIFT + "int main(void) {\n  int a[9] = {1};\n  shift_by_5(a, 9);\n  return a[2];\n}\n");
    shell.run("gcc -O2 -g a/main.c -o old; gcc -O2 -g b/main.c -o new");
    Diff diff = diff();
    assertThat(diff.related()).isFalse();
    assertThat(diff.counts()).isEmpty();
    assertThat(diff.notes().getFirst()).startsWith("Little matches");
  }

  @Test
  void strippedFunctionsMatchByTheirCodeAndNeverByTheirAddress() {
    shell.write("a.c", SCALE + "int main(void) { return 0; }");
    shell.write("b.c", SCALE.replace("3", "b[i + 9] / a[0]") + "int main(void) { return 0; }");
    shell.run("gcc -O2 -s a.c -o old; cp old new");
    assertThat(diff().matchedShare()).isEqualTo(1);
    shell.run("rm new; gcc -O2 -s b.c -o new");
    assertThat(diff().related()).isFalse();
  }

  @Test
  void aLostInterchangeAndLibraryCallAreNamed() {
    String text =
"""
double a[200][300], b[200][300];
void add(int n, int m) {
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++)
      a[i][j] += b[i][j];
}
void clear(int *p, int n) {
  for (int i = 0; i < n; i++)
    p[i] = 0;
}
""";
    build("old", "k.c", text, VECTOR + " -fsave-optimization-record -fopt-info-loop=said");
    build(
        "new",
        "k.c",
        text,
        VECTOR
            + " -fsave-optimization-record -fno-loop-interchange -fno-tree-loop-distribute-patterns");
    assertThat(shell.run("cat said")).contains("interchanged", "1 library calls");
    Diff diff = diff();
    assertThat(loopsWith(diff, Change.INTERCHANGE_LOST)).containsExactly("3>3");
    assertThat(loopsWith(diff, Change.LIBRARY_CALL_LOST)).containsExactly("8>8");
  }

  @Test
  void alignedAssemblyIgnoresAddressesAndRegisters() {
    String text =
        "int table[64];\nint next(int);\nint walk(int x) {\n  return table[next(x) & 63] * x;\n}\n";
    build("old", "a/k.c", text, "gcc -O2");
    build("new", "b/k.c", SCALE + text, "gcc -O2 -ffixed-rbx");
    assertThat(shell.run("objdump --disassemble=walk old")).contains("%rbx");
    assertThat(shell.run("objdump --disassemble=walk new")).doesNotContain("%rbx");
    Selection walk = new Selection("old", new Focus.Lines(shell.path("a/k.c").toString(), 4, 4));
    var aligned =
        new AlignedAssemblyQuery(
                new Compared(null, null, null), walk, walk, true, Syntax.ATT, 0, 100)
            .answer(open());
    assertThat(aligned.rows())
        .hasSizeGreaterThan(5)
        .allMatch(AlignedAssemblyQuery.InstructionPair::same);
  }
}
