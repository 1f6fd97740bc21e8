package dev.optweave.weave.cost;

import dev.optweave.core.IntList;
import dev.optweave.profile.Call;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where each function of a recorded call graph got its cost from. The calls that close a cycle are
 * left out, so going from caller to caller always ends.
 */
final class Callers {
  /** A call's frame, or -1 for the cost that no call accounts for. */
  static final class Source {
    final int frame;
    final long[] weights;

    private Source(int frame, long[] weights) {
      this.frame = frame;
      this.weights = weights;
    }
  }

  private final RecordedCalls graph;
  private final int events;
  private final List<List<Source>> sources;

  Callers(RecordedCalls graph) {
    this.graph = graph;
    events = graph.self.events();
    sources = lists();
    long[][] unexplained = unexplained();
    for (int node = 0; node < unexplained.length; node++) {
      sources.get(node).add(new Source(-1, unexplained[node]));
    }
    addCalls(
        IntStream.range(0, graph.nodes())
            .boxed()
            .sorted(Comparator.comparingDouble(node -> -share(it -> unexplained[node][it])))
            .toList());
    sources.forEach(
        list -> list.sort(Comparator.comparingDouble(source -> -share(it -> source.weights[it]))));
  }

  /** The greatest first. There is always one. */
  List<Source> of(int node) {
    return sources.get(node);
  }

  /** The greatest part of the whole that some weights are in any event. */
  double share(IntToLongFunction weights) {
    double most = 0;
    for (int event = 0; event < events; event++) {
      most =
          Math.max(
              most, (double) weights.applyAsLong(event) / Math.max(1, graph.whole.self(event)));
    }
    return most;
  }

  /** By function, what it cost beyond what its callers account for. */
  private long[][] unexplained() {
    long[][] sums = new long[graph.nodes()][events];
    for (int event = 0; event < events; event++) {
      for (int stack = 0; stack < graph.self.size(); stack++) {
        sums[graph.nodeOf(graph.self.frame(stack))][event] += graph.self.weight(stack, event);
      }
      for (Call call : graph.all) {
        sums[graph.nodeOf(call.caller())][event] += call.weight(event);
        sums[graph.nodeOf(call.callee())][event] -= call.weight(event);
      }
    }
    return sums;
  }

  /** Searches depth first along the costliest calls, so that those are the ones that stay. */
  private void addCalls(List<Integer> roots) {
    List<List<Call>> unseen = lists();
    graph.all.forEach(call -> unseen.get(graph.nodeOf(call.caller())).add(call));
    unseen.forEach(list -> list.sort(Comparator.comparingDouble(call -> share(call::weight))));
    boolean[] isOpen = new boolean[graph.nodes()];
    IntList open = new IntList();
    for (int root : roots) {
      open.add(root);
      while (!open.isEmpty()) {
        List<Call> calls = unseen.get(open.last());
        isOpen[open.last()] = !calls.isEmpty();
        if (calls.isEmpty()) {
          open.removeLast();
          continue;
        }
        Call call = calls.removeLast();
        int callee = graph.nodeOf(call.callee());
        if (!isOpen[callee]) {
          long[] weights = IntStream.range(0, events).mapToLong(call::weight).toArray();
          sources.get(callee).add(new Source(call.caller(), weights));
          open.add(callee);
        }
      }
    }
  }

  private <T> List<List<T>> lists() {
    return Stream.<List<T>>generate(ArrayList::new).limit(graph.nodes()).toList();
  }
}
