package dev.optweave.mesh.partition;

import dev.optweave.mesh.graph.CellGraph;
import dev.optweave.mesh.graph.Partition;
import dev.optweave.mesh.graph.Surroundings;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.stream.IntStream;

/** A first partition into connected blocks: each part is halved by the distance from two cells. */
final class Bisection {
  private static final int TRIES = 4;

  /** How much of its cut a split gives up for each share by which it is out of balance. */
  private static final double IMBALANCE_PRICE = 20;

  /** Some cells with their own graph, to be made into the blocks from a number on. */
  private static final class Part {
    final CellGraph graph;
    final int[] cells;
    final int firstBlock;
    final int blocks;

    Part(CellGraph graph, int[] cells, int firstBlock, int blocks) {
      this.graph = graph;
      this.cells = cells;
      this.firstBlock = firstBlock;
      this.blocks = blocks;
    }

    Part side(int[] sides, int side, int first, int count) {
      int[] kept = IntStream.range(0, sides.length).filter(i -> sides[i] == side).toArray();
      return new Part(
          graph.restrictedTo(kept), Arrays.stream(kept).map(i -> cells[i]).toArray(), first, count);
    }
  }

  private final Part part;
  private final CellGraph graph;
  private final double[] weights;
  private final double whole;
  private final int[] islands;
  private final Surroundings fromOne;
  private final Surroundings fromOther;

  private Bisection(Part part, CostModel model) {
    this.part = part;
    graph = part.graph;
    weights = model.weightsOf(part.cells);
    whole = weightOf(new int[weights.length]);
    islands = graph.pieces(new int[weights.length]);
    fromOne = new Surroundings(graph);
    fromOther = new Surroundings(graph);
  }

  static Partition of(CellGraph graph, CostModel model, int blocks, Dice dice) {
    int[] owners = new int[graph.cells()];
    Deque<Part> pending = new ArrayDeque<>();
    pending.push(new Part(graph, IntStream.range(0, graph.cells()).toArray(), 0, blocks));
    while (!pending.isEmpty()) {
      Part part = pending.pop();
      if (part.blocks == 1) {
        Arrays.stream(part.cells).forEach(cell -> owners[cell] = part.firstBlock);
      } else {
        Bisection bisection = new Bisection(part, model);
        int[] sides = bisection.best(dice);
        int first = bisection.blocksOfFirst(sides);
        pending.push(part.side(sides, 0, part.firstBlock, first));
        pending.push(part.side(sides, 1, part.firstBlock + first, part.blocks - first));
      }
    }
    return new Partition(owners, blocks);
  }

  /** The side, 0 or 1, of each cell. */
  private int[] best(Dice dice) {
    int[] best = {};
    double lowest = 0;
    for (int i = 0; i < TRIES; i++) {
      int[] sides = split(dice.below(graph.cells()), i % 2 == 0);
      mergeStrays(sides, 0);
      mergeStrays(sides, 1);
      double share = (double) blocksOfFirst(sides) / part.blocks;
      double imbalance =
          Math.abs(weightOf(sides) - share * whole) / (Math.min(share, 1 - share) * whole);
      double price = (1 + cut(sides)) * (1 + IMBALANCE_PRICE * imbalance);
      if (i == 0 || price < lowest) {
        best = sides;
        lowest = price;
      }
    }
    return best;
  }

  /** Cells that the two can't reach come last, with each of their pieces kept together. */
  private int[] split(int start, boolean fromRim) {
    int one = fromRim ? farthest(fromOne, start) : start;
    farthest(fromOther, farthest(fromOne, one));
    int count = graph.cells();
    long[] keys = new long[count];
    for (int cell = 0; cell < count; cell++) {
      long lean =
          fromOne.stepsTo(cell) < 0
              ? count + islands[cell]
              : fromOne.stepsTo(cell) - fromOther.stepsTo(cell);
      keys[cell] = lean << Integer.SIZE | cell;
    }
    Arrays.sort(keys);
    int[] sides = new int[count];
    Arrays.fill(sides, 1);
    double left = whole * Math.floorDiv(part.blocks, 2) / part.blocks;
    for (int i = 0; i == 0 || (left > 0 && i < count - 1); i++) {
      sides[(int) keys[i]] = 0;
      left -= weights[(int) keys[i]];
    }
    return sides;
  }

  private static int farthest(Surroundings search, int cell) {
    int[] all = search.of(new int[] {cell}, Integer.MAX_VALUE);
    return all[all.length - 1];
  }

  /** Gives the other side all that touches it of a side's pieces, except the largest. */
  private void mergeStrays(int[] sides, int side) {
    int[] pieces = graph.pieces(sides);
    int[] sizes = new int[sides.length];
    boolean[] touches = new boolean[sides.length];
    int largest = 0;
    for (int cell = 0; cell < sides.length; cell++) {
      if (sides[cell] == side) {
        largest = ++sizes[pieces[cell]] > sizes[largest] ? pieces[cell] : largest;
        touches[pieces[cell]] |= cutAt(sides, cell) > 0;
      }
    }
    for (int cell = 0; cell < sides.length; cell++) {
      if (touches[pieces[cell]] && pieces[cell] != largest) {
        sides[cell] = 1 - side;
      }
    }
  }

  /** Its share by weight, as far as each block can still get a cell. */
  private int blocksOfFirst(int[] sides) {
    int others = Arrays.stream(sides).sum();
    int fewest = Math.max(1, part.blocks - others);
    int most = Math.min(part.blocks - 1, sides.length - others);
    return Math.clamp(Math.round(part.blocks * weightOf(sides) / whole), fewest, most);
  }

  /** Of side 0. */
  private double weightOf(int[] sides) {
    double sum = 0;
    for (int cell = 0; cell < sides.length; cell++) {
      sum += sides[cell] == 0 ? weights[cell] : 0;
    }
    return sum;
  }

  private int cut(int[] sides) {
    return IntStream.range(0, sides.length).map(cell -> cutAt(sides, cell)).sum() / 2;
  }

  private int cutAt(int[] sides, int cell) {
    int cut = 0;
    for (int edge = graph.firstEdge(cell); edge < graph.endEdge(cell); edge++) {
      cut += sides[cell] ^ sides[graph.target(edge)];
    }
    return cut;
  }
}
