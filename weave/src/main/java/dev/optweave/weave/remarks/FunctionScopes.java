package dev.optweave.weave.remarks;

import dev.optweave.binary.flow.Function;
import dev.optweave.source.SourceLoop;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds the inlined copy that a remark means, within one function. */
final class FunctionScopes {
  /** A column of some line at which a scope has an instruction or an inlined call. */
  private record Mark(int scope, int column) {}

  final Attribution attribution;
  private final TreeMap<Long, Set<Mark>> marks = new TreeMap<>();
  private final Map<Long, List<Integer>> calls = new HashMap<>();

  FunctionScopes(Function function, Attribution attribution) {
    this.attribution = attribution;
    function
        .body()
        .rows()
        .forEach(row -> mark(attribution.scopeOf(row), attribution.position(row)));
    for (int scope = 1; scope < attribution.size(); scope++) {
      mark(attribution.parent(scope), attribution.callSite(scope));
      calls
          .computeIfAbsent(Copies.line(attribution.callSite(scope)), _ -> new ArrayList<>(1))
          .add(scope);
    }
  }

  /** The calls that were inlined at a place. */
  List<Integer> callsAt(Position site) {
    return calls.getOrDefault(Copies.line(site), List.of()).stream()
        .filter(scope -> isAt(attribution.callSite(scope), site))
        .toList();
  }

  /** The scopes that were inlined into a host through a chain of calls, innermost first. */
  List<Integer> through(int host, List<Position> chain) {
    return chain.isEmpty()
        ? List.of(host)
        : callsAt(chain.getFirst()).stream().filter(scope -> hostOf(scope, chain) == host).toList();
  }

  /** The scope that a chain of calls leads out to from another, or -1 if it came another way. */
  int hostOf(int scope, List<Position> chain) {
    int outer = scope;
    for (Position site : chain) {
      if (outer <= 0 || !isAt(attribution.callSite(outer), site)) {
        return -1;
      }
      outer = attribution.parent(outer);
    }
    return outer;
  }

  /** The scopes within a host that have code at a place, or else at its line. */
  List<Integer> at(int host, Position place) {
    List<Mark> onLine =
        marks.getOrDefault(Copies.line(place), Set.of()).stream()
            .filter(mark -> attribution.contains(host, mark.scope))
            .toList();
    List<Integer> exact =
        onLine.stream()
            .filter(mark -> mark.column == place.column())
            .map(Mark::scope)
            .distinct()
            .toList();
    return exact.isEmpty() ? outermost(onLine.stream()) : exact;
  }

  /** The scopes within a host that have code in a loop statement, without lambdas written in it. */
  List<Integer> inLoop(int host, int file, SourceLoop loop) {
    long first = Copies.line(new Position(file, loop.line(), 0));
    return outermost(
        marks
            .subMap(first, true, first + Math.max(0, loop.lastLine() - loop.line()), true)
            .values()
            .stream()
            .flatMap(Set::stream)
            .filter(
                mark ->
                    attribution.contains(host, mark.scope)
                        && attribution.declared(mark.scope).line() <= loop.line()));
  }

  /** The scopes within a host that are copies of the function declared last before a place. */
  List<Integer> declaredBefore(int host, Position place) {
    List<Integer> scopes = new ArrayList<>();
    int nearest = 1;
    for (int scope = host; scope < attribution.subtreeEnd(host); scope++) {
      Position declared = attribution.declared(scope);
      if (declared.file() == place.file()
          && declared.line() >= nearest
          && declared.line() <= place.line()) {
        if (declared.line() > nearest) {
          scopes.clear();
        }
        nearest = declared.line();
        scopes.add(scope);
      }
    }
    return scopes;
  }

  private List<Integer> outermost(Stream<Mark> some) {
    List<Integer> scopes = new ArrayList<>();
    some.map(Mark::scope)
        .distinct()
        .sorted()
        .forEachOrdered(
            scope -> {
              int outer = scopes.isEmpty() ? -1 : scopes.getLast();
              if (outer < 0
                  || !attribution.contains(outer, scope)
                  || attribution.origin(outer) == attribution.origin(scope)) {
                scopes.add(scope);
              }
            });
    return scopes;
  }

  private void mark(int scope, Position position) {
    if (position.isKnown()) {
      marks
          .computeIfAbsent(Copies.line(position), _ -> new HashSet<>(2))
          .add(new Mark(scope, position.column()));
    }
  }

  private static boolean isAt(Position one, Position other) {
    return Copies.line(one) == Copies.line(other)
        && (one.column() == other.column() || one.column() == 0 || other.column() == 0);
  }
}
