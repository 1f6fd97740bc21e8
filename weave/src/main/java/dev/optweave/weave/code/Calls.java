package dev.optweave.weave.code;

import dev.optweave.binary.flow.Blocks;
import dev.optweave.binary.flow.Function;
import dev.optweave.binary.flow.Instructions;
import dev.optweave.binary.flow.Origin;
import dev.optweave.binary.isa.Flow;
import dev.optweave.core.IntList;
import dev.optweave.core.LongList;
import dev.optweave.core.Parallel;
import dev.optweave.core.graph.Graph;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A module's calls and tail calls by their rows, from either end. A call to a stub of the procedure
 * linkage table counts as one to what the stub leads to.
 */
public final class Calls {
  private final CodeModule module;
  private final Instructions instructions;

  /** By function, sorted: each call's scope in the upper half and its row in the lower. */
  private final List<long[]> made;

  /** From a function's index to the rows that call it. */
  private final Graph received;

  Calls(CodeModule module) {
    this.module = module;
    instructions = module.instructions();
    List<Function> functions = module.functions();
    made = Parallel.map(functions.size(), i -> find(functions.get(i)));
    IntList callees = new IntList();
    IntList rows = new IntList();
    for (Function function : functions) {
      for (long call : made.get(function.index())) {
        if (function.origin() != Origin.PLT && callee((int) call) instanceof Function callee) {
          callees.add(callee.index());
          rows.add((int) call);
        }
      }
    }
    received = Graph.of(functions.size(), callees, rows);
  }

  /** The calls of a function (scope 0) or of an inlined call, without those inlined into it. */
  public IntStream from(Function function, int scope) {
    long[] calls = made.get(function.index());
    return Arrays.stream(calls, firstOf(calls, scope), firstOf(calls, scope + 1))
        .mapToInt(call -> (int) call);
  }

  public IntStream to(Function function) {
    return IntStream.range(received.firstEdge(function.index()), received.endEdge(function.index()))
        .map(received::target);
  }

  /** Null for a call that leaves the module or goes through a pointer. */
  public @Nullable Function callee(int row) {
    int target = instructions.targetRow(pastStub(row));
    return target < 0 ? null : module.code().functionOf(target);
  }

  /** The symbol of another module that a call leads to, if it does. */
  public @Nullable String imported(int row) {
    return instructions.targetImport(pastStub(row));
  }

  private static int firstOf(long[] calls, int scope) {
    int found = Arrays.binarySearch(calls, (long) scope << 32);
    return found >= 0 ? found : -found - 1;
  }

  private int pastStub(int row) {
    int target = instructions.targetRow(row);
    if (target >= 0 && module.code().functionOf(target).origin() == Origin.PLT) {
      for (int jump = target, end = module.code().endOfPart(target); jump < end; jump++) {
        if (instructions.flow(jump) == Flow.INDIRECT_JUMP) {
          return hasTarget(jump) ? jump : row;
        }
      }
    }
    return row;
  }

  private long[] find(Function function) {
    Attribution attribution = module.attribution(function);
    Blocks blocks = function.blocks();
    LongList found = new LongList();
    for (int block = 0; block < blocks.size(); block++) {
      for (int row = blocks.firstRow(block), last = blocks.lastRow(block); row <= last; row++) {
        if (instructions.isCall(row) || (row == last && endsInTailCall(function, block))) {
          found.add((long) attribution.scopeOf(row) << 32 | row);
        }
      }
    }
    long[] calls = found.toArray();
    Arrays.sort(calls);
    return calls;
  }

  /** A jump through a pointer is taken for one if it has no successor in the function. */
  private boolean endsInTailCall(Function function, int block) {
    int row = function.blocks().lastRow(block);
    boolean leaves = hasTarget(row) && function.body().position(instructions.targetRow(row)) < 0;
    return switch (instructions.flow(row)) {
      case JUMP, CONDITIONAL_JUMP -> leaves && function.origin() != Origin.PLT;
      case INDIRECT_JUMP -> leaves || function.blocks().edges().degree(block) == 0;
      default -> false;
    };
  }

  private boolean hasTarget(int row) {
    return instructions.targetRow(row) >= 0 || instructions.targetImport(row) != null;
  }
}
