package dev.optweave.profile.csv;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.optweave.core.InputException;
import dev.optweave.core.Warnings;
import dev.optweave.profile.ranks.RankValues;
import dev.optweave.profile.ranks.Series;
import dev.optweave.testkit.Fuzz;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RankTableTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "rank,time (s),host\n0,1.5,a\n1,,a\n3,2.125,b\n",
        "\ufeffRun 7\r\n\r\nRank;time (s);host\r\n3;2,125;b\r\n;;\r\n0;1,5;a\r\n1;NA;a",
        "host\tMPI rank\ttime (s)\t\na\t0\t15D-1\t\n# restarted\nb\t3.0\t2.125\t\n",
        "\"rank\", \"time (s)\", \"host\"\n0, \"1.5\", a\n3, 2.125, \"b\"\n"
      })
  void tablesAreReadAsPeopleSaveThem(String text) throws IOException {
    RankValues values = read(text);
    assertThat(values.series().getFirst().values()).containsExactly(1.5, NaN, NaN, 2.125);
    assertThat(values.series().getFirst().unit()).isEqualTo("s");
    assertThat(values.host(3)).isEqualTo("b");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          rank,a/0,1/0,2         | :3: rank 0 is in line 2 too
          rank,a/0,1/Total,1     | :3: 'Total' is no rank
          rank,a/0,1,5           | :2: has 3 cells, but there are 2 headings
          rank,a,b/0,1           | :2: has 2 cells, but there are 3 headings
          rank,a/0,1/1,2 ms      | :3: '2 ms' under 'a' is no plain number
          rank;a/0;1.234         | :2: '1.234' under 'a' may be a fraction or thousands
          rank,a/0,"1,234"       | :2: '1,234' under 'a' may be a fraction or thousands
          rank,a,a/0,1,2         | :1: two columns are called 'a'
          rank,a/999999999,1     | counts 1000000000 ranks, but holds values for only 1
          a,b/0,1                | one column called rank
          """)
  void whatCouldBeMisreadIsRefused(String lines, String message) {
    assertThatThrownBy(() -> read(lines.replace('/', '\n')))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "rank,time (s),\"bytes\",host\n0,1.5,7,a\n1,,8,a\n# restarted\n3,2.125,9,\"b\"\n",
        "Run 7\r\nrank;work;depth\r\n1;2,125;4\r\n2;1,5;NA\r\n3;0;1\r\n"
      })
  void damageGivesValuesOrOneLine(String text) throws IOException {
    Path file = Files.writeString(folder.resolve("values.csv"), text);
    Fuzz.Reader<Path> reader =
        it -> RankTable.read(it, new Warnings()).series().forEach(Series::values);
    assertThat(Fuzz.rounds(150).file(file, reader)).isPositive();
  }

  private RankValues read(String text) throws IOException {
    Path file = Files.writeString(folder.resolve("values.csv"), text);
    assertThat(RankTable.recognises(file)).isTrue();
    return RankTable.read(file, new Warnings());
  }
}
