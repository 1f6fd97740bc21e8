package dev.optweave.query.cost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.query.report.LoopReportQuery;
import dev.optweave.query.report.LoopReportQuery.LoopReport;
import dev.optweave.query.report.RelatedLoopsQuery;
import dev.optweave.testkit.Shell;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selection;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HottestCopyTest {
  private static final String SOURCE =
      """
      static inline int spin(int n) {
        for (volatile int i = 0; i < n; i++) {}
        return 0;
      }
      __attribute__((noipa)) int first(int n) { asm(".skip " PAD ", 0x90"); return spin(n); }
      __attribute__((noipa)) int second(int n) { asm(".skip " PAD ", 0x90"); return spin(n); }
      int main(void) { return first(3) + second(3) + HOT(50000); }
      """;

  /** With the padding, a click examines only one of the functions. */
  @ParameterizedTest
  @CsvSource({"first, 1", "second, 1", "second, 4000"})
  void aLineLeadsToItsCopyThatRanMost(String hot, int padding, @TempDir Path folder) {
    Shell shell = new Shell(folder);
    shell.write("a.c", SOURCE);
    shell.run("gcc -O2 -g -DHOT=" + hot + " -DPAD='\"" + padding + "\"' a.c -o out");
    shell.run("valgrind -q --tool=callgrind --dump-instr=yes --callgrind-out-file=costs ./out");
    Workspace workspace = Workspace.open(List.of(shell.path("costs")), Workspace.Options.DEFAULT);
    CodeModule code = workspace.explore("out");
    String file = code.sources().name(code.fileIndex().files()[0]);
    Selection line = new Selection("out", new Focus.Lines(file, 2, 2));

    assertThat(code.names().of(code.code().functionOf(workspace.resolve(line).mainRow())))
        .isEqualTo(hot);
    LoopReport report =
        Objects.requireNonNull(new LoopReportQuery(line, null).answer(workspace).report());
    assertThat(report.loop().function().text()).isEqualTo(hot);
    assertThat(new RelatedLoopsQuery(line, report.loop().instance()).answer(workspace).copies())
        .hasSize(2);
  }
}
