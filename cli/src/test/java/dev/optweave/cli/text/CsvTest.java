package dev.optweave.cli.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class CsvTest {
  record Row(@Nullable String name, int bits, List<String> aliases) {}

  @Test
  void textIsQuotedAndNeverAFormula() {
    List<Row> rows =
        List.of(
            new Row("f(int, \"x\")", -1, List.of("g")),
            new Row("=1+1", 0, List.of()),
            new Row("\t@SUM(A1)", 0, List.of()),
            new Row(null, 128, List.of()));
    assertThat(Csv.lines(Row.class, rows))
        .containsExactly(
            "name,bits,aliases",
            "\"f(int, \"\"x\"\")\",-1,\"[\"\"g\"\"]\"",
            "'=1+1,0,[]",
            "' @SUM(A1),0,[]",
            ",128,[]");
  }
}
