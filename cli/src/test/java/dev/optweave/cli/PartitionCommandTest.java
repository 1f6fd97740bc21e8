package dev.optweave.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.optweave.cli.RecordBench.Outcome;
import dev.optweave.testkit.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A row of 80 cells. With 3 layers, a block at an end has a halo of 3, and any other of 6. */
class PartitionCommandTest {
  private RecordBench bench;
  private Shell shell;

  @BeforeEach
  void writeGraph(@TempDir Path folder) {
    bench = new RecordBench(folder, folder.resolve("cache"));
    shell = bench.shell;
    String inner =
        IntStream.range(2, 80)
            .mapToObj(cell -> (cell - 1) + " " + (cell + 1) + "\n")
            .collect(Collectors.joining());
    shell.write("row", "80 79\n2\n" + inner + "79\n");
    shell.write("even", "0\n".repeat(20) + "1\n".repeat(20) + "2\n".repeat(20) + "3\n".repeat(20));
  }

  @Test
  void theEndsTakeMoreCellsBecauseTheirHalosAreSmaller() throws IOException {
    JsonNode rows =
        new ObjectMapper()
            .readTree(partition("./row 4 -o ./part --before ./even --effort 1 --json").out())
            .get("rows");
    assertThat(rows.findValuesAsText("largest")).containsExactly("26", "25");
    assertThat(shell.run("uniq -c part | wc -l; wc -l <part").lines()).containsExactly("4", "80");
  }

  @Test
  void theStepsOfHindsightOpenAsAnEnsemble() {
    assertThat(partition("./row 4 -o ./part --method hindsight --effort 10 --steps ./steps").out())
        .contains("step 2");
    assertThat(bench.run("summary", shell.path("steps/steps.mpas").toString()).out())
        .contains("step 0", "step 2");
  }

  @Test
  void weightsAreFittedToTheTimesOfAnIndex() {
    // Each owned cell takes 10, and each of the halo 5.
    int[] sizes = {8, 12, 6, 14, 10, 9, 11, 10};
    shell.write(
        "eight",
        IntStream.range(0, 8)
            .mapToObj(block -> (block + "\n").repeat(sizes[block]))
            .collect(Collectors.joining()));
    shell.write(
        "times.csv",
        IntStream.range(0, 8)
            .mapToObj(rank -> rank + "," + (10 * sizes[rank] + (rank % 7 == 0 ? 15 : 30)))
            .collect(Collectors.joining("\n", "rank,time\n", "\n")));
    shell.write("run.mpas", "version = 1\nmesh = row\npartition = eight\nvalues = times.csv\n");
    assertThat(partition("./run.mpas 8 -o ./part --fit --effort 1").out())
        .contains("a halo's 0.50 times as much", "explains 100%");
  }

  @Test
  void aRefusalLeavesTheOldFileAndGivesBothNumbers() {
    shell.write("short", "0\n1\n");
    assertThat(partition("./row 81 -o ./short").err())
        .contains("has 80 cells, too few for 81 blocks");
    assertThat(partition("./row 4 -o ./short --before ./short").err())
        .contains("has 2 cells", "has 80");
    assertThat(partition("./row 4 -o ./row").status()).isEqualTo(2);
    assertThat(shell.run("cat short; head -1 row")).isEqualTo("0\n1\n80 79\n");
  }

  private Outcome partition(String line) {
    return bench.run(
        Arrays.stream(("partition " + line).split(" "))
            .map(it -> it.replaceFirst("^\\./", shell.folder() + "/"))
            .toArray(String[]::new));
  }
}
