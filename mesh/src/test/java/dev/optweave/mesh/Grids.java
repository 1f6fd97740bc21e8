package dev.optweave.mesh;

import dev.optweave.core.IntList;
import dev.optweave.mesh.graph.CellGraph;
import java.util.Random;

/** Graphs for tests, whose cell at column x and row y has the number x + y * width. */
public final class Grids {
  private Grids() {}

  public static CellGraph squares(int width, int height) {
    return grid(width, height, null);
  }

  /** Hexagons, with walls across some of the edges. Every row and the first column stay whole. */
  public static CellGraph hexagons(int width, int height, Random walls) {
    return grid(width, height, walls);
  }

  private static CellGraph grid(int width, int height, Random walls) {
    IntList pairs = new IntList();
    for (int cell = 0; cell < width * height; cell++) {
      boolean right = cell % width < width - 1;
      boolean below =
          cell / width < height - 1
              && (walls == null || cell % width == 0 || walls.nextInt(12) > 0);
      for (int step :
          new int[] {
            right ? 1 : 0, below ? width : 0, right && below && walls != null ? width + 1 : 0
          }) {
        pairs.add(cell);
        pairs.add(cell + step);
      }
    }
    return CellGraph.of(width * height, pairs);
  }
}
