package dev.optweave.query.cost;

import dev.optweave.query.Query;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.cost.CallFrame;
import dev.optweave.weave.cost.CallTree;
import dev.optweave.weave.cost.CallTree.Node;
import dev.optweave.weave.selection.Scope;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The widest frames of a flame graph.
 *
 * @param inverted whether it starts from where the samples fell, and goes on to the callers
 * @param zoom the ids of the frames that lead to the one that fills the width
 */
public record FlameQuery(
    Scope scope, int event, boolean inverted, List<Integer> zoom, String search)
    implements Query<FlameQuery.FlameAnswer> {
  static final int MOST_FRAMES = 2500;

  /** A narrower share of the width is less than a pixel. */
  private static final double NARROWEST = 1.0 / 2000;

  /**
   * The frames in preorder, from the whole down through the zoom.
   *
   * @param matched the weight of all samples with a frame that matches the search
   * @param cut whether frames that are wide enough to see were left out
   */
  public record FlameAnswer(
      List<FlameFrame> frames, List<CostSite> sites, long matched, boolean cut) {}

  /**
   * A frame.
   *
   * @param id good for this process only
   * @param site an index into the sites; null for the whole
   */
  public record FlameFrame(
      int id, int depth, @Nullable Integer site, long width, boolean matches, Spent spent) {}

  private record Visit(Node node, int depth) {}

  @Override
  public FlameAnswer answer(Workspace workspace) {
    CallTree tree = Weighing.checked(workspace.costs(scope), event).callTree();
    Node root = inverted ? tree.bottomUp() : tree.topDown();
    ToLongFunction<Node> width =
        node ->
            inverted && node.frame() != null ? node.cost().self(event) : node.cost().total(event);
    Set<Node> kept = Collections.newSetFromMap(new IdentityHashMap<>());
    Node top = root;
    for (int id : zoom) {
      if (!(top.child(id) instanceof Node child) || width.applyAsLong(child) == 0) {
        break;
      }
      kept.add(top);
      top = child;
    }
    boolean cut = keepWidest(top, width, kept);

    FrameSearch found = new FrameSearch(search);
    List<FlameFrame> frames = new ArrayList<>();
    List<CostSite> sites = new ArrayList<>();
    Map<CallFrame, Integer> numbers = new HashMap<>();
    Deque<Visit> pending = new ArrayDeque<>(List.of(new Visit(root, 0)));
    while (!pending.isEmpty()) {
      Visit visit = pending.pop();
      Node node = visit.node;
      CallFrame frame = node.frame();
      if (frame != null && numbers.putIfAbsent(frame, sites.size()) == null) {
        sites.add(CostSite.of(frame));
      }
      frames.add(
          new FlameFrame(
              frame == null ? -1 : frame.id(),
              visit.depth,
              numbers.get(frame),
              width.applyAsLong(node),
              found.matches(node),
              Spent.of(node.cost())));
      node.children().stream()
          .filter(kept::contains)
          .sorted(Comparator.comparingLong(width))
          .forEach(child -> pending.push(new Visit(child, visit.depth + 1)));
    }
    return new FlameAnswer(frames, sites, found.weightIn(tree.topDown(), event), cut);
  }

  /** Returns whether it ran out of room. */
  private static boolean keepWidest(Node top, ToLongFunction<Node> width, Set<Node> kept) {
    double narrowest = Math.max(1, NARROWEST * (double) width.applyAsLong(top));
    PriorityQueue<Node> widest = new PriorityQueue<>(Comparator.comparingLong(width).reversed());
    widest.add(top);
    for (int room = MOST_FRAMES; room > 0 && !widest.isEmpty(); room--) {
      Node node = widest.remove();
      kept.add(node);
      node.children().stream()
          .filter(child -> (double) width.applyAsLong(child) >= narrowest)
          .forEach(widest::add);
    }
    return !widest.isEmpty();
  }
}
