package dev.optweave.query.share;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.optweave.core.InputException;
import dev.optweave.query.share.SharedReport.FileState;
import dev.optweave.testkit.Shell;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Scope;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShareQueryTest {
  private static Workspace workspace;

  @BeforeAll
  static void compile(@TempDir Path folder) {
    Shell shell = new Shell(folder);
    shell.write(
        "open.h", "static inline float twice(float x) { return x * x + 3; } // public words\n");
    shell.write(
        "closed.c",
        """
        #include "open.h"
        void scale(int n, float *y, float d) {
          for (int i = 0; i < n; i++) // private words
            y[i] = y[i] / d + 1; // private words
        }
        float square(float x) { return twice(x); }
        void huge(volatile int *p, int n) {
          __asm__ volatile(".rept 5000; nop; .endr");
          if (*p) for (int i = 0; i < n; i++) *p += i;
        }
        """);
    shell.run("gcc -O3 -g -fsave-optimization-record -c closed.c");
    workspace = Workspace.open(List.of(shell.path("closed.o")), Workspace.Options.DEFAULT);
  }

  private static SharedReport report(List<String> functions, String... files) {
    return new ShareQuery(Scope.whole(null), null, functions, true, List.of(files), 12)
        .answer(workspace);
  }

  @Test
  void aFileThatIsNotAllowedIsQuotedNowhere() {
    SharedReport whole = report(List.of());
    assertThat(whole.toString()).contains("private words", "public words");
    assertThat(whole.patched()).singleElement().asString().endsWith("closed.c");

    SharedReport part = report(List.of(), "open.h");
    assertThat(part.toString()).contains("public words").doesNotContain("private words");
    assertThat(part.patched()).isEmpty();
    assertThat(part.files())
        .map(SharedReport.Source::state)
        .containsExactlyInAnyOrder(FileState.EMBEDDED, FileState.WITHHELD);
  }

  @Test
  void aHugeFunctionIsCutToItsLoopsFirstAndTheReportSaysSo() {
    SharedReport report = report(List.of("huge"));
    assertThat(report.functions()).hasSize(1);
    assertThat(report.functions().getFirst().instructions())
        .hasSize(FunctionSheet.MOST_INSTRUCTIONS)
        .anyMatch(it -> it.loop() == 0 && it.jump() != null);
    assertThat(report.omissions())
        .singleElement()
        .asString()
        .matches("huge has 5,0\\d\\d instructions, .*");
  }

  @Test
  void aFunctionThatIsNotThereIsRefused() {
    assertThatThrownBy(() -> report(List.of("huge", "absent")))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("has no function 'absent'");
  }
}
