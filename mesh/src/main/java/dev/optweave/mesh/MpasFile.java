package dev.optweave.mesh;

import dev.optweave.core.IntList;
import dev.optweave.core.Warnings;
import dev.optweave.mesh.graph.CellGraph;
import dev.optweave.mesh.netcdf.Attributes;
import dev.optweave.mesh.netcdf.NetCdf;
import dev.optweave.mesh.netcdf.Variable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads a mesh that follows the MPAS mesh specification, where everything counts from 1. */
final class MpasFile {
  static final String CELLS = "nCells";
  static final String CORNERS = "verticesOnCell";

  private final NetCdf file;
  private final CornerTable table;
  private final double @Nullable [] sides;

  private MpasFile(NetCdf file) {
    this.file = file;
    table = new CornerTable(file.require(CORNERS), CELLS);
    sides = byCell("nEdgesOnCell");
  }

  static Mesh read(NetCdf file, Warnings warnings) {
    MpasFile reader = new MpasFile(file);
    Polygons polygons = reader.polygons(warnings);
    return new Mesh(
        file, "MPAS", CELLS, null, polygons, () -> reader.graph(polygons), reader.depths());
  }

  private Polygons polygons(Warnings warnings) {
    Attributes globals = file.attributes();
    String onSphere = globals.text("on_a_sphere");
    boolean hasAngles = largest("latVertex") > 0 && file.find("lonVertex") != null;
    if (onSphere.isEmpty() ? hasAngles || largest("zVertex") > 0 : isYes(onSphere)) {
      Points vertices =
          hasAngles
              ? Points.onSphere(file.require("lonVertex"), file.require("latVertex"), angleUnit())
              : Points.onSphere(
                  file.require("xVertex"), file.require("yVertex"), file.require("zVertex"));
      double radius = globals.number("sphere_radius", 1);
      Polygons.Sphere sphere = new Polygons.Sphere(radius > 0 ? radius : 1);
      return table.polygons(sphere, vertices, null, 1, sides, warnings);
    }
    Polygons.Plane plane = new Polygons.Plane(period("x"), period("y"));
    Points vertices = Points.onPlane(file.require("xVertex"), file.require("yVertex"));
    Points centres =
        byCell("xCell") instanceof double[] x && byCell("yCell") instanceof double[] y
            ? new Points(x, y)
            : null;
    return table.polygons(plane, vertices, centres, 1, sides, warnings);
  }

  /** Older meshes call it an offset, and don't say is_periodic. */
  private double period(String axis) {
    Attributes globals = file.attributes();
    String periodic = globals.text("is_periodic");
    double period = globals.number(axis + "_period", globals.number(axis + "_offset", 0));
    return (periodic.isEmpty() || isYes(periodic)) && period > 0 ? period : 0;
  }

  /** Radians, unless a tool has converted them. */
  private double angleUnit() {
    boolean inDegrees =
        file.require("latVertex").attributes().text("units").startsWith("deg")
            || largest("latVertex") > 2;
    return inDegrees ? 1 : Math.toDegrees(1);
  }

  private static boolean isYes(String text) {
    return text.equalsIgnoreCase("YES");
  }

  private double largest(String name) {
    return file.find(name) instanceof Variable variable
        ? Arrays.stream(variable.values()).map(Math::abs).filter(it -> it > 0).max().orElse(0)
        : 0;
  }

  private CellGraph graph(Polygons polygons) {
    IntList pairs = new IntList();
    if (file.find("cellsOnCell") instanceof Variable neighbours) {
      double[][] columns = neighbours.columns(CELLS, CornerTable.MOST_CORNERS);
      requireCells(neighbours, columns[0].length);
      for (int cell = 0; cell < table.cells(); cell++) {
        for (int i = 0; i < columns.length && (sides == null || i < sides[cell]); i++) {
          join(pairs, cell + 1, columns[i][cell], neighbours);
        }
      }
    } else if (file.find("cellsOnEdge") instanceof Variable edges) {
      double[][] ends = edges.columns("nEdges", 2);
      for (int edge = 0; edge < ends[0].length; edge++) {
        join(pairs, ends[0][edge], ends[ends.length - 1][edge], edges);
      }
    } else {
      return polygons.sharedSides();
    }
    return CellGraph.of(table.cells(), pairs);
  }

  /** Land is 0, or just past the last cell. */
  private void join(IntList pairs, double one, double other, Variable source) {
    double high = Math.max(one, other);
    if (high > table.cells() + 1) {
      throw source.error(
          "names the cell %.0f, but there are only %d".formatted(high, table.cells()));
    } else if (Math.min(one, other) >= 1 && high <= table.cells()) {
      pairs.add((int) one - 1);
      pairs.add((int) other - 1);
    }
  }

  /** Under an ice shelf, a column starts below the first level. */
  private double @Nullable [] depths() {
    double[] last = byCell("maxLevelCell");
    if (last != null && byCell("minLevelCell") instanceof double[] first) {
      Arrays.setAll(last, cell -> first[cell] > 1 ? last[cell] - first[cell] + 1 : last[cell]);
    }
    return last;
  }

  private double @Nullable [] byCell(String name) {
    if (!(file.find(name) instanceof Variable variable) || variable.isEmpty()) {
      return null;
    }
    double[] values = variable.values();
    requireCells(variable, values.length);
    return values;
  }

  private void requireCells(Variable variable, int length) {
    if (length != table.cells()) {
      throw variable.error("has %d cells, but %s has %d".formatted(length, CORNERS, table.cells()));
    }
  }
}
