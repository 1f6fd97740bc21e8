package dev.optweave.query.flow;

import dev.optweave.binary.flow.Blocks;
import dev.optweave.binary.flow.Function;
import dev.optweave.query.Query;
import dev.optweave.query.words.Name;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selected;
import dev.optweave.weave.selection.Selection;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The control flow around a focus, with a selection marked in it.
 *
 * @param step which of the functions that the focus touches
 * @param changes what the user folded, unfolded and added, in that order
 */
public record ControlFlowQuery(
    Selection selection, @Nullable Focus around, int step, int hops, List<FlowChange> changes)
    implements Query<ControlFlowQuery.ControlFlowAnswer> {
  static final int MOST_EDGES = 2 * Excerpt.MOST_NODES;

  /** The id is a loop's for folding and unfolding, and else a node's. */
  public record FlowChange(FlowAction action, int id) {}

  public enum FlowAction {
    FOLD,
    UNFOLD,
    PREDECESSORS,
    SUCCESSORS
  }

  /** There is no graph if the focus has no code. */
  public record ControlFlowAnswer(int functions, @Nullable FlowGraph graph) {}

  /**
   * Part of one function.
   *
   * @param function its index, which is good for this process only
   * @param main the node to look at first
   * @param shownBlocks with those in folded loops
   * @param blocksLeftOut those around the focus for which there was no room
   * @param full whether no more nodes can be added
   */
  public record FlowGraph(
      int function,
      Name name,
      int main,
      List<FlowNode> nodes,
      List<FlowLoop> loops,
      List<FlowEdge> edges,
      int blocks,
      int shownBlocks,
      int blocksLeftOut,
      int edgesLeftOut,
      boolean full) {}

  @Override
  public ControlFlowAnswer answer(Workspace workspace) {
    Selected centre = workspace.resolve(new Selection(selection.module(), around));
    if (centre.functions().isEmpty()) {
      return new ControlFlowAnswer(0, null);
    }
    Function function = centre.functionAfter(step);
    Blocks blocks = function.blocks();
    int[] seeds = seeds(centre, function);
    if (seeds.length == 0) {
      return new ControlFlowAnswer(centre.functions().size(), null);
    }
    Excerpt excerpt = new Excerpt(blocks.edges(), function.loops(), seeds, hops);
    changes.forEach(change -> apply(change, excerpt, function.loops().size()));
    Drawing drawing = new Drawing(workspace.resolve(selection), function, excerpt);
    List<FlowNode> nodes = drawing.nodes();
    List<FlowEdge> edges = drawing.edges();
    int kept = Math.min(edges.size(), Math.min(MOST_EDGES, 3 * nodes.size() + Excerpt.NODES));
    return new ControlFlowAnswer(
        centre.functions().size(),
        new FlowGraph(
            function.index(),
            Name.of(centre.module().names().of(function)),
            excerpt.nodeOf(seeds[0]),
            nodes,
            drawing.loops(),
            edges.subList(0, kept),
            blocks.size(),
            (int) excerpt.nodes().flatMap(excerpt::blocks).count(),
            excerpt.leftOut(),
            edges.size() - kept,
            nodes.size() >= Excerpt.MOST_NODES));
  }

  /** The blocks with selected code, first the one to look at. Padding is in none. */
  private static int[] seeds(Selected centre, Function function) {
    Blocks blocks = function.blocks();
    IntStream all =
        IntStream.range(0, blocks.size()).filter(block -> blocks.rows(block).anyMatch(centre::has));
    int main = blocks.blockOf(centre.mainRow());
    return main < 0
        ? all.toArray()
        : IntStream.concat(IntStream.of(main), all.filter(block -> block != main)).toArray();
  }

  /** A change to something that isn't there, as after a change of the hops, does nothing. */
  private static void apply(FlowChange change, Excerpt excerpt, int loops) {
    int id = change.id;
    if (change.action == FlowAction.FOLD && id >= 0 && id < loops) {
      excerpt.fold(id);
    } else if (change.action == FlowAction.UNFOLD && id >= 0 && id < loops) {
      excerpt.unfold(id);
    } else if (change.action == FlowAction.PREDECESSORS && id >= 0 && excerpt.shows(id)) {
      excerpt.extend(id, false);
    } else if (change.action == FlowAction.SUCCESSORS && id >= 0 && excerpt.shows(id)) {
      excerpt.extend(id, true);
    }
  }
}
