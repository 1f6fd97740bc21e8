package dev.optweave.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NarrowingTest {
  private static final List<Lane> LANES =
      List.of(
          new Lane("n1", 0, 50, 50, "a"),
          new Lane("n1", 0, 50, 51, "b"),
          new Lane("n2", 3, 60, 60, "c"),
          new Lane("n2", -1, 3, 4, "d"));

  @ParameterizedTest
  @CsvSource({"0,ab", "3,c", "1-9,c", "0/51,b", "p3,d", "p60,c", "p3/4,d", "@n2,cd", "7,''"})
  void anItemPicksItsLanes(String item, String names) {
    assertThat(
            String.join(
                "", LANES.stream().filter(new LaneFilter(List.of(item))).map(Lane::name).toList()))
        .isEqualTo(names);
  }

  @Test
  void aMisspeltLaneIsRefused() {
    assertThatThrownBy(() -> new LaneFilter(List.of("rank3"))).hasMessageContaining("'rank3'");
  }

  @ParameterizedTest
  @CsvSource({"1.5:2,1500000000,2000000000", ":3us,0,3000", ".5ms:,500000,9223372036854775807"})
  void aWindowIsInSecondsUnlessItHasAUnit(String text, long start, long end) {
    assertThat(TimeWindow.parse(text)).isEqualTo(new TimeWindow(start, end));
  }

  @ParameterizedTest
  @ValueSource(strings = {"2:1", "1", "a:b", "1h:2h"})
  void aBadWindowIsRefused(String text) {
    assertThatThrownBy(() -> TimeWindow.parse(text)).hasMessageContaining("no time window");
  }
}
