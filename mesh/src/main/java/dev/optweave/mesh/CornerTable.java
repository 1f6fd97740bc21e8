package dev.optweave.mesh;

import dev.optweave.core.IntList;
import dev.optweave.core.Warnings;
import dev.optweave.mesh.netcdf.Variable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A table with a row of vertices for each cell. Rows of cells with fewer corners are padded. */
final class CornerTable {
  static final int MOST_CORNERS = 256;

  private final Variable table;
  private final double[][] columns;

  CornerTable(Variable table, String cellDimension) {
    this.table = table;
    columns = table.columns(cellDimension, MOST_CORNERS);
  }

  int cells() {
    return columns[0].length;
  }

  boolean contains(int number) {
    return Arrays.stream(columns).flatMapToDouble(Arrays::stream).anyMatch(it -> it == number);
  }

  /**
   * Reads the rows.
   *
   * @param first the number of the first vertex
   * @param sides how much of each row counts; without it, all that names a vertex does
   */
  Polygons polygons(
      Polygons.Surface surface,
      Points vertices,
      @Nullable Points centres,
      int first,
      double @Nullable [] sides,
      Warnings warnings) {
    int[] starts = new int[cells() + 1];
    IntList corners = new IntList();
    int broken = 0;
    for (int cell = 0; cell < cells(); cell++) {
      double wanted = sides == null ? columns.length : sides[cell];
      if (!(wanted >= 0 && wanted <= columns.length)) {
        throw table.error(
            "has room for %d corners, but cell %d has %.0f"
                .formatted(columns.length, cell + first, wanted));
      }
      for (int column = 0; column < wanted; column++) {
        double vertex = columns[column][cell] - first;
        if (vertex > vertices.size()) { // Just past the last is a way to pad.
          throw table.error(
              "gives cell %d the vertex %.0f, but there are only %d"
                  .formatted(cell + first, vertex + first, vertices.size()));
        } else if (vertex >= 0 && vertex < vertices.size()) {
          requirePlace(vertices, (int) vertex, first);
          corners.add((int) vertex);
        }
      }
      starts[cell + 1] = corners.size();
      broken += starts[cell + 1] - starts[cell] < (sides == null ? 3 : Math.max(3, wanted)) ? 1 : 0;
    }
    if (corners.isEmpty()) {
      throw table.error("names no vertex");
    } else if (broken > 0) {
      warnings.add(
          "meshes with broken cells",
          "%s: %d of its %d cells lack corners".formatted(table.file(), broken, cells()));
    }
    int[] all = corners.toArray();
    Points anchors = centres == null ? firstCorners(vertices, starts, all) : centres;
    return new Polygons(surface, vertices, anchors, starts, all);
  }

  private void requirePlace(Points vertices, int vertex, int first) {
    if (Double.isNaN(vertices.x(vertex) + vertices.y(vertex))) {
      throw table.error("uses the vertex %d, which has no coordinates".formatted(vertex + first));
    }
  }

  private Points firstCorners(Points vertices, int[] starts, int[] corners) {
    int[] firsts =
        Arrays.stream(starts, 0, cells())
            .map(start -> corners[Math.min(start, corners.length - 1)])
            .toArray();
    return new Points(
        Arrays.stream(firsts).mapToDouble(vertices::x).toArray(),
        Arrays.stream(firsts).mapToDouble(vertices::y).toArray());
  }
}
