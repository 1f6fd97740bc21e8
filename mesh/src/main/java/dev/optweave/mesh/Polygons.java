package dev.optweave.mesh;

import dev.optweave.core.IntList;
import dev.optweave.mesh.graph.CellGraph;

/** The outlines of the cells. Each cell's corners are numbered consecutively, in order round it. */
public final class Polygons {
  public record Centre(double x, double y) {}

  /** What the cells lie on. */
  public sealed interface Surface {}

  /** On it, x is longitude from -180 to 180 and y is latitude, both in degrees. */
  public record Sphere(double radius) implements Surface {}

  /** A period is 0 in a direction in which the plane doesn't repeat. */
  public record Plane(double xPeriod, double yPeriod) implements Surface {}

  private final Surface surface;
  private final Points vertices;
  private final Points anchors;
  private final int[] firstCorners;
  private final int[] cornerVertices;

  /** The anchors are a point of each cell, which says on which side of a period it lies. */
  Polygons(Surface surface, Points vertices, Points anchors, int[] firstCorners, int[] corners) {
    this.surface = surface;
    this.vertices = vertices;
    this.anchors = anchors;
    this.firstCorners = firstCorners;
    cornerVertices = corners;
  }

  public Surface surface() {
    return surface;
  }

  public int cells() {
    return firstCorners.length - 1;
  }

  public int vertices() {
    return vertices.size();
  }

  /** Summed over the cells, so that a vertex counts once for each cell that has it. */
  public int corners() {
    return cornerVertices.length;
  }

  public int firstCorner(int cell) {
    return firstCorners[cell];
  }

  public int endCorner(int cell) {
    return firstCorners[cell + 1];
  }

  public int vertex(int corner) {
    return cornerVertices[corner];
  }

  public double x(int vertex) {
    return vertices.x(vertex);
  }

  public double y(int vertex) {
    return vertices.y(vertex);
  }

  /** The mean of a cell's corners, which on a sphere is taken in space. */
  public Centre centre(int cell) {
    boolean isFlat = surface() instanceof Plane;
    double[] sum = new double[3];
    for (int corner = firstCorner(cell); corner < endCorner(cell); corner++) {
      double across = cornerX(cell, corner);
      double up = cornerY(cell, corner);
      double radius = Math.cos(Math.toRadians(up));
      sum[0] += isFlat ? across : radius * Math.cos(Math.toRadians(across));
      sum[1] += isFlat ? up : radius * Math.sin(Math.toRadians(across));
      sum[2] += isFlat ? 1 : Math.sin(Math.toRadians(up));
    }
    return isFlat
        ? new Centre(sum[0] / sum[2], sum[1] / sum[2])
        : new Centre(
            Math.toDegrees(Math.atan2(sum[1], sum[0])),
            Math.toDegrees(Math.atan2(sum[2], Math.hypot(sum[0], sum[1]))));
  }

  /** As {@link #x}, but moved by a plane's period where the cell would else be torn in two. */
  public double cornerX(int cell, int corner) {
    double x = x(vertex(corner));
    return surface instanceof Plane plane ? near(x, anchors.x(cell), plane.xPeriod) : x;
  }

  public double cornerY(int cell, int corner) {
    double y = y(vertex(corner));
    return surface instanceof Plane plane ? near(y, anchors.y(cell), plane.yPeriod) : y;
  }

  private static double near(double value, double anchor, double period) {
    return period > 0 ? value - period * Math.rint((value - anchor) / period) : value;
  }

  /** Cells are neighbours if they share a side. */
  CellGraph sharedSides() {
    // The sides seen so far, chained by their lower vertex. 0 ends a chain.
    int[] heads = new int[vertices()];
    int[] next = new int[corners()];
    int[] ends = new int[corners()];
    int[] owners = new int[corners()];
    IntList pairs = new IntList();
    for (int cell = 0; cell < cells(); cell++) {
      for (int corner = firstCorner(cell); corner < endCorner(cell); corner++) {
        int following = vertex(corner + 1 < endCorner(cell) ? corner + 1 : firstCorner(cell));
        int low = Math.min(vertex(corner), following);
        int high = Math.max(vertex(corner), following);
        int side = heads[low];
        while (side > 0 && ends[side - 1] != high) {
          side = next[side - 1];
        }
        if (side > 0) {
          pairs.add(owners[side - 1]);
          pairs.add(cell);
        } else if (low != high) {
          ends[corner] = high;
          owners[corner] = cell;
          next[corner] = heads[low];
          heads[low] = corner + 1;
        }
      }
    }
    return CellGraph.of(cells(), pairs);
  }
}
