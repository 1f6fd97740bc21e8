package dev.optweave.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DependenceListingTest {
  private static CodeBench code;

  @BeforeAll
  static void write(@TempDir Path folder) {
    code = new CodeBench(folder);
    code.shell.write("app/step.c", "int limit = 9;\nint step(int x) {\nreturn x % limit;\n}\n");
    code.shell.write("app/old.f90", "subroutine old(x)\nx = 1\nend\n");
    code.shell.write(
        "app/main.c",
        """
        int step(int), puts(const char *);
        int main(void) {
          int a = 1;
          int b = 2;
          if (b) puts("b");
          return step(a);
        }
        """);
  }

  @Test
  void slicesCrossFiles() {
    assertThat(code.rows("app --backward step.c:3:x", "function line"))
        .containsExactly("main 2", "main 3", "main 6", "step 2", "step 3");
    assertThat(code.rows("app --forward step.c:1:limit", "function line"))
        .containsExactly("main 6", "null 1", "step 3");
  }

  @Test
  void flowAndChainsGoByNameOrLine() {
    assertThat(code.rows("app --flow main", "role line successors/0/when"))
        .containsExactly(
            "entry null null", "code 3 true", "code 5 null", "code 6 null", "exit null ");
    assertThat(code.code("app --flow main.c:4 --dot -").out()).contains("puts(\\\"b\\\")\\l");
    assertThat(code.rows("app --def-use main", "variable line uses/0/line"))
        .contains("a 3 6", "b 4 5");
  }

  @Test
  void wrongPlaceIsExplained() {
    Map.of(
            "--backward main.c:3:z", "has no variable z; it has a",
            "--backward main.c:99:a", "pick a line of a function",
            "--backward main.c", "write FILE:LINE:NAME",
            "--forward old.f90:2:x", "only C and C++",
            "--flow absent", "is no C or C++ function",
            "--flow main --by file", "go neither together")
        .forEach(
            (words, message) -> {
              var outcome = code.code("app " + words);
              assertThat(outcome.status()).isEqualTo(2);
              assertThat(outcome.err()).contains(message);
            });
  }
}
