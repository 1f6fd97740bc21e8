package dev.optweave.query.flow;

import dev.optweave.binary.flow.Blocks;
import dev.optweave.binary.flow.EdgeKind;
import dev.optweave.binary.flow.Function;
import dev.optweave.core.graph.Graph;
import dev.optweave.core.graph.LoopForest;
import dev.optweave.core.names.Demangler;
import dev.optweave.query.asm.LoopParts;
import dev.optweave.query.flow.FlowNode.BlockEnd;
import dev.optweave.query.words.Foci;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.selection.Selected;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Describes the nodes, loops and edges of an excerpt. */
final class Drawing {
  /** A block's line is judged from this many of its instructions. */
  private static final int SAMPLED_ROWS = 256;

  private static final int NAMED_CALLEES = 3;

  private final Selected selected;
  private final CodeModule code;
  private final Function function;
  private final Blocks blocks;
  private final LoopForest forest;
  private final Excerpt excerpt;

  /** The loops that are a node or directly hold one. */
  private final BitSet drawn = new BitSet();

  Drawing(Selected selected, Function function, Excerpt excerpt) {
    this.selected = selected;
    this.function = function;
    this.excerpt = excerpt;
    code = selected.module();
    blocks = function.blocks();
    forest = function.loops();
    for (int node : excerpt.nodes().toArray()) {
      for (int loop : new int[] {excerpt.foldedLoop(node), loopAround(node)}) {
        if (loop >= 0) {
          drawn.set(loop);
        }
      }
    }
  }

  List<FlowNode> nodes() {
    LoopParts parts = new LoopParts(function);
    return excerpt.nodes().mapToObj(node -> node(node, parts)).toList();
  }

  /** Each comes after those around it. */
  List<FlowLoop> loops() {
    int[] counts = selected.countByLoop(function);
    return drawn.stream().mapToObj(loop -> loop(loop, counts[loop])).toList();
  }

  /** First the edges that give the graph its shape, then those of indirect jumps and exceptions. */
  List<FlowEdge> edges() {
    Set<FlowEdge> all = new LinkedHashSet<>();
    Graph graph = blocks.edges();
    for (int block : excerpt.nodes().flatMap(excerpt::blocks).toArray()) {
      int from = excerpt.nodeOf(block);
      for (int edge = graph.firstEdge(block); edge < graph.endEdge(block); edge++) {
        int target = graph.target(edge);
        int to = excerpt.nodeOf(target);
        if (excerpt.shows(to) && (from != to || excerpt.foldedLoop(from) < 0)) {
          all.add(new FlowEdge(from, to, blocks.kind(edge), isBack(block, target)));
        }
      }
    }
    List<FlowEdge> first = new ArrayList<>();
    List<FlowEdge> rest = new ArrayList<>();
    BitSet reached = new BitSet();
    for (FlowEdge edge : all) {
      (isDirect(edge.kind()) || !reached.get(edge.to()) ? first : rest).add(edge);
      reached.set(edge.to());
    }
    first.addAll(rest);
    return first;
  }

  private static boolean isDirect(EdgeKind kind) {
    return kind == EdgeKind.FALL_THROUGH || kind == EdgeKind.JUMP || kind == EdgeKind.BRANCH;
  }

  private boolean isBack(int block, int target) {
    for (int loop = forest.loopOf(target);
        loop >= 0 && forest.header(loop) == target;
        loop = forest.parent(loop)) {
      if (forest.contains(loop, block)) {
        return true;
      }
    }
    return false;
  }

  private FlowNode node(int node, LoopParts parts) {
    int folded = excerpt.foldedLoop(node);
    MachineLoop loop = folded < 0 ? null : code.loops(function).get(folded);
    LoopParts.Role role = loop == null ? parts.of(node) : null;
    Position position = loop == null ? commonestLine(node) : loop.position();
    return new FlowNode(
        node,
        loop == null ? Blocks.label(node) : loop.label(),
        loop == null ? null : folded,
        drawnAround(loopAround(node)),
        Place.of(code, position),
        Place.textOf(code, position),
        loop == null ? callees(node) : List.of(),
        role == null ? null : role.part(),
        role == null ? null : forest.label(role.loop()),
        loop == null ? end(node) : null,
        excerpt.blocks(node).map(blocks::instructions).sum(),
        (int) excerpt.blocks(node).flatMap(blocks::rows).filter(selected::has).count(),
        (int) excerpt.hiddenNeighbours(node, false).count(),
        (int) excerpt.hiddenNeighbours(node, true).count(),
        loop == null
            ? Foci.rows(code, blocks.firstRow(node), blocks.lastRow(node))
            : Foci.loop(code, loop));
  }

  private FlowLoop loop(int index, int selectedRows) {
    MachineLoop loop = code.loops(function).get(index);
    return new FlowLoop(
        index,
        drawnAround(forest.parent(index)),
        loop.label(),
        Place.of(code, loop.position()),
        Place.textOf(code, loop.position()),
        excerpt.shows(blocks.size() + index),
        loop.vectorBits(),
        loop.isIrreducible(),
        (int) forest.allNodes(index).count(),
        (int) forest.allNodes(index).filter(block -> !excerpt.shows(excerpt.nodeOf(block))).count(),
        selectedRows == forest.allNodes(index).map(blocks::instructions).sum(),
        Foci.loop(code, loop));
  }

  private int loopAround(int node) {
    int folded = excerpt.foldedLoop(node);
    return folded < 0 ? forest.loopOf(node) : forest.parent(folded);
  }

  private @Nullable Integer drawnAround(int innermost) {
    int loop = innermost;
    while (loop >= 0 && !drawn.get(loop)) {
      loop = forest.parent(loop);
    }
    return loop < 0 ? null : loop;
  }

  private Position commonestLine(int block) {
    Attribution attribution = code.attribution(function);
    Map<Position, Integer> counts = new LinkedHashMap<>();
    blocks
        .rows(block)
        .limit(SAMPLED_ROWS)
        .mapToObj(attribution::position)
        .filter(Position::isKnown)
        .forEach(at -> counts.merge(new Position(at.file(), at.line(), 0), 1, Integer::sum));
    return counts.isEmpty()
        ? Position.UNKNOWN
        : Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
  }

  private List<String> callees(int block) {
    return blocks
        .rows(block)
        .filter(code.instructions()::isCall)
        .mapToObj(code.code()::calleeSymbol)
        .filter(symbol -> !symbol.isEmpty())
        .distinct()
        .limit(NAMED_CALLEES)
        .map(symbol -> Name.of(Demangler.demangle(symbol)).brief())
        .toList();
  }

  private @Nullable BlockEnd end(int block) {
    if (blocks.edges().degree(block) > 0) {
      return null;
    }
    return switch (code.instructions().flow(blocks.lastRow(block))) {
      case RETURN -> BlockEnd.RETURNS;
      case CALL, INDIRECT_CALL, TRAP -> BlockEnd.STOPS;
      default -> BlockEnd.LEAVES;
    };
  }
}
