package dev.optweave.mesh.graph;

import dev.optweave.core.IntList;
import java.util.Arrays;

/** Finds the cells within some steps of others, time after time. One thread uses it. */
public final class Surroundings {
  private final CellGraph graph;
  private final int[] steps;
  private final IntList found = new IntList();

  public Surroundings(CellGraph graph) {
    this.graph = graph;
    steps = new int[graph.cells()];
    Arrays.fill(steps, -1);
  }

  /** The cells themselves, then the others by distance. */
  public int[] of(int[] cells, int mostSteps) {
    while (!found.isEmpty()) {
      steps[found.removeLast()] = -1;
    }
    for (int cell : cells) {
      steps[cell] = 0;
      found.add(cell);
    }
    for (int i = 0; i < found.size() && steps[found.get(i)] < mostSteps; i++) {
      int cell = found.get(i);
      for (int edge = graph.firstEdge(cell); edge < graph.endEdge(cell); edge++) {
        if (steps[graph.target(edge)] < 0) {
          steps[graph.target(edge)] = steps[cell] + 1;
          found.add(graph.target(edge));
        }
      }
    }
    return found.toArray();
  }

  /** How far the last search went to reach a cell, or -1. */
  public int stepsTo(int cell) {
    return steps[cell];
  }
}
