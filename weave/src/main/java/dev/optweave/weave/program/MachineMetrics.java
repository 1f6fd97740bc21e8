package dev.optweave.weave.program;

import dev.optweave.binary.RowDecoder;
import dev.optweave.binary.flow.Blocks;
import dev.optweave.binary.flow.EdgeKind;
import dev.optweave.binary.flow.Function;
import dev.optweave.core.graph.Graph;
import dev.optweave.core.graph.LoopForest;
import dev.optweave.source.program.Metrics;
import dev.optweave.source.program.ProgramFunction;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.loops.MachineLoop;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Measures the code of a function or an inlined call, without what is inlined into it. */
final class MachineMetrics {
  /** What the copies that stand for one source function add up to. */
  static final class Measure {
    final List<ProgramFunction.Loop> loops = new ArrayList<>();
    int branches;
    int nesting;
    long operations;
    int lastLine;

    void add(Measure other) {
      loops.addAll(other.loops);
      branches += other.branches;
      nesting = Math.max(nesting, other.nesting);
      operations += other.operations;
      lastLine = Math.max(lastLine, other.lastLine);
    }
  }

  private final Function function;
  private final Attribution attribution;
  private final List<MachineLoop> loops;

  /** By loop, how many of the loops around it, and itself, belong to its own scope. */
  private final int[] depths;

  private MachineMetrics(CodeModule module, Function function) {
    this.function = function;
    attribution = module.attribution(function);
    loops = module.loops(function);
    depths = new int[loops.size()];
    for (int loop = 0; loop < depths.length; loop++) {
      depths[loop] = 1 + depthIn(loops.get(loop).scope(), function.loops().parent(loop));
    }
  }

  /** Fills in the measures that are given, by scope. */
  static void take(CodeModule module, Function function, Map<Integer, Measure> measures) {
    MachineMetrics metrics = new MachineMetrics(module, function);
    @Nullable Measure[] byScope = new Measure[metrics.attribution.size()];
    measures.forEach((scope, measure) -> byScope[scope] = measure);
    RowDecoder decoder = module.binary().decoder();
    for (int block = 0; block < function.blocks().size(); block++) {
      metrics.countBlock(block, decoder, byScope);
    }
    for (MachineLoop loop : metrics.loops) {
      if (byScope[loop.scope()] instanceof Measure measure) {
        int line = loop.position().line();
        measure.loops.add(new ProgramFunction.Loop(line, line, metrics.depths[loop.index()]));
      }
    }
  }

  private void countBlock(int block, RowDecoder decoder, @Nullable Measure[] byScope) {
    Blocks blocks = function.blocks();
    int loop = loops.isEmpty() ? -1 : function.loops().loopOf(block);
    for (int row = blocks.firstRow(block); row < blocks.endRow(block); row++) {
      int scope = attribution.scopeOf(row);
      if (!(byScope[scope] instanceof Measure measure)) {
        continue;
      }
      int depth = depthIn(scope, loop);
      measure.operations += Metrics.weight(depth) * operations(decoder, row);
      Position at = attribution.position(row);
      if (at.line() > measure.lastLine && at.file() == attribution.declared(scope).file()) {
        measure.lastLine = at.line();
      }
      if (row == blocks.lastRow(block) && blocks.edges().degree(block) > 1) {
        int[] ways = ways(block);
        measure.branches += Math.max(ways.length - 1, 0);
        depth += ways.length > 1 && staysIn(loop, ways) ? 1 : 0;
      }
      measure.nesting = Math.max(measure.nesting, depth);
    }
  }

  private static long operations(RowDecoder decoder, int row) {
    return switch (decoder.at(row).operation().category()) {
      case ARITHMETIC, DIVIDE -> 1;
      case MULTIPLY_ADD -> 2;
      default -> 0;
    };
  }

  /** The blocks that may follow one, unless an exception is thrown. */
  private int[] ways(int block) {
    Graph edges = function.blocks().edges();
    return IntStream.range(edges.firstEdge(block), edges.endEdge(block))
        .filter(edge -> function.blocks().kind(edge) != EdgeKind.EXCEPTION)
        .map(edges::target)
        .distinct()
        .toArray();
  }

  /** Whether a branch is not the loop's own test. */
  private boolean staysIn(int loop, int[] ways) {
    LoopForest forest = function.loops();
    return loop < 0 || IntStream.of(ways).allMatch(block -> forest.contains(loop, block));
  }

  private int depthIn(int scope, int innermost) {
    int loop = innermost;
    while (loop >= 0 && loops.get(loop).scope() != scope) {
      loop = function.loops().parent(loop);
    }
    return loop < 0 ? 0 : depths[loop];
  }
}
