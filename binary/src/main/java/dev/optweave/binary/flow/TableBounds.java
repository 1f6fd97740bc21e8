package dev.optweave.binary.flow;

import dev.optweave.binary.isa.Decoder;
import dev.optweave.binary.isa.Flow;
import dev.optweave.binary.isa.Value;
import dev.optweave.core.graph.Graph;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Finds the range check that guards a jump table, by walking back from the load of an entry. */
final class TableBounds {
  static final long NONE = Long.MAX_VALUE;
  private static final int BLOCKS_BACK = 4;
  private static final int ROWS_BACK = 64;
  private static final int PATHS = 8;

  /** What was compared, and how many entries that allows if it proves to be the index. */
  private record Check(Value compared, long entries) {}

  private final Instructions instructions;
  private final Blocks blocks;
  private final Graph predecessors;
  private final IntFunction<Decoder> decoded;

  TableBounds(
      Instructions instructions, Blocks blocks, Graph predecessors, IntFunction<Decoder> decoded) {
    this.instructions = instructions;
    this.blocks = blocks;
    this.predecessors = predecessors;
    this.decoded = decoded;
  }

  /** How many values an index can have before a row, or {@link #NONE}. */
  long entries(Value index, int row) {
    return walk(plain(index), null, -1, blocks.blockOf(row), row, BLOCKS_BACK);
  }

  /**
   * Follows the index and the compared value back through copies until they meet.
   *
   * @param slack 1 or 0 once a branch has let only indexes up to, or below, a limit pass; else -1
   */
  private long walk(
      Value from, @Nullable Check known, int slack, int block, int endRow, int blocksLeft) {
    Value index = from;
    Check check = known;
    int pendingSlack = slack;
    int firstRow = Math.max(blocks.firstRow(block), endRow - ROWS_BACK);
    for (int row = endRow - 1; row >= firstRow; row--) {
      Decoder decoder = decoded.apply(row);
      if (index instanceof Value.Register(int register)
          && decoder.definition(register) instanceof Value definition) {
        index = plain(definition);
        if (definition instanceof Value.Masked(_, long mask) && mask >= 0 && mask < 0xff) {
          return check == null ? mask + 1 : Math.min(mask + 1, check.entries);
        }
      }
      if (check != null
          && check.compared instanceof Value.Register(int register)
          && decoder.definition(register) instanceof Value definition) {
        check = new Check(plain(definition), check.entries);
      } else if (check == null && pendingSlack >= 0 && decoder.setsFlags()) {
        Decoder.Comparison comparison = decoder.comparison();
        if (comparison != null) {
          check = new Check(plain(comparison.left()), limit(comparison.right()) + pendingSlack);
        }
        pendingSlack = -1;
      }
      if (!(index instanceof Value.Register || index instanceof Value.Load)) {
        return NONE;
      } else if (check != null && isSame(check.compared, index)) {
        return check.entries;
      }
    }
    int paths = predecessors.degree(block);
    if (blocksLeft == 0 || firstRow > blocks.firstRow(block) || paths == 0 || paths > PATHS) {
      return NONE;
    }
    long most = 0;
    for (int edge = predecessors.firstEdge(block); edge < predecessors.endEdge(block); edge++) {
      int before = predecessors.target(edge);
      int next = pendingSlack >= 0 ? pendingSlack : slack(before, block);
      most =
          Math.max(most, walk(index, check, next, before, blocks.endRow(before), blocksLeft - 1));
      if (most == NONE) {
        break;
      }
    }
    return most;
  }

  private int slack(int from, int to) {
    int row = blocks.lastRow(from);
    if (instructions.flow(row) != Flow.CONDITIONAL_JUMP) {
      return -1;
    }
    boolean taken = instructions.targetRow(row) == blocks.firstRow(to);
    return switch (decoded.apply(row).condition()) {
      case ABOVE -> taken ? -1 : 1;
      case ABOVE_OR_EQUAL -> taken ? -1 : 0;
      case BELOW -> taken ? 0 : -1;
      case BELOW_OR_EQUAL -> taken ? 1 : -1;
      default -> -1;
    };
  }

  /** A comparison of bytes with 128 or more has a negative immediate. */
  private static long limit(long immediate) {
    return immediate < 0 ? immediate & 0xff : immediate;
  }

  private static boolean isSame(Value a, Value b) {
    return (a instanceof Value.Load x && b instanceof Value.Load y)
        ? x.address().equals(y.address())
        : a.equals(b);
  }

  /** A value without the changes of width that leave a small index as it is. */
  private static Value plain(Value value) {
    return switch (value) {
      case Value.Masked(Value inner, long mask) when (mask & (mask + 1)) == 0 -> plain(inner);
      case Value.SignExtended(Value inner, _) -> plain(inner);
      default -> value;
    };
  }
}
