package dev.optweave.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.optweave.cli.RecordBench.Outcome;
import dev.optweave.testkit.Shell;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The mesh is a ring of five unit squares, on a plane whose x has a period of 5. */
class MeshCommandsTest {
  private static final String RING =
      """
      netcdf ring {
      dimensions: nCells=5; nVertices=10; maxEdges=4; Time=UNLIMITED;
      variables:
        int verticesOnCell(nCells, maxEdges), maxLevelCell(nCells);
        double xVertex(nVertices), yVertex(nVertices), ssh(Time, nCells);
        :on_a_sphere="NO"; :is_periodic="YES"; :x_period=5.;
      data:
        verticesOnCell=1,2,7,6, 2,3,8,7, 3,4,9,8, 4,5,10,9, 5,1,6,10; maxLevelCell=1,2,3,4,5;
        xVertex=0,1,2,3,4,0,1,2,3,4; yVertex=0,0,0,0,0,1,1,1,1,1; ssh=0,0,0,0,0, 9,8,_,6,5;
      }
      """;

  private static final String PRINT_VTU =
      """
      import sys
      from vtkmodules.vtkFiltersVerdict import vtkCellSizeFilter
      from vtkmodules.vtkIOXML import vtkXMLUnstructuredGridReader
      reader = vtkXMLUnstructuredGridReader()
      reader.SetFileName(sys.argv[1])
      sizes = vtkCellSizeFilter()
      sizes.SetInputConnection(reader.GetOutputPort())
      sizes.Update()
      grid = sizes.GetOutput()
      cells = range(grid.GetNumberOfCells())
      for i in range(grid.GetCellData().GetNumberOfArrays()):
          array = grid.GetCellData().GetArray(i)
          print(array.GetName(), *("%g" % array.GetValue(cell) for cell in cells))
      """;

  private RecordBench bench;
  private Shell shell;

  @BeforeEach
  void writeMesh(@TempDir Path folder) {
    bench = new RecordBench(folder, folder.resolve("cache"));
    shell = bench.shell;
    shell.write("ring.cdl", RING);
    shell.run("ncgen -o ring.nc ring.cdl");
    shell.write("graph.info.part.2", "0\n0\n0\n1\n1\n");
    shell.write("graph.info.part.5", "0\n1\n2\n3\n4\n");
    shell.write("other.part.2", "0\n0\n0\n1\n1\n1\n");
  }

  private Outcome summary(String name) {
    return bench.run("summary", shell.path(name).toString(), "--json");
  }

  private Outcome index(String text) {
    shell.write("ring.mpas", "mesh = ring.nc\n" + text);
    return summary("ring.mpas");
  }

  @Test
  void aMeshFindsThePartFilesThatFit() throws IOException {
    JsonNode summary = new ObjectMapper().readTree(summary("ring.nc").out());
    assertThat(summary.get("cells").asInt()).isEqualTo(5);
    assertThat(summary.get("corners").asInt()).isEqualTo(20);
    assertThat(summary.get("surface").asText()).isEqualTo("periodic");
    assertThat(summary.findValuesAsText("blocks")).containsExactly("2", "5");
    assertThat(summary("graph.info.part.2").err()).contains("is a part file");
  }

  @Test
  void countsThatDisagreeAreRefusedWithBoth() {
    shell.write("three.csv", "rank,time\n0,1\n1,1\n2,1\n");
    assertThat(index("partition = other.part.2").err()).contains("has 6 cells", "has 5");
    assertThat(index("partition = graph.info.part.2\nranks = 3").err())
        .contains("2 blocks", "3 ranks");
    assertThat(index("partition = graph.info.part.2\nvalues = three.csv").err())
        .contains("has 3 ranks", "has 2");
    assertThat(index("partition = graph.info.part.5\nvalues = three.csv").err())
        .contains("has 3 ranks", "has 5", "ranks = 3");
    assertThat(index("values = three.csv").err()).contains("needs a partition");
    assertThat(index("values = ring.mpas").err()).contains("lists the index");
  }

  @Test
  void vtkReadsTheCellsWithTheirBlocksRanksAndFields() {
    shell.write("two.csv", "rank,a<b>&c\n0,10\n1,20\n");
    shell.write("gaps.csv", "rank,time\n0,1\n3,4\n");
    index(
        """
        halo = 1
        partition = graph.info.part.5
        [dealt]
        ranks = 2
        values = two.csv
        [gaps]
        ranks = 5
        values = gaps.csv
        [halves]
        partition = graph.info.part.2
        """);
    assertThat(exported("--step", "2").lines())
        .contains(
            "Area 1 1 1 1 1",
            "dealt/rank 0 0 1 1 0",
            "dealt/ranks/a<b>&c 10 10 20 20 10",
            "gaps/ranks/time 1 nan nan 4 nan",
            "halves/block 0 0 0 1 1",
            "halves/blocks/total 5 5 5 4 4",
            "halves/blocks/depth 2 2 2 4.5 4.5",
            "halves/blocks/levels 15 15 15 13 13",
            "fields/ssh 9 8 nan 6 5");
    assertThat(exported("--member", "halves"))
        .startsWith("block 0 0 0 1 1")
        .doesNotContain("dealt");
  }

  private String exported(String option, String value) {
    String index = shell.path("ring.mpas").toString();
    String file = shell.path("ring.vtu").toString();
    Outcome outcome = bench.run("export", index, "--format", "vtu", "-o", file, option, value);
    assertThat(outcome.status()).as(outcome.err()).isZero();
    shell.write("print.py", PRINT_VTU);
    return shell.run("/usr/bin/python3 print.py ring.vtu");
  }
}
