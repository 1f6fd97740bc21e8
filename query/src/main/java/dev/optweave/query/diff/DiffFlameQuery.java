package dev.optweave.query.diff;

import dev.optweave.query.Query;
import dev.optweave.query.words.Name;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.cost.CallFrame;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selection;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The call paths of two runs, with what each cost in both.
 *
 * @param zoom the key of the frame within which small frames are wanted too
 */
public record DiffFlameQuery(Compared compared, @Nullable Integer zoom)
    implements Query<DiffFlameQuery.DiffFlameAnswer> {
  private static final double SMALLEST_SHARE = 1 / 1000.0;
  private static final int MOST_FRAMES = 4000;

  /** No event and no frames unless both subjects have a profile. */
  public record DiffFlameAnswer(@Nullable String event, List<DiffFrame> frames) {}

  /** Frames stand in preorder. */
  public record DiffFrame(
      int key, int depth, String label, Measure cost, @Nullable Selection target) {}

  private record Key(Compared compared) {}

  private record Visit(MergedCalls.Node node, int depth, double least) {}

  @Override
  public DiffFlameAnswer answer(Workspace workspace) {
    if (!(compared.differences(workspace).costs instanceof MeasuredCosts costs)) {
      return new DiffFlameAnswer(null, List.of());
    }
    MergedCalls.Node root =
        workspace
            .recent()
            .get(new Key(compared), MergedCalls.class, () -> new MergedCalls(costs))
            .root;
    List<DiffFrame> frames = new ArrayList<>();
    Deque<Visit> visits =
        new ArrayDeque<>(List.of(new Visit(root, 0, SMALLEST_SHARE * weight(root))));
    while (!visits.isEmpty() && frames.size() < MOST_FRAMES) {
      Visit visit = visits.pop();
      MergedCalls.Node node = visit.node;
      frames.add(
          new DiffFrame(
              node.id,
              visit.depth,
              Name.of(node.name).text(),
              costs.judge(node.series(true), node.series(false)),
              target(workspace, node)));
      double least = Objects.equals(zoom, node.id) ? SMALLEST_SHARE * weight(node) : visit.least;
      node.children.values().stream()
          .filter(it -> weight(it) > least)
          .sorted(Comparator.comparingDouble(DiffFlameQuery::weight))
          .forEach(it -> visits.push(new Visit(it, visit.depth + 1, least)));
    }
    return new DiffFlameAnswer(costs.event(), frames);
  }

  private static double weight(MergedCalls.Node node) {
    return Math.max(node.series(true).mean(), node.series(false).mean());
  }

  private static @Nullable Selection target(Workspace workspace, MergedCalls.Node node) {
    if (node.loop != null) {
      return ChangesQuery.target(workspace, node.loop);
    }
    return node.frame instanceof CallFrame frame && frame.focus() instanceof Focus focus
        ? new Selection(frame.image().name(), focus)
        : null;
  }
}
