package dev.optweave.binary.flow;

import dev.optweave.core.graph.LoopForest;
import java.util.List;

/**
 * A function's machine code, with its cold parts.
 *
 * @param index its place among the module's functions, which are in address order
 * @param symbol its linkage name, or one made from its address where it has none
 * @param returns inferred: whether any path through it comes back to the caller
 * @param guessedJumps indirect jumps whose targets couldn't be read from a table
 */
public record Function(
    int index,
    String symbol,
    List<String> aliases,
    Origin origin,
    Body body,
    Blocks blocks,
    LoopForest loops,
    boolean returns,
    int guessedJumps) {

  public int entryRow() {
    return body.firstRow(0);
  }

  /** The innermost loop that holds a row, or -1. */
  public int loopOf(int row) {
    int block = loops.size() == 0 ? -1 : blocks.blockOf(row);
    return block < 0 ? -1 : loops.loopOf(block);
  }

  Function withSymbols(String first, List<String> others) {
    return new Function(index, first, others, origin, body, blocks, loops, returns, guessedJumps);
  }
}
