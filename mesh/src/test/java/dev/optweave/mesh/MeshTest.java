package dev.optweave.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.optweave.core.InputException;
import dev.optweave.core.Warnings;
import dev.optweave.mesh.graph.CellGraph;
import dev.optweave.testkit.Fuzz;
import dev.optweave.testkit.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The files are written by the NetCDF library's ncgen. All hold two squares and a triangle. */
class MeshTest {
  private static final List<List<Integer>> CORNERS =
      List.of(List.of(0, 1, 5, 4), List.of(1, 2, 6, 5), List.of(2, 3, 6));
  private static final List<List<Integer>> NEIGHBOURS =
      List.of(List.of(1), List.of(0, 2), List.of(1));

  private static final String MPAS =
      """
      netcdf m {
      dimensions: nCells=3; nVertices=7; maxEdges=4; nEdges=3; TWO=2; nVertLevels=2; StrLen=5;
        Time=UNLIMITED;
      variables:
        int nEdgesOnCell(nCells), verticesOnCell(nCells, maxEdges), maxLevelCell(nCells);
        double lonVertex(nVertices), latVertex(nVertices);
        char xtime(Time, StrLen);
        short ssh(Time, nCells); ssh:scale_factor=0.5; ssh:_FillValue=-9s; ssh:units="m";
        float heat(Time, nCells, nVertLevels);
        // VARIABLES
        :on_a_sphere="YES             "; :sphere_radius=10.;
      data:
        nEdgesOnCell=4,4,3; verticesOnCell=1,2,6,5, 2,3,7,6, 3,4,7,0; maxLevelCell=2,1,2;
        lonVertex=3,3.1,3.2,3.3,3,3.1,3.2; latVertex=0,0,0,0,.1,.1,.1;
        xtime="jan","feb"; ssh=2,4,6, 8,_,12; heat=1,2,3,-1e34,5,6, 7,8,9,-1e34,11,12;
        // DATA
      }
      """;

  private static final String UGRID =
      """
      netcdf u {
      dimensions: face=3; node=7; most=4;
      variables:
        int m; m:cf_role="mesh_topology"; m:node_coordinates="x y"; m:face_dimension="face";
        m:face_node_connectivity="nodes";
        double x(node), y(node), salt(face);
        %s
      data: x=0,1,2,3,0,1,2; y=0,0,0,0,1,1,1; salt=7,8,9; nodes=%s;
      }
      """;

  @TempDir Path folder;
  private final Warnings warnings = new Warnings();

  private Path file(String name, String flavour, String cdl) {
    Shell shell = new Shell(folder);
    shell.write("in.cdl", cdl);
    shell.run("ncgen -k " + flavour + " -o " + name + " in.cdl");
    return shell.path(name);
  }

  private Mesh read(String cdl) {
    return Mesh.read(file("mesh.nc", "classic", cdl), warnings);
  }

  private static String adding(String variables, String data) {
    return MPAS.replace("// VARIABLES", variables).replace("// DATA", data);
  }

  private static List<List<Integer>> corners(Mesh mesh) {
    Polygons all = mesh.requirePolygons();
    return IntStream.range(0, all.cells())
        .mapToObj(it -> IntStream.range(all.firstCorner(it), all.endCorner(it)))
        .map(corners -> corners.mapToObj(all::vertex).toList())
        .toList();
  }

  private static List<List<Integer>> neighbours(Mesh mesh) {
    CellGraph graph = mesh.graph();
    return IntStream.range(0, graph.cells())
        .mapToObj(it -> IntStream.range(graph.firstEdge(it), graph.endEdge(it)))
        .map(edges -> edges.mapToObj(graph::target).toList())
        .toList();
  }

  private static Field field(List<Field> fields, String name) {
    return fields.stream().filter(it -> it.name().equals(name)).findFirst().orElseThrow();
  }

