package dev.optweave.cli.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.optweave.mesh.graph.CellGraph;
import dev.optweave.mesh.graph.Halos;
import dev.optweave.testkit.Shell;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.mesh.Ensemble;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OceanDemoTest {
  @TempDir Path folder;

  @Test
  void theGridHasTwelvePentagonsAndElseHexagons() {
    GeodesicGrid grid = new GeodesicGrid(5);
    CellGraph graph = grid.graph();
    assertThat(graph.cells()).isEqualTo(10 * 5 * 5 + 2);
    assertThat(graph.cells() - graph.edges() + grid.vertices.size()).isEqualTo(2);
    assertThat(IntStream.range(0, graph.cells()).map(cell -> grid.cornersOf(cell).size()))
        .filteredOn(sides -> sides != 6)
        .hasSize(12)
        .containsOnly(5);
  }

  @Test
  void withoutMpiItHasThePartitionsAndTheSolverGivesOneResultUnderAny() {
    Demo demo =
        Demo.in(Path.of("../examples")).stream()
            .filter(OceanDemo::recognises)
            .findFirst()
            .orElseThrow();
    List<String> said = new ArrayList<>();
    Path index =
        new OceanDemo(demo, Map.of("PATH", folder.toString(), "XDG_CACHE_HOME", folder.toString()))
            .index(() -> fail("there is no MPI"), said::add);
    assertThat(said.getLast()).contains("apt-get install");

    Ensemble ocean =
        Workspace.open(List.of(index), Workspace.Options.DEFAULT).subject(null).requireMesh();
    Halos plain = ocean.member("plain").decomposition().halos();
    assertThat(plain.blocks().stream().map(Halos.Block::owned).distinct()).hasSizeLessThan(4);
    assertThat(ocean.member("balanced").decomposition().halos().largest())
        .isLessThan(plain.largest() * 9 / 10);

    Shell shell = new Shell(index.getParent());
    assertThat(shell.run("ncdump -h mesh.nc")).contains("nCells = " + ocean.mesh().cells());
    String solve =
        """
        mpicc.mpich -O2 -I'%1$s/../../probe/include' '%1$s'/*.c -o solver -ldl
        for ranks in 1 3; do
          awk "{ print \\$1 %% $ranks }" plain.part.16 >part
          mpirun.mpich -n $ranks ./solver graph.info part 3
        done
        """
            .formatted(demo.folder());
    List<String> results = shell.run(solve).lines().toList();
    assertThat(results).hasSize(2).containsOnly(results.getFirst());
  }
}
