package dev.optweave.query.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.optweave.compiler.remarks.Cause;
import dev.optweave.core.InputException;
import dev.optweave.query.explain.ExplainQuery.SourceLoopRow;
import dev.optweave.testkit.Shell;
import dev.optweave.weave.Workspace;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExplainQueryTest {
  private static final String SOURCE =
      """
      double opaque(double);
      void calls(int n, double *x) {
        for (int i = 0; i < n; i++)
          x[i] = opaque(x[i]);
      }
      void nest(long n, double *x) {
        for (long k = 0; k < n; k++) {
          opaque(k);
          for (long i = 3; i < n; i++)
            x[i] = x[i - 3] * x[i - 1] + x[n - i];
        }
      }
      void fixed(float *restrict out, const float *restrict in) {
        for (int i = 0; i < 1024; i++)
          out[i] = in[i] * 0.25f + 1;
      }
      """;

  private Shell shell;

  @BeforeEach
  void enter(@TempDir Path folder) {
    shell = new Shell(folder);
    shell.write("a.c", SOURCE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gcc", "clang-19"})
  void aRefusalCarriesItsCauseAndTheDeepestLoopLeads(String compiler) {
    shell.run(
        compiler + " -O3 -g -fPIC -fsave-optimization-record -c a.c && gcc -shared a.o -o out");
    assertThat(explain(null)).extracting(SourceLoopRow::line).startsWith(9).endsWith(7).hasSize(4);
    SourceLoopRow calls = explain("a.c:4").getFirst();
    assertThat(calls.line()).isEqualTo(3);
    assertThat(calls.reasons().getFirst().cause()).isEqualTo(Cause.CALL);
    assertThat(explain("a.c:14").getFirst().reasons()).isEmpty();
  }

  @Test
  void withoutRecordsTheVerdictStandsAndNoReasonIsMadeUp() {
    shell.run("gcc -O3 -g -fPIC -shared a.c -o out");
    InstanceRow instance = explain("a.c:3").getFirst().instances().getFirst();
    assertThat(instance.summary()).isEqualTo("Not vectorized");
    assertThat(instance.hasRecords()).isFalse();
    assertThat(instance.reasons()).isEmpty();
    assertThatThrownBy(() -> explain("a.c:1"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("no loop at a.c:1");
  }

  /** clang unrolls this vector loop after it has recorded the interleave factor. */
  @Test
  void whereRecordAndBinaryDisagreeBothAreShown() {
    shell.run("clang-19 -O3 -g -fPIC -fsave-optimization-record -c a.c && gcc -shared a.o -o out");
    assertThat(shell.run("objdump -d --disassemble=fixed out | grep -c mulps").strip())
        .isEqualTo("4");
    Disagreement both =
        explain("a.c:14").getFirst().instances().getFirst().disagreements().getFirst();
    assertThat(both.record()).contains("interleaved count: 2");
    assertThat(both.binary()).contains("interleaved 4 times");
  }

  private List<SourceLoopRow> explain(String place) {
    Workspace workspace = Workspace.open(List.of(shell.path("out")), Workspace.Options.DEFAULT);
    return new ExplainQuery(null, place, null, null, false, null).answer(workspace).loops();
  }
}
