package dev.optweave.cli.demo;

import dev.optweave.core.IntList;
import dev.optweave.mesh.graph.CellGraph;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Hexagons and twelve pentagons that cover the sphere. Their centres are the corners of a finely
 * divided icosahedron, and their corners are the centres of its triangles.
 */
final class GeodesicGrid {
  private static final double GOLDEN = (1 + Math.sqrt(5)) / 2;

  record Point(double x, double y, double z) {
    double latitude() {
      return StrictMath.atan2(z, StrictMath.hypot(x, y));
    }

    double longitude() {
      return StrictMath.atan2(y, x);
    }

    private Point plus(Point other, double times) {
      return new Point(x + times * other.x, y + times * other.y, z + times * other.z);
    }

    private double dot(Point other) {
      return x * other.x + y * other.y + z * other.z;
    }

    private Point cross(Point other) {
      return new Point(
          y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x);
    }

    private Point onSphere() {
      double length = Math.sqrt(dot(this));
      return new Point(x / length, y / length, z / length);
    }
  }

  final List<Point> centres = new ArrayList<>();
  final List<Point> vertices = new ArrayList<>();
  private final List<List<Integer>> corners = new ArrayList<>();
  private final List<Point> tips = new ArrayList<>();
  private final Map<Map<Integer, Integer>, Integer> cellsByWeights = new HashMap<>();
  private final IntList pairs = new IntList();

  /** Each edge of the icosahedron is cut into so many pieces. */
  GeodesicGrid(int pieces) {
    for (int signs = 0; signs < 4; signs++) {
      double one = signs % 2 == 0 ? 1 : -1;
      double far = signs < 2 ? GOLDEN : -GOLDEN;
      tips.addAll(List.of(new Point(0, one, far), new Point(one, far, 0), new Point(far, 0, one)));
    }
    for (int a = 0; a < tips.size(); a++) {
      for (int b = 0; b < a; b++) {
        for (int c = 0; c < b; c++) {
          if (adjoin(a, b) && adjoin(b, c) && adjoin(a, c)) {
            divide(new int[] {a, b, c}, pieces);
          }
        }
      }
    }
  }

  CellGraph graph() {
    return CellGraph.of(centres.size(), pairs);
  }

  /** A cell's vertices, anticlockwise as seen from outside. */
  List<Integer> cornersOf(int cell) {
    Point centre = centres.get(cell);
    Point first = vertices.get(corners.get(cell).getFirst());
    Point ahead = first.plus(centre, -first.dot(centre));
    Point left = centre.cross(ahead);
    return corners.get(cell).stream()
        .sorted(
            Comparator.comparingDouble(
                it -> StrictMath.atan2(vertices.get(it).dot(left), vertices.get(it).dot(ahead))))
        .toList();
  }

  private boolean adjoin(int tip, int other) {
    return tips.get(tip).dot(tips.get(other)) > 0;
  }

  private void divide(int[] face, int pieces) {
    for (int i = 0; i < pieces; i++) {
      for (int j = 0; i + j < pieces; j++) {
        int k = pieces - 1 - i - j;
        int one = cell(face, i + 1, j, k);
        int other = cell(face, i, j + 1, k);
        addTriangle(one, other, cell(face, i, j, k + 1));
        if (k > 0) {
          addTriangle(one, other, cell(face, i + 1, j + 1, k - 1));
        }
      }
    }
  }

  /** The cell at a weighted mean of a face's tips. Faces share those along their edges. */
  private int cell(int[] face, int... weights) {
    Map<Integer, Integer> key = new HashMap<>();
    Point sum = new Point(0, 0, 0);
    for (int i = 0; i < face.length; i++) {
      if (weights[i] > 0) {
        key.put(face[i], weights[i]);
        sum = sum.plus(tips.get(face[i]), weights[i]);
      }
    }
    int cell = cellsByWeights.computeIfAbsent(key, _ -> centres.size());
    if (cell == centres.size()) {
      centres.add(sum.onSphere());
      corners.add(new ArrayList<>());
    }
    return cell;
  }

  private void addTriangle(int... cells) {
    Point sum = new Point(0, 0, 0);
    for (int i = 0; i < cells.length; i++) {
      sum = sum.plus(centres.get(cells[i]), 1);
      corners.get(cells[i]).add(vertices.size());
      pairs.add(cells[i]);
      pairs.add(cells[(i + 1) % cells.length]);
    }
    vertices.add(sum.onSphere());
  }
}
