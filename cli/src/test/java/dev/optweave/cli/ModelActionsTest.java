package dev.optweave.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelActionsTest {
  private static final String SOURCE =
      """
      #define N 3\r
      int sum_all(void);\r
      int sum(int *a) { // Adds.\r
        int s = 0;\r
        for (int i = 0; i < N; i++)\r
          s += a[i];\r
        return s;\r
      }""";

  private static CodeBench code;

  @BeforeAll
  static void saveAndRemoveTheSource(@TempDir Path folder) {
    code = new CodeBench(folder);
    code.shell.write("app/sum.c", SOURCE);
    assertThat(code.code("app --save " + folder.resolve("app/sum.c")).status()).isEqualTo(2);
    assertThat(code.json("app --save " + folder.resolve("saved")).get("units").asInt()).isOne();
    code.shell.run("rm -r app");
  }

  @Test
  void aSavedModelGivesBackTheTextAndTheMetrics() {
    assertThat(code.code("saved --text sum.c").out()).isEqualTo(SOURCE);
    assertThat(code.rows("saved --by function", "name complexity")).containsExactly("sum 2");
  }

  @Test
  void theTreeIsCutByFunctionAndDepth() {
    assertThat(nodes("--function sum --depth 1", "depth kind name"))
        .containsExactly("0 function sum", "1 parameter a", "1 block null", "0 comment null");
  }

  @Test
  void theTreeIsCutByLines() {
    assertThat(nodes("--file sum.c --lines 5-6 --depth 3", "kind role operator"))
        .containsExactly(
            "for null null",
            "declarations init null",
            "binary condition <",
            "unary step ++",
            "binary body +=",
            "macro-expansion null null");
  }

  @Test
  void whatCannotBeMeantIsRefused() {
    for (String options :
        List.of(
            "--tree --lines x",
            "--tree --function no",
            "--text no.c",
            "--depth 1",
            "--tree --by file")) {
      assertThat(code.code("saved " + options).status()).as(options).isEqualTo(2);
    }
  }

  private static List<String> nodes(String options, String fields) {
    return code.json("saved --tree " + options)
        .get("rows")
        .valueStream()
        .map(
            row ->
                String.join(
                    " ", Stream.of(fields.split(" ")).map(f -> row.get(f).asText()).toList()))
        .toList();
  }
}