  @ParameterizedTest
  @CsvSource({"nc3,classic", "nc6,64-bit offset", "nc5,CDF-5", "nc4,NetCDF-4", "nc7,NetCDF-4"})
  void everyFlavourGivesTheSameMeshAndFields(String flavour, String name) {
    Mesh mesh = Mesh.read(file("mesh", flavour, MPAS), warnings);
    assertThat(mesh.format()).isEqualTo("MPAS, " + name);
    assertThat(corners(mesh)).isEqualTo(CORNERS);
    assertThat(neighbours(mesh)).isEqualTo(NEIGHBOURS);
    assertThat(mesh.depths()).containsExactly(2, 1, 2);
    assertThat(mesh.requirePolygons().surface()).isEqualTo(new Polygons.Sphere(10));
    assertThat(mesh.requirePolygons().x(3)).isCloseTo(Math.toDegrees(3.3) - 360, within(1e-9));
    assertThat(mesh.fields()).map(Field::name).containsExactly("heat", "maxLevelCell", "ssh");
    Field ssh = field(mesh.fields(), "ssh");
    assertThat(ssh.units()).isEqualTo("m");
    assertThat(ssh.steps()).containsExactly("jan", "feb");
    assertThat(ssh.values(1, 0)).containsExactly(4, Double.NaN, 6);
    assertThat(field(mesh.fields(), "heat").values(1, 1)).containsExactly(8, Double.NaN, 12);
    assertThat(warnings.list()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"8", "7", "1", "-1", "99999"})
  void paddingIsNoCorner(String padding) {
    assertThat(corners(read(MPAS.replace("3,4,7,0", "3,4,7," + padding)))).isEqualTo(CORNERS);
  }

  @Test
  void aTransposedTableIsReadByItsDimensions() {
    String cdl =
        MPAS.replace("(nCells, maxEdges)", "(maxEdges, nCells)")
            .replace("1,2,6,5, 2,3,7,6, 3,4,7,0", "1,2,3, 2,3,4, 6,7,7, 5,6,0");
    assertThat(corners(read(cdl))).isEqualTo(CORNERS);
  }

  @Test
  void theFilesOwnNeighboursCountEvenWhereCellsTouch() {
    List<List<Integer>> dammed = List.of(List.of(1), List.of(0), List.of());
    String byCell = "cellsOnCell=0,2,4,0, 0,0,0,1, 0,4,0,1;";
    assertThat(neighbours(read(adding("int cellsOnCell(nCells, maxEdges);", byCell))))
        .isEqualTo(dammed);
    assertThat(
            neighbours(read(adding("int cellsOnEdge(nEdges, TWO);", "cellsOnEdge=1,2,2,0,4,3;"))))
        .isEqualTo(dammed);
  }

  @Test
  void aCellAcrossAPeriodStaysWhole() {
    String cdl =
        adding(
                "double xCell(nCells), yCell(nCells); :x_period=3.;",
                "xCell=.5,1.5,2.3; yCell=0,0,0;")
            .replace("YES", "NO")
            .replace("lonVertex", "xVertex")
            .replace("latVertex", "yVertex")
            .replace("3,3.1,3.2,3.3,3,3.1,3.2", "0,1,2,0,0,1,2");
    Polygons polygons = read(cdl).requirePolygons();
    assertThat(polygons.surface()).isEqualTo(new Polygons.Plane(3, 0));
    assertThat(IntStream.range(8, 11).mapToDouble(corner -> polygons.cornerX(2, corner)))
        .containsExactly(2.0, 3.0, 2.0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "int nodes(face, most); nodes:_FillValue=99;|0,1,5,4, 1,2,6,5, 2,3,6,_",
        "int64 nodes(face, most);|0,1,5,4, 1,2,6,5, 2,3,6,-1",
        "float nodes(most, face); nodes:start_index=1;|1,2,3, 2,3,4, 6,7,7, 5,6,NaN",
        "int nodes(face, most);|1,2,6,5, 2,3,7,6, 3,4,7,_"
      })
  void ugridCountsFromEitherStartInEitherOrder(String declaration, String values) {
    Mesh mesh = Mesh.read(file("u.nc", "nc4", UGRID.formatted(declaration, values)), warnings);
    assertThat(corners(mesh)).isEqualTo(CORNERS);
    assertThat(neighbours(mesh)).isEqualTo(NEIGHBOURS);
    assertThat(mesh.requirePolygons().surface()).isEqualTo(new Polygons.Plane(0, 0));
    assertThat(field(mesh.fields(), "salt").values(0, 0)).containsExactly(7, 8, 9);
    assertThat(field(mesh.fields(), "y, mean of corners").values(0, 0)).startsWith(0.5, 0.5);
  }

  @Test
  void ugridIsOnTheSphereWhicheverCoordinateComesFirst() {
    String units = "int nodes(face, most); x:units=\"degrees_north\"; y:units=\"degrees_east\";";
    Polygons polygons = read(UGRID.formatted(units, "0,1,5,4, 1,2,6,5, 2,3,6,_")).requirePolygons();
    assertThat(polygons.surface()).isInstanceOf(Polygons.Sphere.class);
    assertThat(polygons.y(3)).isEqualTo(3);
  }

