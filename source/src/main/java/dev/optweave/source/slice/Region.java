package dev.optweave.source.slice;

import dev.optweave.core.IntList;
import dev.optweave.core.Parallel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;

/** The dependences of some functions, joined at their calls. All others count as a library's. */
final class Region {
  final Functions functions;
  private final Map<Integer, Dependences> graphs = new LinkedHashMap<>();
  private final Map<Integer, Set<Integer>> callers = new HashMap<>();
  private final Map<Integer, Boolean> globals = new HashMap<>();

  Region(Functions whole, List<Integer> members) {
    functions = whole.only(new HashSet<>(members)::contains);
    Map<Integer, PointsTo> pointers = new LinkedHashMap<>();
    List<Flow> flows = Parallel.map(members.size(), i -> Statements.of(functions, members.get(i)));
    for (Flow flow : flows) {
      for (int callee : callees(flow)) {
        callers.computeIfAbsent(callee, _ -> new LinkedHashSet<>()).add(flow.function);
      }
    }
    for (Flow flow : flows) {
      int most = callers.containsKey(flow.function) ? Effects.MOST_LOCATIONS : Integer.MAX_VALUE;
      Effects effects = new Effects(this::isGlobal, most);
      pointers.put(
          flow.function,
          new PointsTo(flow, effects, it -> Objects.requireNonNull(pointers.get(it))));
    }
    List<Integer> order = calleesFirst(pointers);
    settle(order, function -> Objects.requireNonNull(pointers.get(function)).solve());
    pointers.forEach((function, it) -> graphs.put(function, new Dependences(it, this::isGlobal)));
    graphs.values().forEach(graph -> graph.build(this::of));
    settle(order, function -> of(function).summarize());
  }

  Dependences of(int function) {
    return Objects.requireNonNull(graphs.get(function));
  }

  List<Dependences> all() {
    return List.copyOf(graphs.values());
  }

  boolean isGlobal(int variable) {
    return globals.computeIfAbsent(variable, functions::isGlobal);
  }

  /** Whether no other function calls it, so that anything may. */
  boolean isRoot(Dependences function) {
    return function.callers.stream().allMatch(site -> site.caller().equals(function));
  }

  private static int[] callees(Flow flow) {
    return flow.calls.stream().flatMap(it -> it.targets().stream()).mapToInt(it -> it).toArray();
  }

  /**
   * Repeats some work for the callers of each function for which it says that something changed.
   */
  private void settle(List<Integer> order, IntPredicate work) {
    Set<Integer> waiting = new HashSet<>(order);
    while (!waiting.isEmpty()) {
      for (int function : order) {
        if (waiting.remove(function) && work.test(function)) {
          waiting.addAll(callers.getOrDefault(function, Set.of()));
        }
      }
    }
  }

  private static List<Integer> calleesFirst(Map<Integer, PointsTo> all) {
    Map<Integer, IntList> left = new HashMap<>();
    List<Integer> order = new ArrayList<>();
    Deque<Integer> path = new ArrayDeque<>();
    for (int start : all.keySet()) {
      for (int next = left.containsKey(start) ? -1 : start; next >= 0 || !path.isEmpty(); ) {
        if (next >= 0 && !left.containsKey(next)) {
          IntList callees = new IntList();
          for (int callee : callees(Objects.requireNonNull(all.get(next)).flow)) {
            callees.add(callee);
          }
          left.put(next, callees);
          path.push(next);
        }
        IntList callees = Objects.requireNonNull(left.get(path.element()));
        next = callees.isEmpty() ? -1 : callees.removeLast();
        if (next < 0) {
          order.add(path.pop());
        }
      }
    }
    return order;
  }
}
