package dev.optweave.mesh.index;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.optweave.core.InputException;
import dev.optweave.testkit.Fuzz;
import dev.optweave.testkit.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MeshIndexTest {
  @TempDir Path folder;
  private Shell shell;
  private MeshIndex expected;
  private String fixture;

  @BeforeEach
  void makeTheFiles() throws IOException {
    shell = new Shell(folder);
    fixture = Files.readString(Path.of("src/test/resources/index/version-1.mpas"));
    Path fields = file("output.nc");
    expected =
        new MeshIndex(
            file("ocean.nc"),
            2,
            List.of(
                new MeshIndex.Member(
                    "before",
                    file("graph.info.part.16"),
                    null,
                    List.of(fields, file("runs/before"))),
                new MeshIndex.Member(
                    "after, on fewer ranks",
                    file("new parts/#2.part.16"),
                    8,
                    List.of(fields, file("runs/after"), file("cells.csv")))));
  }

  private Path file(String name) {
    return shell.write(name, "");
  }

  @Test
  void versionOneIsRead() {
    Path path = shell.write("index", fixture);
    assertThat(MeshIndex.recognises(path)).isTrue();
    assertThat(MeshIndex.read(path)).isEqualTo(expected);
  }

  @Test
  void itMayBeTypedAndSavedInOtherWays() throws IOException {
    String text =
        "; Two runs\n"
            + fixture
                .replace("mesh = ", " Mesh:\t")
                .replace("= 8", "=8 # of 16")
                .replace("\n", " \r\n");
    Path path = Files.writeString(folder.resolve("a.mpas"), text, UTF_16);
    assertThat(MeshIndex.read(path)).isEqualTo(expected);
  }

  @Test
  void whatIsWrittenMovesWithItsFolder() throws IOException {
    Path path = folder.resolve("written.mpas");
    expected.write(path);
    assertThat(MeshIndex.read(path)).isEqualTo(expected);
    assertThat(Files.readString(path)).doesNotContain(folder.toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "version = 1|version = 2|line 1: it has version 2",
        "mesh = ocean.nc||names no mesh",
        "ocean.nc|sea.nc|sea.nc: no such file",
        "ranks|rank|line 12: there is no key rank; did you mean ranks?",
        "= 8|= 1.024|not '1.024'",
        "[before]|before|line 7: is neither",
        "[after, on fewer ranks]|[before]|a name of its own",
        "values = output.nc|partition = ocean.nc|partition is given twice",
        "ranks = 8|halo = 1|must come before the first"
      })
  void aMistakeIsNamed(String right, String wrong, String message) {
    Path path = shell.write("a.mpas", fixture.replace(right, wrong == null ? "" : wrong));
    assertThatThrownBy(() -> MeshIndex.read(path))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void damageGivesAnIndexOrOneLine() {
    assertThat(Fuzz.rounds(200).file(shell.write("a.mpas", fixture), MeshIndex::read)).isPositive();
  }
}