  @Test
  void fieldsOfOtherFilesContinueOneAnother() {
    String fields =
        "netcdf f { dimensions: nCells=%d; Time=UNLIMITED; variables: short ssh(Time, nCells);"
            + " data: ssh=1,2,3,4,5,6; }";
    Mesh mesh = read(MPAS);
    Path later = file("later.nc", "nc5", fields.formatted(3));
    List<Field> both = List.of(field(mesh.fields(), "ssh"), mesh.fieldsIn(later).getFirst());
    Field ssh = Field.joined(both).getFirst();
    assertThat(ssh.steps()).containsExactly("jan", "feb", "later.nc step 1", "later.nc step 2");
    assertThat(ssh.values(3, 0)).containsExactly(4, 5, 6);
    assertThatThrownBy(() -> Mesh.read(later, warnings))
        .hasMessageContaining("values for 3 cells but no mesh");
    assertThatThrownBy(() -> mesh.fieldsIn(file("other.nc", "nc3", fields.formatted(2))))
        .hasMessageMatching(".*other.nc: has 2 cells .*mesh.nc has 3;.*");
  }

  @Test
  void aChunkThatWasNeverWrittenIsMissing() {
    Path path = file("mesh.nc", "nc4", MPAS);
    new Shell(folder)
        .run(
            """
            /usr/bin/python3 -c '
            import netCDF4
            with netCDF4.Dataset("mesh.nc", "a") as file:
                file.createVariable("late", "f8", ("Time", "nCells"), chunksizes=(1, 2))[1, :2] = 5
            '
            """);
    Field late = field(Mesh.read(path, warnings).fields(), "late");
    assertThat(late.values(0, 0)).containsExactly(Double.NaN, Double.NaN, Double.NaN);
    assertThat(late.values(1, 0)).containsExactly(5, 5, Double.NaN);
  }

  @Test
  void aChunkThatUnpacksPastItsSizeIsRefused() {
    Path path = file("mesh.nc", "nc4", MPAS);
    // Noise is stored as it is, which leaves room for a stream of 10 MB of zeros in its place.
    new Shell(folder)
        .run(
            """
            /usr/bin/python3 -c '
            import netCDF4, numpy, zlib
            noise = numpy.random.default_rng(1).bytes(24000)
            with netCDF4.Dataset("mesh.nc", "a") as file:
                file.createDimension("deep", 2000)
                bomb = file.createVariable("bomb", "i4", ("nCells", "deep"), zlib=True, shuffle=False)
                bomb[:] = numpy.frombuffer(noise, "i4").reshape(3, 2000)
            with open("mesh.nc", "r+b") as file:
                file.seek(file.read().index(noise[:64]) - 7)
                file.write(zlib.compress(bytes(10_000_000)))
            '
            """);
    Field bomb = field(Mesh.read(path, warnings).fields(), "bomb");
    assertThatThrownBy(() -> bomb.values(0, 0))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("a chunk decompresses to more than its size");
  }

  @Test
  void countsThatDisagreeAreRefusedWithBoth() {
    assertThatThrownBy(() -> read(MPAS.replace("3,4,7,0", "3,40,7,0")))
        .hasMessageEndingWith("gives cell 3 the vertex 40, but there are only 7");
    assertThatThrownBy(() -> read(MPAS.replace("=4,4,3", "=4,5,3")))
        .hasMessageEndingWith("has room for 4 corners, but cell 2 has 5");
  }

  @ParameterizedTest
  @CsvSource({"nc3,MPAS", "nc5,MPAS", "nc4,MPAS", "nc4,deflated", "nc3,UGRID"})
  void damageIsOnlyEverBadInput(String flavour, String kind) {
    String cdl =
        switch (kind) {
          case "UGRID" ->
              UGRID.formatted(
                  "int nodes(face, most); nodes:_FillValue=-1;", "0,1,5,4, 1,2,6,5, 2,3,6,_");
          case "deflated" -> adding("heat:_DeflateLevel=1; verticesOnCell:_DeflateLevel=1;", "");
          default -> MPAS;
        };
    Fuzz.Reader<Path> reader =
        path -> {
          Mesh mesh = Mesh.read(path, warnings);
          assertThat(mesh.graph().cells()).isEqualTo(mesh.cells());
          for (Field field : mesh.fields()) {
            assertThat(field.values(field.steps().size() - 1, 0)).hasSize(mesh.cells());
          }
        };
    assertThat(Fuzz.rounds(80).file(file("whole.nc", flavour, cdl), reader)).isPositive();
  }
}
