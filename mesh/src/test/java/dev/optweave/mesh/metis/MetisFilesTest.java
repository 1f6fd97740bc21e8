package dev.optweave.mesh.metis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.optweave.core.Warnings;
import dev.optweave.mesh.Grids;
import dev.optweave.mesh.graph.CellGraph;
import dev.optweave.testkit.Fuzz;
import dev.optweave.testkit.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MetisFilesTest {
  @TempDir Path folder;

  @Property(seed = "1", tries = 20)
  void aGraphIsReadAsItWasWritten(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    CellGraph graph = Grids.hexagons(1 + random.nextInt(9), 1 + random.nextInt(9), random);
    int[] weights = random.ints(graph.cells(), 0, 50).toArray();
    Path file =
        Files.writeString(Files.createTempFile("test", ".graph"), GraphFile.format(graph, weights));
    GraphFile read = GraphFile.read(file, new Warnings());
    assertThat(
            GraphFile.format(
                read.graph(), Arrays.stream(read.weights()).mapToInt(it -> (int) it).toArray()))
        .isEqualTo(Files.readString(file));
    Files.delete(file);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "3 2\n2\n1 3\n2",
        "\ufeff% a path\r\n3\t2\r\n2 \r\n1\t3\r\n2\r\n\r\n",
        "\n3 2\n\n2\n\n1 3\n\n2\n",
        "3 2 001\n2 7\n1 7 3 9\n2 9\n"
      })
  void aGraphIsTheSameHoweverItWasSaved(String text) {
    Path file = write(text);
    assertThat(GraphFile.recognises(file)).isTrue();
    assertThat(GraphFile.format(GraphFile.read(file, new Warnings()).graph(), new int[3]))
        .isEqualTo("3 2 10\n0 2\n0 1 3\n0 2\n");
  }

  @Test
  void anEmptyLineCanBeACellWithoutNeighbours() {
    assertThat(GraphFile.read(write("3 1\n3\n\n1\n"), new Warnings()).graph().pieces(new int[3]))
        .containsExactly(0, 1, 0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          3 2;2;1 3          | declares 3 cells, but has lines for 2
          2000000000 2;2;1   | declares 2000000000 cells
          3 5;2;1 3;2        | line 1: declares 5 edges, but the cells have 2
          3 2;2;1 4;2        | line 3: neighbour 4 is not among the cells 1 to 3
          3 2;2 3;1 3;2      | line 4: cell 3 doesn't list cell 1
          My mesh;3 2        | line 1: 'My' is no whole number
          """)
  void aBadGraphIsRefusedWithItsCause(String lines, String message) {
    assertThatThrownBy(() -> GraphFile.read(write(lines.replace(';', '\n')), new Warnings()))
        .hasMessageContaining(message);
  }

  @Test
  void aPartFileMustFitItsMesh() {
    assertThat(PartFile.read(write("\ufeff1\r\n0\r\n\r\n1\r\n")).owners()).containsExactly(1, 0, 1);
    assertThatThrownBy(() -> PartFile.read(write("0\n-1\n")))
        .hasMessageContaining("line 2: block -1");
    assertThatThrownBy(() -> PartFile.read(write("0\n1\n")).requireCells("p", 3, "m"))
        .hasMessageContaining("p: has 2 cells, but m has 3");
  }

  @Test
  void damageGivesAGraphOrAPartitionOrOneLine() {
    Path graph = write(GraphFile.format(Grids.hexagons(3, 2, new Random(1)), new int[6]));
    assertThat(Fuzz.rounds(200).file(graph, it -> GraphFile.read(it, new Warnings()))).isPositive();
    assertThat(Fuzz.rounds(100).file(write("0\n1\n1\n2\n0\n"), PartFile::read)).isPositive();
  }

  private Path write(String text) {
    return new Shell(folder).write("file", text);
  }
}
