package dev.optweave.binary.induction;

import dev.optweave.binary.Binary;
import dev.optweave.binary.RowDecoder;
import dev.optweave.binary.flow.Blocks;
import dev.optweave.binary.flow.Function;
import dev.optweave.binary.isa.Decoder;
import dev.optweave.binary.isa.Flow;
import dev.optweave.binary.isa.Operation;
import dev.optweave.binary.isa.Value;
import dev.optweave.core.graph.Graph;
import dev.optweave.core.graph.LoopForest;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One trip through a machine loop, executed on symbols. */
public final class Evolution {
  /** Each loop around a block executes it again, so very large ones are left unknown. */
  private static final int MOST_INSTRUCTIONS = 4000;

  private static final int CHAIN = 4;

  /** A memory access in the loop's own blocks. */
  public record Reference(int row, Operation operation, Operation.Access access, Linear address) {}

  /** A conditional jump out of the loop, and the difference that it compares with zero. */
  record Exit(int row, @Nullable Linear difference, boolean leavesWhenTaken) {}

  private final Function function;
  private final LoopForest forest;
  private final int loop;
  private final RowDecoder decoder;
  private final List<Reference> references = new ArrayList<>();
  private final List<Exit> exits = new ArrayList<>();
  private @Nullable State atEnd;

  public Evolution(Binary binary, Function function, int loop) {
    this.function = function;
    this.loop = loop;
    forest = function.loops();
    decoder = binary.decoder();
    int[] blocks = forest.allNodes(loop).limit(MOST_INSTRUCTIONS).toArray();
    int instructions = 0;
    for (int block : blocks) {
      instructions += function.blocks().instructions(block);
    }
    if (instructions < MOST_INSTRUCTIONS && !forest.isIrreducible(loop)) {
      run(blocks, new State(binary.isa()));
    }
  }

  /** Empty for an irreducible or very large loop. */
  public List<Reference> references() {
    return references;
  }

  List<Exit> exits() {
    return exits;
  }

  /** The constant step of what the last exit test compares, or 0. */
  public long counterStep() {
    Linear tested = exits.isEmpty() ? null : exits.getLast().difference();
    return tested == null ? 0 : stride(tested).amount();
  }

  public Stride stride(Linear value) {
    return stride(value, CHAIN);
  }

  private Stride stride(Linear value, int depth) {
    Stride sum = Stride.NONE;
    for (Map.Entry<Atom, Long> term : value.terms().entrySet()) {
      sum = sum.plus(stride(term.getKey(), depth), term.getValue());
    }
    return sum;
  }

  private Stride stride(Atom atom, int depth) {
    if (atom instanceof Atom.Result result) {
      return result.isFromData() ? Stride.INDIRECT : Stride.UNKNOWN;
    } else if (atEnd == null || depth == 0) {
      return Stride.UNKNOWN;
    }
    Linear end = atEnd.get(atom);
    Linear change = end.plus(Linear.of(atom), -1);
    if (change.isConstant()) {
      boolean moves =
          atom instanceof Atom.Memory at && !stride(at.address(), depth - 1).isInvariant();
      return moves ? Stride.INDIRECT : new Stride(Stride.Kind.CONSTANT, change.constant());
    } else if (change.terms().containsKey(atom)) {
      return stride(end, depth - 1); // A copy that lags one trip behind.
    }
    Stride ofChange = stride(change, depth - 1);
    if (ofChange.isInvariant()) {
      return new Stride(Stride.Kind.VARIABLE, 0);
    }
    return ofChange.kind() == Stride.Kind.INDIRECT ? ofChange : Stride.UNKNOWN;
  }

  /** Visits each block once all its predecessors are done, back edges aside. */
  private void run(int[] members, State start) {
    Blocks blocks = function.blocks();
    Graph edges = blocks.edges();
    Map<Integer, Integer> waiting = new HashMap<>();
    for (int block : members) {
      for (int edge = edges.firstEdge(block); edge < edges.endEdge(block); edge++) {
        if (isForward(block, edges.target(edge))) {
          waiting.merge(edges.target(edge), 1, Integer::sum);
        }
      }
    }
    Map<Integer, State> states = new HashMap<>(Map.of(forest.header(loop), start));
    Deque<Integer> ready = new ArrayDeque<>(states.keySet());
    int done = 0;
    for (; !ready.isEmpty(); done++) {
      int block = ready.pop();
      State state = states.getOrDefault(block, start);
      execute(block, state);
      for (int edge = edges.firstEdge(block); edge < edges.endEdge(block); edge++) {
        int target = edges.target(edge);
        if (target == forest.header(loop)) {
          atEnd = joined(atEnd, state, blocks.lastRow(block));
        } else if (isForward(block, target)) {
          states.put(target, joined(states.get(target), state, blocks.firstRow(target)));
          if (waiting.merge(target, -1, Integer::sum) == 0) {
            ready.push(target);
          }
        }
      }
    }
    atEnd = done == members.length ? atEnd : null; // Else an irreducible loop lies inside.
  }

  private void execute(int block, State state) {
    Blocks blocks = function.blocks();
    int inner = forest.loopOf(block);
    if (inner != loop && forest.header(inner) == block) {
      State after = state.copy(); // Whatever the inner loop changes is unknown from here on.
      forest
          .allNodes(inner)
          .flatMap(blocks::rows)
          .forEach(row -> after.execute(decoder.at(row), row));
      state.join(after, blocks.firstRow(block));
    }
    Linear difference = null;
    for (int row = blocks.firstRow(block); row < blocks.endRow(block); row++) {
      Decoder decoded = decoder.at(row);
      Atom unknown = new Atom.Result(row, -1, false);
      Operation operation = decoded.operation();
      if (inner == loop && operation.memory() instanceof Operation.Access access) {
        references.add(
            new Reference(row, operation, access, state.evaluate(access.address(), unknown)));
      }
      Value tested = decoded.difference();
      if (tested != null || decoded.setsFlags()) {
        difference = tested == null ? null : state.evaluate(tested, unknown);
      }
      state.execute(decoded, row);
    }
    Graph edges = blocks.edges();
    for (int edge = edges.firstEdge(block); edge < edges.endEdge(block); edge++) {
      if (!forest.contains(loop, edges.target(edge))) {
        int row = blocks.lastRow(block);
        boolean isTest = inner == loop && decoder.at(row).flow() == Flow.CONDITIONAL_JUMP;
        exits.add(
            new Exit(
                row, isTest ? difference : null, blocks.firstRow(edges.target(edge)) != row + 1));
      }
    }
  }

  private boolean isForward(int from, int to) {
    int entered = forest.loopOf(to);
    return forest.contains(loop, to)
        && !(forest.header(entered) == to && forest.contains(entered, from));
  }

  private static State joined(@Nullable State known, State arriving, int row) {
    if (known == null) {
      return arriving.copy();
    }
    known.join(arriving, row);
    return known;
  }
}
