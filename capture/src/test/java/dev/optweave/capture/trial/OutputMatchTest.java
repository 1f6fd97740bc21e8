package dev.optweave.capture.trial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.capture.trial.OutputMatch.Kind;
import java.util.List;
import org.junit.jupiter.api.Test;

class OutputMatchTest {
  private static Kind match(String before, String after) {
    return OutputMatch.of(List.of(before, before), after).kind();
  }

  @Test
  void onlyTheLastDigitsOfFractionsMayDiffer() {
    assertThat(match("sum 1.5\n", "sum 1.5\n")).isEqualTo(Kind.SAME);
    assertThat(match("sum 1.000000001D+03", "sum 1.000000007D+03")).isEqualTo(Kind.ROUNDING);
    assertThat(match("sum 401.959", "sum 401.960")).isEqualTo(Kind.ROUNDING);
    assertThat(match("sum 0.1", "sum 0.2")).isEqualTo(Kind.DIFFERENT);
    assertThat(match("count 100000000", "count 100000001")).isEqualTo(Kind.DIFFERENT);
    assertThat(match("sum 1.5", "sum nan")).isEqualTo(Kind.DIFFERENT);
    assertThat(match("a\nb", "a")).isEqualTo(Kind.DIFFERENT);
  }

  @Test
  void linesThatVaryByThemselvesArePassedOverAndCounted() {
    OutputMatch match = OutputMatch.of(List.of("took 3 s\nok", "took 4 s\nok"), "took 1 s\nok");
    assertThat(match.kind()).isEqualTo(Kind.SAME);
    assertThat(match.text()).contains("1 of 2 lines");
  }
}
