package dev.optweave.mesh.graph;

import dev.optweave.core.IntList;
import java.util.Arrays;

/** Cells, numbered from 0, and their neighbours. Each cell's edges are numbered consecutively. */
public final class CellGraph {
  private final int[] firstEdges;
  private final int[] targets;

  private CellGraph(int[] firstEdges, int[] targets) {
    this.firstEdges = firstEdges;
    this.targets = targets;
  }

  /** From the two cells of each edge. Repeated edges and those to the cell itself are dropped. */
  public static CellGraph of(int cells, IntList pairs) {
    int[] first = new int[cells + 1];
    for (int i = 0; i < pairs.size(); i++) {
      first[pairs.get(i) + 1]++;
    }
    Arrays.parallelPrefix(first, Integer::sum);
    int[] all = new int[pairs.size()];
    int[] next = first.clone();
    for (int i = 0; i < pairs.size(); i++) {
      all[next[pairs.get(i)]++] = pairs.get(i ^ 1);
    }
    int kept = 0;
    for (int cell = 0; cell < cells; cell++) {
      int from = first[cell];
      Arrays.sort(all, from, next[cell]);
      first[cell] = kept;
      for (int i = from; i < next[cell]; i++) {
        if (all[i] != cell && (kept == first[cell] || all[kept - 1] != all[i])) {
          all[kept++] = all[i];
        }
      }
    }
    first[cells] = kept;
    return new CellGraph(first, Arrays.copyOf(all, kept));
  }

  public int cells() {
    return firstEdges.length - 1;
  }

  /** The number of pairs of neighbours. */
  public int edges() {
    return targets.length / 2;
  }

  public int firstEdge(int cell) {
    return firstEdges[cell];
  }

  public int endEdge(int cell) {
    return firstEdges[cell + 1];
  }

  public int target(int edge) {
    return targets[edge];
  }

  /** Some of the cells with the edges among them, numbered by their place in the list. */
  public CellGraph restrictedTo(int[] cells) {
    int[] places = new int[cells()];
    for (int i = 0; i < cells.length; i++) {
      places[cells[i]] = i + 1;
    }
    int[] first = new int[cells.length + 1];
    IntList kept = new IntList();
    for (int i = 0; i < cells.length; i++) {
      for (int edge = firstEdge(cells[i]); edge < endEdge(cells[i]); edge++) {
        if (places[targets[edge]] > 0) {
          kept.add(places[targets[edge]] - 1);
        }
      }
      first[i + 1] = kept.size();
    }
    return new CellGraph(first, kept.toArray());
  }

  /** Numbers from 0 the connected pieces in which all cells have one label. */
  public int[] pieces(int[] labels) {
    int[] pieces = new int[cells()];
    Arrays.fill(pieces, -1);
    IntList pending = new IntList();
    for (int start = 0, count = 0; start < cells(); start++) {
      if (pieces[start] < 0) {
        pieces[start] = count++;
        pending.add(start);
      }
      while (!pending.isEmpty()) {
        int cell = pending.removeLast();
        for (int edge = firstEdge(cell); edge < endEdge(cell); edge++) {
          if (pieces[targets[edge]] < 0 && labels[targets[edge]] == labels[cell]) {
            pieces[targets[edge]] = pieces[cell];
            pending.add(targets[edge]);
          }
        }
      }
    }
    return pieces;
  }
}
