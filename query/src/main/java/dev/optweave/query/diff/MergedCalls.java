package dev.optweave.query.diff;

import dev.optweave.query.words.Place;
import dev.optweave.weave.cost.CallFrame;
import dev.optweave.weave.cost.CallTree;
import dev.optweave.weave.diff.Identities;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The call trees of two runs as one. A function is the same frame whether it was inlined or called,
 * and a source loop one frame whatever machine loops it became.
 */
final class MergedCalls {
  private static final Pattern START_UP = Pattern.compile("_start|__libc_start_\\w+");

  /** A call path. */
  static final class Node {
    final int id;
    final String name;

    /** That of the new run if it has the path, or else the old one's. */
    @Nullable CallFrame frame;

    final @Nullable Entry loop;
    final Map<Object, Node> children = new LinkedHashMap<>();
    private final double[][] totals;
    private final long[] samples = new long[2];

    private Node(int id, String name, @Nullable Entry loop, MeasuredCosts costs) {
      this.id = id;
      this.name = name;
      this.loop = loop;
      totals = new double[][] {new double[costs.repeats(true)], new double[costs.repeats(false)]};
    }

    Noise.Series series(boolean isOld) {
      return new Noise.Series(totals[isOld ? 0 : 1], samples[isOld ? 0 : 1]);
    }
  }

  private record Visit(CallTree.Node from, Node into, boolean counts) {}

  final Node root;
  private final MeasuredCosts costs;
  private int size;

  MergedCalls(MeasuredCosts costs) {
    this.costs = costs;
    root = new Node(size++, "all", null, costs);
    for (boolean isOld : List.of(true, false)) {
      ProfiledRuns runs = costs.runs(isOld);
      for (int repeat = 0; repeat < runs.repeats.size(); repeat++) {
        add(runs, repeat, isOld);
      }
    }
  }

  private void add(ProfiledRuns runs, int repeat, boolean isOld) {
    int event = runs.repeats.get(repeat).event(runs.event);
    Deque<Visit> visits =
        new ArrayDeque<>(
            List.of(new Visit(runs.repeats.get(repeat).callTree().topDown(), root, true)));
    while (!visits.isEmpty()) {
      Visit visit = visits.pop();
      if (visit.counts) {
        visit.into.totals[isOld ? 0 : 1][repeat] += runs.scale() * visit.from.cost().total(event);
        visit.into.samples[isOld ? 0 : 1] += visit.from.cost().totalSamples(event);
      }
      for (CallTree.Node child : visit.from.children()) {
        Node into = child(visit.into, Objects.requireNonNull(child.frame()), isOld);
        visits.push(new Visit(child, into, !into.equals(visit.into)));
      }
    }
  }

  /**
   * The parent itself for start-up code, and for a loop that the other run can't be held against.
   */
  private Node child(Node parent, CallFrame frame, boolean isOld) {
    Node child;
    if (frame.place() instanceof CallFrame.InLoop) {
      Entry loop = costs.owners().of(frame, new CostOwners.Owners(null, null), isOld).loop();
      if (loop == null || loop.equals(parent.loop)) {
        return parent;
      }
      DiffRow.Site site = loop.sites.either();
      String place =
          new Place(Objects.requireNonNull(site.file()), Objects.requireNonNull(site.line()))
              .brief();
      child =
          parent.children.computeIfAbsent(
              loop, _ -> new Node(size++, "loop at " + place, loop, costs));
    } else {
      String name =
          Identities.plain(frame.name()).replaceFirst("\\.(isra|constprop|part|lto_priv)\\..*", "");
      if (parent.equals(root) && START_UP.matcher(name).matches()) {
        return parent;
      }
      child = parent.children.computeIfAbsent(name, _ -> new Node(size++, name, null, costs));
    }
    child.frame = frame;
    return child;
  }
}
