package dev.optweave.binary.induction;

import dev.optweave.binary.Binary;
import dev.optweave.binary.RowDecoder;
import dev.optweave.binary.flow.Function;
import dev.optweave.binary.isa.Decoder.Condition;
import dev.optweave.core.graph.Graph;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How often a machine loop's only exit test runs, where constants decide that. */
public record TripCount(long trips, int testRow) {
  private static final int BLOCKS_BACK = 8;

  public static @Nullable TripCount of(
      Binary binary, Function function, Graph predecessors, int loop, Evolution evolution) {
    if (evolution.exits().size() != 1) {
      return null;
    }
    Evolution.Exit exit = evolution.exits().getFirst();
    Linear tested = exit.difference();
    long step = evolution.counterStep();
    if (tested == null || step == 0) {
      return null;
    }
    Linear first = onEntry(binary, function, predecessors, loop).substitute(tested);
    Condition jump = binary.decoder().at(exit.row()).condition();
    Condition stays = exit.leavesWhenTaken() ? jump.negated() : jump;
    // Registers' 32-bit halves aren't told apart, so only differences that fit in one are trusted.
    int start = (int) first.constant();
    long passes = first.isConstant() ? passes(start, step, stays) : -1;
    return passes < 0 ? null : new TripCount(passes + 1, exit.row());
  }

  /** How many of first, first + step, … stand in a relation to zero before one doesn't; or -1. */
  private static long passes(long first, long step, Condition stays) {
    long distance = step > 0 ? -first : first;
    long size = Math.abs(step);
    if (distance < 0) {
      return -1;
    }
    return switch (stays) {
      case NOT_EQUAL -> distance % size == 0 ? distance / size : -1;
      case LESS, BELOW -> step > 0 ? Math.ceilDiv(distance, size) : -1;
      case GREATER, ABOVE -> step < 0 ? Math.ceilDiv(distance, size) : -1;
      case LESS_OR_EQUAL, BELOW_OR_EQUAL -> step > 0 ? distance / size + 1 : -1;
      case GREATER_OR_EQUAL, ABOVE_OR_EQUAL -> step < 0 ? distance / size + 1 : -1;
      case EQUAL, OTHER -> -1;
    };
  }

  /** The state after the blocks that every entry to the loop has just passed. */
  private static State onEntry(Binary binary, Function function, Graph predecessors, int loop) {
    Deque<Integer> chain = new ArrayDeque<>();
    int block = function.loops().header(loop);
    while (chain.size() < BLOCKS_BACK) {
      int[] before =
          IntStream.range(predecessors.firstEdge(block), predecessors.endEdge(block))
              .map(predecessors::target)
              .filter(it -> !chain.isEmpty() || !function.loops().contains(loop, it))
              .toArray();
      if (before.length != 1) {
        break;
      }
      block = before[0];
      chain.push(block);
    }
    State state = new State(binary.isa());
    RowDecoder decoder = binary.decoder();
    for (int member : chain) {
      // These rows get numbers of their own: the same block can lie in a loop that was executed.
      function.blocks().rows(member).forEach(row -> state.execute(decoder.at(row), ~row));
    }
    return state;
  }
}
