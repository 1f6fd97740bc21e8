package dev.optweave.binary.flow;

import dev.optweave.core.Sorted;
import dev.optweave.core.graph.Graph;
import java.util.stream.IntStream;

/** A function's basic blocks and their edges. Block 0 is the entry; padding is in no block. */
public final class Blocks {
  private static final EdgeKind[] KINDS = EdgeKind.values();

  private final Body body;
  private final int[] positions;
  private final int[] firstRows;
  private final int[] endRows;
  private final Graph edges;
  private final byte[] kinds;

  Blocks(Body body, int[] positions, int[] firstRows, int[] endRows, Graph edges, byte[] kinds) {
    this.body = body;
    this.positions = positions;
    this.firstRows = firstRows;
    this.endRows = endRows;
    this.edges = edges;
    this.kinds = kinds;
  }

  public int size() {
    return firstRows.length;
  }

  public int firstRow(int block) {
    return firstRows[block];
  }

  public int endRow(int block) {
    return endRows[block];
  }

  public int lastRow(int block) {
    return endRows[block] - 1;
  }

  public IntStream rows(int block) {
    return IntStream.range(firstRows[block], endRows[block]);
  }

  public int instructions(int block) {
    return endRows[block] - firstRows[block];
  }

  /** The block that holds a row, or -1. */
  public int blockOf(int row) {
    int block = Sorted.floor(positions, body.position(row));
    return block >= 0 && row >= firstRows[block] && row < endRows[block] ? block : -1;
  }

  public Graph edges() {
    return edges;
  }

  public EdgeKind kind(int edge) {
    return KINDS[kinds[edge]];
  }

  public static String label(int block) {
    return "B" + block;
  }
}
