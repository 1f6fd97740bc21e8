package dev.optweave.cli.demo;

import dev.optweave.core.AtomicFile;
import dev.optweave.mesh.graph.CellGraph;
import dev.optweave.mesh.netcdf.ClassicWriter;
import dev.optweave.mesh.netcdf.Dimension;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Generates an MPAS mesh of the largest sea between some coasts, with cells 240 km across. */
final class OceanMesh {
  private static final int PIECES = 32;
  private static final int MOST_SIDES = 6;

  private OceanMesh() {}

  static void write(Coasts coasts, Path path) {
    GeodesicGrid grid = new GeodesicGrid(PIECES);
    int[] cells = largestSea(grid, coasts);
    int[] sides = new int[cells.length];
    int[] corners = new int[cells.length * MOST_SIDES];
    for (int i = 0; i < cells.length; i++) {
      for (int vertex : grid.cornersOf(cells[i])) {
        corners[i * MOST_SIDES + sides[i]++] = vertex + 1;
      }
    }
    Dimension byCell = new Dimension("nCells", cells.length, false);
    ClassicWriter file =
        new ClassicWriter(
                Map.of("Conventions", "MPAS", "on_a_sphere", "YES", "source", "optweave demo"))
            .add("nEdgesOnCell", sides, byCell)
            .add("verticesOnCell", corners, byCell, new Dimension("maxEdges", MOST_SIDES, false));
    addPlaces(file, "Cell", Arrays.stream(cells).mapToObj(grid.centres::get).toList(), byCell);
    addPlaces(
        file, "Vertex", grid.vertices, new Dimension("nVertices", grid.vertices.size(), false));
    AtomicFile.write(path, file::write);
  }

  private static int[] largestSea(GeodesicGrid grid, Coasts coasts) {
    int[] land = grid.centres.stream().mapToInt(centre -> coasts.isLand(centre) ? 1 : 0).toArray();
    CellGraph graph = grid.graph();
    int[] pieces = graph.pieces(land);
    int[] water = new int[graph.cells()];
    for (int cell = 0; cell < pieces.length; cell++) {
      water[pieces[cell]] += 1 - land[cell];
    }
    int largest =
        Arrays.stream(pieces).boxed().max(Comparator.comparingInt(it -> water[it])).orElseThrow();
    return IntStream.range(0, pieces.length).filter(cell -> pieces[cell] == largest).toArray();
  }

  private static void addPlaces(
      ClassicWriter file, String kind, List<GeodesicGrid.Point> points, Dimension dimension) {
    file.add("lat" + kind, points.stream().mapToDouble(it -> it.latitude()).toArray(), dimension);
    file.add("lon" + kind, points.stream().mapToDouble(it -> it.longitude()).toArray(), dimension);
  }
}
