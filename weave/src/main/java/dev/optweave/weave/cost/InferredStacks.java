package dev.optweave.weave.cost;

import dev.optweave.core.IntList;
import dev.optweave.core.LongList;
import dev.optweave.profile.Call;
import dev.optweave.profile.Stacks;
import dev.optweave.weave.cost.StackCosts.Amounts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes stacks of a call graph by assuming that a function spends alike whoever calls it. All costs
 * are handed down, so the stacks add up to the whole. A path ends at its function's entry once it
 * holds next to nothing, and a recursion is folded into the levels that were recorded. A run can
 * have sampled events beside the simulated ones: their stacks are kept as they are.
 */
final class InferredStacks {
  private static final double SMALLEST_SHARE = 1 / 5000.0;
  private static final int MOST_STACKS = 1 << 20;

  /** An instruction's own cost, or with a callee a call's. */
  private static final class Part {
    final int frame;
    final int callee;
    final long[] weights;

    Part(int frame, int callee, long[] weights) {
      this.frame = frame;
      this.callee = callee;
      this.weights = weights;
    }
  }

  /** A function to hand costs to. Its callers are the visits above it. */
  private static final class Visit {
    final @Nullable Visit above;
    final int node;
    final int stack;
    final long[] amounts;

    Visit(@Nullable Visit above, int node, int stack, long[] amounts) {
      this.above = above;
      this.node = node;
      this.stack = stack;
      this.amounts = amounts;
    }

    boolean isWithin(int wanted) {
      Visit visit = this;
      while (visit != null && visit.node != wanted) {
        visit = visit.above;
      }
      return visit != null;
    }
  }

  private final RecordedCalls graph;
  private final int events;
  private final List<List<Part>> parts = new ArrayList<>();
  private final Stacks stacks = new Stacks();
  private final IntList sampledStacks = new IntList();
  private final IntList sampledEvents = new IntList();
  private final LongList sampledWeights = new LongList();

  InferredStacks(RecordedCalls graph) {
    this.graph = graph;
    StackCosts self = graph.self;
    events = self.events();
    IntStream.range(0, graph.nodes()).forEach(_ -> parts.add(new ArrayList<>()));
    for (int stack = 0; stack < self.size(); stack++) {
      if (graph.isInGraph(self.frame(stack))) {
        long[] weights = new long[events];
        for (int event = 0; event < events; event++) {
          weights[event] = self.weight(stack, event);
        }
        add(new Part(self.frame(stack), -1, weights));
      }
    }
    for (Call call : graph.all) {
      long[] weights = IntStream.range(0, events).mapToLong(call::weight).toArray();
      add(new Part(call.caller(), call.callee(), weights));
    }
  }

  StackCosts build() {
    Deque<Visit> visits = new ArrayDeque<>();
    long[][] amounts = divide(whole(), roots());
    for (int node = 0; node < amounts.length; node++) {
      visits.add(new Visit(null, node, Stacks.NONE, amounts[node]));
    }
    while (!visits.isEmpty()) {
      handDown(visits.remove(), visits);
    }
    StackCosts sampled = graph.self;
    int[] copies = new int[sampled.size()];
    for (int stack = 0; stack < copies.length; stack++) {
      int caller = sampled.caller(stack) < 0 ? Stacks.NONE : copies[sampled.caller(stack)];
      int frame = sampled.frame(stack);
      copies[stack] = graph.isInGraph(frame) ? Stacks.NONE : stacks.add(caller, frame);
    }
    Amounts sums = new Amounts(events, stacks.size());
    for (int stack = 0; stack < copies.length; stack++) {
      for (int event = 0; event < events && copies[stack] != Stacks.NONE; event++) {
        sums.add(event, copies[stack], sampled.samples(stack, event), sampled.weight(stack, event));
      }
    }
    for (int i = 0; i < sampledStacks.size(); i++) {
      long weight = sampledWeights.get(i);
      sums.add(sampledEvents.get(i), sampledStacks.get(i), weight, weight);
    }
    return new StackCosts(stacks.size(), stacks::caller, stacks::frame, sums);
  }

  private void add(Part part) {
    parts.get(graph.nodeOf(part.frame)).add(part);
  }

  private long[] whole() {
    return IntStream.range(0, events).mapToLong(graph.whole::self).toArray();
  }

  /** By function, what it cost beyond what its callers account for. */
  private List<long[]> roots() {
    long[][] unexplained = new long[parts.size()][events];
    for (int node = 0; node < parts.size(); node++) {
      for (Part part : parts.get(node)) {
        for (int event = 0; event < events; event++) {
          unexplained[node][event] += part.weights[event];
          if (part.callee >= 0) {
            unexplained[graph.nodeOf(part.callee)][event] -= part.weights[event];
          }
        }
      }
    }
    return List.of(unexplained);
  }

  private void handDown(Visit visit, Deque<Visit> visits) {
    List<Part> open =
        parts.get(visit.node).stream()
            .filter(part -> part.callee < 0 || !visit.isWithin(graph.nodeOf(part.callee)))
            .toList();
    long[] left = visit.amounts.clone();
    long[][] shares = divide(visit.amounts, open.stream().map(part -> part.weights).toList());
    for (int i = 0; i < shares.length; i++) {
      Part part = open.get(i);
      if (!reaches(shares[i], 0)) {
        continue;
      }
      int stack = stacks.add(visit.stack, part.frame);
      if (part.callee < 0) {
        sample(stack, shares[i]);
      } else if (reaches(shares[i], SMALLEST_SHARE) && stacks.size() < MOST_STACKS) {
        visits.add(new Visit(visit, graph.nodeOf(part.callee), stack, shares[i]));
      } else {
        sample(stacks.add(stack, part.callee), shares[i]);
      }
      for (int event = 0; event < events; event++) {
        left[event] -= shares[i][event];
      }
    }
    if (reaches(left, 0) && visit.stack != Stacks.NONE) {
      sample(visit.stack, left); // A file that was cut off lacks some callees.
    }
  }

  private boolean reaches(long[] amounts, double share) {
    for (int event = 0; event < events; event++) {
      if (amounts[event] > share * graph.whole.self(event)) {
        return true;
      }
    }
    return false;
  }

  private void sample(int stack, long[] amounts) {
    for (int event = 0; event < events; event++) {
      if (amounts[event] > 0) {
        sampledStacks.add(stack);
        sampledEvents.add(event);
        sampledWeights.add(amounts[event]);
      }
    }
  }

  /** In proportion to the positive weights. Rounding the running sum loses nothing. */
  private long[][] divide(long[] amounts, List<long[]> weights) {
    long[][] shares = new long[weights.size()][events];
    for (int event = 0; event < events; event++) {
      long sum = 0;
      for (long[] weight : weights) {
        sum += Math.max(0, weight[event]);
      }
      long passed = 0;
      long given = 0;
      for (int i = 0; i < shares.length && sum > 0; i++) {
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
