package dev.optweave.weave.anatomy;

import dev.optweave.binary.RowDecoder;
import dev.optweave.binary.flow.Blocks;
import dev.optweave.binary.flow.Function;
import dev.optweave.binary.isa.Operation;
import dev.optweave.core.Lazy;
import dev.optweave.core.graph.Graph;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.loops.Nest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The function around the loops that are being examined. For use by one thread. */
final class Surroundings {
  final CodeModule module;
  final Function function;
  final Blocks blocks;
  final Graph predecessors;
  final Attribution attribution;
  final RowDecoder decoder;
  final Nest nest;
  final Lazy<ArrayNames> arrayNames = new Lazy<>(() -> new ArrayNames(this));

  /** The rows of each source loop, without those of the source loops inside it. */
  final Map<Nest.Node, List<Integer>> rowsByNode = new HashMap<>();

  private final Map<MachineLoop.Instance, Nest.Node> nodes = new HashMap<>();
  private final Map<Integer, Shape> shapes = new HashMap<>();

  Surroundings(CodeModule module, Function function) {
    this.module = module;
    this.function = function;
    blocks = function.blocks();
    predecessors = blocks.edges().reversed();
    attribution = module.attribution(function);
    decoder = module.binary().decoder();
    nest = new Nest(attribution, module.sources());
    for (int row : function.body().rows().toArray()) {
      if (nest.around(row) instanceof Nest.Node node && blocks.blockOf(row) >= 0) {
        rowsByNode.computeIfAbsent(node, _ -> new ArrayList<>()).add(row);
        for (Nest.Node outer = node; outer != null; outer = outer.parent()) {
          if (nodes.putIfAbsent(instance(outer), outer) != null) {
            break;
          }
        }
      }
    }
  }

  MachineLoop.Instance instance(Nest.Node node) {
    return new MachineLoop.Instance(function, node.scope(), node.position());
  }

  /** The source loops that left any code. */
  Iterable<Nest.Node> nodes() {
    return nodes.values();
  }

  Nest.@Nullable Node node(MachineLoop loop) {
    return nodes.get(loop.instance());
  }

  @Nullable MachineLoop parent(MachineLoop loop) {
    int parent = function.loops().parent(loop.index());
    return parent < 0 ? null : module.loops(function).get(parent);
  }

  Shape shape(MachineLoop loop) {
    return shapes.computeIfAbsent(loop.index(), _ -> new Shape(this, loop));
  }

  Operation operation(int row) {
    return decoder.at(row).operation();
  }

  /** Whether an instruction stores to other memory than a stack slot. */
  boolean storesData(int row) {
    return operation(row).memory() instanceof Operation.Access access
        && access.writes()
        && !arrayNames.get().isSlot(access, row);
  }

  /** An outer loop's own blocks also hold the ends of its inner loops, which are left out here. */
  List<Integer> ownRows(MachineLoop loop) {
    Nest.Node node = function.loops().isInnermost(loop.index()) ? null : node(loop);
    return Arrays.stream(function.loops().ownNodes(loop.index()))
        .flatMap(blocks::rows)
        .filter(
            row ->
                node == null || node.equals(nest.around(row)) || !node.contains(nest.around(row)))
        .boxed()
        .toList();
  }

  /** The blocks nearest to a start along some edges, up to a number, that pass a test. */
  static Set<Integer> near(Graph edges, int start, int most, IntPredicate passable) {
    Set<Integer> seen = new LinkedHashSet<>();
    List<Integer> queue = new ArrayList<>(List.of(start));
    for (int i = 0; i < queue.size() && seen.size() < most; i++) {
      int block = queue.get(i);
      for (int edge = edges.firstEdge(block); edge < edges.endEdge(block); edge++) {
        if (passable.test(edges.target(edge)) && seen.add(edges.target(edge))) {
          queue.add(edges.target(edge));
        }
      }
    }
    return seen;
  }
}
