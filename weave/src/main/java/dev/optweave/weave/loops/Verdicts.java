package dev.optweave.weave.loops;

import dev.optweave.binary.RowDecoder;
import dev.optweave.binary.flow.Function;
import dev.optweave.binary.induction.Evolution;
import dev.optweave.binary.induction.TripCount;
import dev.optweave.binary.isa.Operation;
import dev.optweave.binary.vector.VectorUse;
import dev.optweave.core.IntList;
import dev.optweave.core.Lazy;
import dev.optweave.core.graph.Graph;
import dev.optweave.core.graph.LoopForest;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.loops.Nest.Node;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Decides which machine loops of a function are vectorized: whose iterations the lanes hold. */
final class Verdicts {
  /** Compilers unroll up to 16 iterations before they vectorize, and longer loops only after. */
  private static final int LONG_ROW_BYTES = 128;

  private final CodeModule module;
  private final Function function;
  private final LoopForest forest;
  private final Attribution attribution;
  private final Nest nest;
  private final RowDecoder decoder;
  private final Lazy<Graph> predecessors;
  private final Lazy<Set<Position>> scalarStoreLines = new Lazy<>(this::findScalarStoreLines);

  Verdicts(CodeModule module, Function function, Nest nest) {
    this.module = module;
    this.function = function;
    this.nest = nest;
    forest = function.loops();
    predecessors = new Lazy<>(function.blocks().edges()::reversed);
    attribution = module.attribution(function);
    decoder = module.binary().decoder();
  }

  /** By loop, the width of its vectors, or 0. */
  int[] vectorBits(LoopCode[] codes, @Nullable Node[] ties) {
    int[] bits = new int[codes.length];
    boolean[] spansOwnIterations = new boolean[codes.length];
    for (int loop = codes.length - 1; loop >= 0; loop--) {
      Node tie = ties[loop];
      if (forest.isInnermost(loop)) {
        Lazy<Evolution> evolution = evolution(loop);
        VectorUse use = tally(codes[loop], evolution, _ -> true);
        if (use.isVectorized(codes[loop].blocks) && !isOneIteration(loop, tie, use, evolution)) {
          bits[loop] = use.bits();
          spansOwnIterations[loop] = use.bits() == Operation.SCALABLE || use.contiguousBytes() > 0;
        }
      } else if (tie != null && onlyCarriesLanes(loop, bits, spansOwnIterations)) {
        // Its own blocks also hold the set-up and the ends of the inner loops, which don't count.
        VectorUse use = tally(codes[loop], evolution(loop), row -> tie.equals(nest.around(row)));
        if (use.storesVectors() && use.isVectorized(1)) {
          Arrays.fill(bits, loop, forest.subtreeEnd(loop), 0);
          bits[loop] = use.bits();
        }
      }
    }
    return bits;
  }

  /** Whether the inner loops work on vectors whose lanes aren't their own iterations. */
  private boolean onlyCarriesLanes(int loop, int[] bits, boolean[] spansOwnIterations) {
    for (int inner = loop + 1; inner < forest.subtreeEnd(loop); inner = forest.subtreeEnd(inner)) {
      if (bits[inner] == 0 || spansOwnIterations[inner] || !forest.isInnermost(inner)) {
        return false;
      }
    }
    return true;
  }

  /**
   * One iteration can fill vectors too: by copying a struct, or with an inner loop that was
   * vectorized and then unrolled. Neither leaves scalar code for the last iterations.
   */
  private boolean isOneIteration(
      int loop, @Nullable Node tie, VectorUse use, Lazy<Evolution> evolution) {
    IntList rows = use.packedRows();
    boolean allInInnerLoops = tie != null;
    for (int i = 0; i < rows.size() && allInInnerLoops; i++) {
      Node node = nest.around(rows.get(i));
      allInInnerLoops = tie != null && !tie.equals(node) && tie.contains(node);
    }
    boolean isSuspect =
        allInInnerLoops
            ? use.contiguousBytes() >= LONG_ROW_BYTES
            : use.onlyCopies()
                && use.bits() != Operation.SCALABLE
                && !hasConstantTrips(loop, evolution);
    for (int i = 0; i < rows.size() && isSuspect; i++) {
      Position line = line(rows.get(i));
      isSuspect = line.isKnown() && !scalarStoreLines.get().contains(line);
    }
    return isSuspect;
  }

  private boolean hasConstantTrips(int loop, Lazy<Evolution> evolution) {
    return TripCount.of(module.binary(), function, predecessors.get(), loop, evolution.get())
        != null;
  }

  /** The lines that store less than a vector somewhere in the function. */
  private Set<Position> findScalarStoreLines() {
    Set<Position> lines = new HashSet<>();
    for (int row : function.body().rows().toArray()) {
      Operation operation = decoder.at(row).operation();
      if (!operation.packed()
          && operation.memory() instanceof Operation.Access access
          && access.writes()) {
        lines.add(line(row));
      }
    }
    return lines;
  }

  private Position line(int row) {
    Position at = attribution.position(row);
    return new Position(at.file(), at.line(), 0);
  }

  private VectorUse tally(LoopCode code, Lazy<Evolution> evolution, IntPredicate counts) {
    VectorUse use = new VectorUse(module.binary(), decoder, evolution);
    for (int i = 0; i < code.rows.size(); i++) {
      if (counts.test(code.rows.get(i))) {
        use.add(code.rows.get(i));
      }
    }
    return use;
  }

  private Lazy<Evolution> evolution(int loop) {
    return new Lazy<>(() -> new Evolution(module.binary(), function, loop));
  }
}
