package dev.optweave.query.cost;

import dev.optweave.weave.cost.CallFrame;
import dev.optweave.weave.cost.CallTree.Node;
import dev.optweave.weave.cost.Cost;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The visible rows of a call tree. A row's key is the ids of its path's frames, joined by dots. */
final class CallRows {
  // A tree starts open along the paths that hold much of the cost.
  private static final double OPEN_SHARE = 0.15;
  private static final int OPEN_LEVELS = 100;

  /** Not a record, whose methods would recurse along the path. */
  private static final class Step {
    final Node node;
    final @Nullable Step parent;
    final int level;
    final boolean underMatch;

    Step(Node node, @Nullable Step parent, boolean underMatch) {
      this.node = node;
      this.parent = parent;
      this.underMatch = underMatch;
      level = parent == null ? -1 : parent.level + 1;
    }

    CallFrame frame() {
      return Objects.requireNonNull(node.frame());
    }

    String key() {
      Deque<String> ids = new ArrayDeque<>();
      for (Step at = this; at.parent != null; at = at.parent) {
        ids.push(Integer.toString(at.frame().id()));
      }
      return String.join(".", ids);
    }
  }

  private final Node root;
  private final FrameSearch search;
  private final Comparator<Cost> order;
  private final Set<Node> toggled = identitySet();

  CallRows(Node root, String search, Comparator<Cost> order, List<String> toggledKeys) {
    this.root = root;
    this.search = new FrameSearch(search);
    this.order = order;
    for (String key : toggledKeys) {
      Node at = root;
      for (String id : key.split("\\.", -1)) {
        at = at == null || !id.matches("\\d{1,9}") ? null : at.child(Integer.parseInt(id));
      }
      if (at != null) {
        toggled.add(at);
      }
    }
  }

  /** A search keeps the paths that lead to a match, and all below it. */
  List<CostEntry> topDown(int event) {
    if (!search.isEmpty()) {
      Set<Node> leading = leadingToMatches();
      return rows(
          step -> step.underMatch || search.matches(step.node) || leading.contains(step.node),
          step -> leading.contains(step.node));
    }
    double least = Math.max(1, OPEN_SHARE * (double) root.cost().total(event));
    return rows(
        _ -> true,
        step -> step.level < OPEN_LEVELS && (double) step.node.cost().total(event) >= least);
  }

  /** A search narrows the first level. */
  List<CostEntry> bottomUp() {
    return rows(
        step -> search.isEmpty() || step.level > 0 || search.matches(step.node), _ -> false);
  }

  private List<CostEntry> rows(Predicate<Step> isShown, Predicate<Step> startsOpen) {
    List<CostEntry> rows = new ArrayList<>();
    Deque<Step> pending = new ArrayDeque<>();
    children(new Step(root, null, false), isShown).forEach(pending::push);
    while (!pending.isEmpty()) {
      Step step = pending.pop();
      boolean expandable = !step.node.children().isEmpty();
      boolean open = expandable && startsOpen.test(step) != toggled.contains(step.node);
      rows.add(
          new CostEntry(
              step.node.cost(),
              step.level,
              expandable,
              open,
              step::key,
              () -> CostSite.of(step.frame())));
      if (open) {
        children(step, isShown).forEach(pending::push);
      }
    }
    return rows;
  }

  /** The last in the order comes first. */
  private List<Step> children(Step step, Predicate<Step> isShown) {
    boolean underMatch = step.underMatch || search.matches(step.node);
    return step.node.children().stream()
        .map(child -> new Step(child, step, underMatch))
        .filter(isShown)
        .sorted(Comparator.comparing(child -> child.node.cost(), order))
        .toList()
        .reversed();
  }

  /** The nodes above each outermost match. */
  private Set<Node> leadingToMatches() {
    Set<Node> leading = identitySet();
    Deque<Step> pending = new ArrayDeque<>(List.of(new Step(root, null, false)));
    while (!pending.isEmpty()) {
      Step step = pending.pop();
      if (search.matches(step.node)) {
        Step above = step.parent;
        while (above != null && leading.add(above.node)) {
          above = above.parent;
        }
      } else {
        step.node.children().forEach(child -> pending.push(new Step(child, step, false)));
      }
    }
    return leading;
  }

  private static Set<Node> identitySet() {
    return Collections.newSetFromMap(new IdentityHashMap<>());
  }
}
