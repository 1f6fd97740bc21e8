package dev.optweave.weave.cost;

import dev.optweave.core.IntList;
import dev.optweave.core.LongList;
import dev.optweave.profile.Stacks;
import dev.optweave.weave.cost.Callers.Source;
import dev.optweave.weave.cost.StackCosts.Amounts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes stacks of a call graph. Each function's own cost is divided among its callers as their
 * calls cost, and so on upward, so self costs stay exact. What is too small to divide follows the
 * greatest caller. The stacks of a run's sampled events are kept as they are.
 */
final class InferredStacks {
  private static final double SMALLEST_SHARE = 1 / 1000.0;

  /** A part of a function's cost, with the calls that it has been traced through so far. */
  private static final class Trail {
    final @Nullable Trail inner;
    final int frame;
    final long[] amounts;

    Trail(@Nullable Trail inner, int frame, long[] amounts) {
      this.inner = inner;
      this.frame = frame;
      this.amounts = amounts;
    }
  }

  private final RecordedCalls graph;
  private final StackCosts self;
  private final Callers callers;
  private final int events;
  private final Stacks stacks = new Stacks();
  private final IntList foundStacks = new IntList();
  private final IntList foundEvents = new IntList();
  private final LongList foundWeights = new LongList();

  InferredStacks(RecordedCalls graph) {
    this.graph = graph;
    self = graph.self;
    callers = new Callers(graph);
    events = self.events();
  }

  StackCosts build() {
    Map<Integer, IntList> byFunction = new TreeMap<>();
    int[] copies = new int[self.size()];
    for (int stack = 0; stack < copies.length; stack++) {
      int frame = self.frame(stack);
      if (graph.isInGraph(frame)) {
        byFunction.computeIfAbsent(graph.nodeOf(frame), _ -> new IntList()).add(stack);
        copies[stack] = Stacks.NONE;
      } else {
        int caller = self.caller(stack);
        copies[stack] = stacks.add(caller < 0 ? Stacks.NONE : copies[caller], frame);
      }
    }
    byFunction.values().forEach(own -> place(own.toArray()));
    Amounts sums = new Amounts(events, stacks.size());
    for (int stack = 0; stack < copies.length; stack++) {
      for (int event = 0; event < events && copies[stack] != Stacks.NONE; event++) {
        sums.add(event, copies[stack], self.samples(stack, event), self.weight(stack, event));
      }
    }
    for (int i = 0; i < foundStacks.size(); i++) {
      sums.add(foundEvents.get(i), foundStacks.get(i), foundWeights.get(i), foundWeights.get(i));
    }
    return new StackCosts(stacks.size(), stacks::caller, stacks::frame, sums);
  }

  /** Puts the frames of one function under its callers. */
  private void place(int[] own) {
    long[] sum = new long[events];
    IntStream.of(own).forEach(stack -> add(weights(stack), sum));
    IntList paths = new IntList();
    List<long[]> left = new ArrayList<>();
    Deque<Trail> trails = new ArrayDeque<>(List.of(new Trail(null, self.frame(own[0]), sum)));
    while (!trails.isEmpty()) {
      Trail trail = trails.pop();
      if (trail.frame >= 0) {
        traceUp(trail, trails);
      } else {
        int path = Stacks.NONE;
        for (Trail at = trail.inner; at != null && at.inner != null; at = at.inner) {
          path = stacks.add(path, at.frame);
        }
        paths.add(path);
        left.add(trail.amounts);
      }
    }
    // Dividing by what each path still lacks keeps rounding from adding up.
    for (int stack : own) {
      long[][] shares = divide(weights(stack), left);
      for (int i = 0; i < shares.length; i++) {
        for (int event = 0; event < events; event++) {
          if (shares[i][event] > 0) {
            left.get(i)[event] -= shares[i][event];
            foundStacks.add(stacks.add(paths.get(i), self.frame(stack)));
            foundEvents.add(event);
            foundWeights.add(shares[i][event]);
          }
        }
      }
    }
  }

  /** Small shares are gathered, and go to the caller at which they become large enough. */
  private void traceUp(Trail trail, Deque<Trail> trails) {
    List<Source> sources = callers.of(graph.nodeOf(trail.frame));
    long[] gathered = trail.amounts;
    if (isLarge(trail.amounts)) {
      long[][] shares = divide(trail.amounts, sources.stream().map(it -> it.weights).toList());
      gathered = new long[events];
      for (int i = shares.length - 1; i >= 0; i--) {
        add(shares[i], gathered);
        if (i > 0 && isLarge(gathered)) {
          trails.push(new Trail(trail, sources.get(i).frame, gathered));
          gathered = new long[events];
        }
      }
    }
    trails.push(new Trail(trail, sources.getFirst().frame, gathered));
  }

  private boolean isLarge(long[] amounts) {
    return callers.share(event -> amounts[event]) >= SMALLEST_SHARE;
  }

  private long[] weights(int stack) {
    return IntStream.range(0, events).mapToLong(event -> self.weight(stack, event)).toArray();
  }

  private static void add(long[] amounts, long[] sums) {
    for (int event = 0; event < sums.length; event++) {
      sums[event] += amounts[event];
    }
  }

  /** In proportion to the positive weights, or with none all to the first. Nothing is lost. */
  private long[][] divide(long[] amounts, List<long[]> weights) {
    long[][] shares = new long[weights.size()][events];
    for (int event = 0; event < events; event++) {
      long sum = 0;
      for (int i = 0; i < shares.length && amounts[event] > 0; i++) {
        sum += Math.max(0, weights.get(i)[event]);
      }
      long passed = 0;
      long given = 0;
      for (int i = 0; i < shares.length && given < amounts[event]; i++) {
        passed += Math.max(0, weights.get(i)[event]);
        long due =
            passed == sum ? amounts[event] : Math.round((double) amounts[event] * passed / sum);
        shares[i][event] = due - given;
        given = due;
      }
    }
    return shares;
  }
}
