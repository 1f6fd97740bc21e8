package dev.optweave.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.query.asm.AsmQuery;
import dev.optweave.query.asm.Target;
import dev.optweave.query.functions.FunctionsQuery;
import dev.optweave.query.tree.TreeQuery;
import dev.optweave.testkit.Shell;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selected;
import dev.optweave.weave.selection.Selection;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@ParameterizedClass
@ValueSource(strings = {"gcc", "g++", "clang-19", "clang++-19 -xc++"})
class OpenMpTest {
  private static final String SOURCE =
      """
      void use(int);
      static inline __attribute__((always_inline)) void hidden(int n) {
      #pragma omp parallel for
        for (int i = 0; i < n; i++)
          use(i);
      }
      void nested(int n) {
        use(0);
      #pragma omp parallel
        {
          use(1);
      #pragma omp parallel for
          for (int i = 0; i < n; i++)
            use(i + 2);
      #pragma omp task
          for (int i = 0; i < n; i++)
            use(i + 3);
        }
      #pragma omp parallel
        for (int i = 0; i < n; i++)
          use(i + 4);
      }
      void host(int n) {
        hidden(n);
        use(5);
      }
      void other(int n) { use(6); hidden(n); }
      """;

  @Parameter private String compiler = "";
  private Workspace workspace;
  private CodeModule code;

  @BeforeParameterizedClassInvocation(injectArguments = false)
  void build(@TempDir Path folder) {
    Shell shell = new Shell(folder);
    shell.write("a.c", SOURCE);
    shell.run(compiler + " -O2 -g -fopenmp -c a.c -o out");
    workspace = Workspace.open(List.of(shell.path("out")), Workspace.Options.DEFAULT);
    code = workspace.module("out");
  }

  @Test
  void eachRegionNamesItsParent() {
    assertThat(new FunctionsQuery(null, null).answer(workspace).rows())
        .filteredOn(row -> row.outlinedFrom() != null)
        .extracting(
            row -> row.line() + " " + String.valueOf(row.outlinedFrom()).replaceAll("_Z\\d|i$", ""))
        .containsExactlyInAnyOrder("3 host", "9 nested", "12 nested", "15 nested", "19 nested");
  }

  @Test
  void aFunctionTakesItsRegionsAlsoFromInlinedCalls() {
    assertThat(wholeLoops("nested")).containsOnly(13, 16, 20);
    assertThat(new AsmQuery(null, "nested", null).answer(workspace).rows()).doesNotHaveDuplicates();
    assertThat(wholeLoops("hidden")).containsOnly(4);
    assertThat(wholeLoops("host")).containsOnly(4);
    assertThat(wholeLoops("other")).containsOnly(4);
    assertThat(wholeLoops("a.c:24")).containsOnly(4);
    assertThat(wholeLoops("a.c:25")).isEmpty();
  }

  @Test
  void aDirectiveTakesItsRegionAndThoseInsideIt() {
    assertThat(wholeLoops("a.c:9")).containsOnly(13, 16);
    assertThat(wholeLoops("a.c:12")).containsOnly(13);
    assertThat(wholeLoops("a.c:15")).containsOnly(16);
    assertThat(wholeLoops("a.c:19")).containsOnly(20);
  }

  @Test
  void aFilteredTreeShowsALoopUnderItsRegionAndThatUnderItsParent() {
    Focus focus = Target.find(code, "a.c:16").getFirst();
    var tree = loopTree(focus, List.of());
    assertThat(tree.rows())
        .extracting(row -> row.level() + " " + row.kind() + " " + row.selected())
        .containsExactly("0 FUNCTION NONE", "1 FUNCTION PART", "2 LOOP WHOLE");
    assertThat(tree.firstSelected()).isEqualTo(2);
    assertThat(loopTree(focus, List.of(tree.rows().getFirst().key())).rows())
        .singleElement()
        .matches(row -> row.expandable() && !row.expanded());
  }

  private TreeQuery.TreeAnswer loopTree(Focus focus, List<String> toggled) {
    return new TreeQuery(
            TreeQuery.Tree.LOOPS,
            new Selection("out", focus),
            focus,
            "",
            toggled,
            null,
            false,
            0,
            50)
        .answer(workspace);
  }

  /** The lines of the loops that a target selects whole. */
  private List<Integer> wholeLoops(String target) {
    Selected selected =
        workspace.resolve(new Selection("out", Target.find(code, target).getFirst()));
    List<Integer> rows = selected.rows().boxed().toList();
    return code.loops().stream()
        .filter(loop -> loop.rows().allMatch(rows::contains))
        .map(loop -> loop.position().line())
        .toList();
  }
}
