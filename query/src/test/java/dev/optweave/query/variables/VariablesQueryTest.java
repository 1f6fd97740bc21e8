package dev.optweave.query.variables;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.query.variables.VariablesQuery.VariableRow;
import dev.optweave.query.words.Foci;
import dev.optweave.testkit.Shell;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selection;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VariablesQueryTest {
  private static final String SOURCE =
      """
      static inline __attribute__((always_inline)) long step(long x) { return x * x + 1; }
      long walk(const long *p, long n) {
        const int stride = 3;
        long never;
        long sum = 0;
        for (long i = 0; i < n; i += stride)
          sum += step(p[i]);
        return sum;
      }
      """;

  @TempDir Path folder;

  private Workspace build(String flags) {
    Shell shell = new Shell(folder);
    shell.write("walk.c", SOURCE);
    shell.run("gcc -g -shared -fPIC -o walk.so walk.c " + flags);
    return Workspace.open(List.of(shell.path("walk.so")), Workspace.Options.DEFAULT);
  }

  private static VariablesQuery.VariablesAnswer ask(Workspace workspace, Focus at, String search) {
    return new VariablesQuery(new Selection("walk.so", at), search, false, 0, 50).answer(workspace);
  }

  private static Focus scope(Workspace workspace, int scope) {
    CodeModule code = workspace.explore("walk.so");
    return Foci.scope(code, code.names().withSymbol("walk").getFirst(), scope);
  }

  private static VariableRow named(List<VariableRow> rows, String name) {
    return rows.stream().filter(it -> it.name().text().equals(name)).findFirst().orElseThrow();
  }

  @Test
  void tellsRegistersConstantsAndWhatWasOptimizedOut() {
    Workspace workspace = build("-O1");
    var answer = ask(workspace, scope(workspace, 0), "");
    VariableRow p = named(answer.rows(), "p");
    assertThat(p.type().text()).matches("const long( int)? \\*");
    assertThat(p.places().getFirst().text()).isEqualTo("rdi"); // The ABI's first argument.
    assertThat(p.covered()).isEqualTo(answer.instructions());
    assertThat(named(answer.rows(), "stride").places().getFirst().text()).isEqualTo("constant 3");
    assertThat(named(answer.rows(), "never").optimizedOut()).isTrue();
    VariableRow x = named(answer.rows(), "x");
    assertThat(x.function().text()).isEqualTo("step");
    assertThat(x.covered()).isLessThan(answer.instructions());
    assertThat(ask(workspace, p.focus(), "").rows()).isEqualTo(answer.rows());
  }

  @Test
  void anInlinedCallListsItsOwnVariablesFirst() {
    Workspace workspace = build("-O0");
    List<VariableRow> rows = ask(workspace, scope(workspace, 1), "").rows();
    assertThat(rows.getFirst().name().text()).isEqualTo("x");
    assertThat(named(rows, "sum").places().getFirst().text()).startsWith("[rbp-");
    assertThat(ask(workspace, scope(workspace, 1), "STEP").rows()).containsExactly(rows.getFirst());
  }
}
