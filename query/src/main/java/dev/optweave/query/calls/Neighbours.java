package dev.optweave.query.calls;

import dev.optweave.binary.flow.Function;
import dev.optweave.query.calls.CallNode.CallKind;
import dev.optweave.query.calls.CallNode.CallLink;
import dev.optweave.query.calls.CallNode.CallSide;
import dev.optweave.query.calls.Routine.Identity;
import dev.optweave.weave.anchor.Anchors.Scope;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.Callees.Callee;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.selection.Selected;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Gathers the callers or the callees of a routine, with parallel calls merged. */
final class Neighbours {
  /** What the selection holds, then what is rare or is real code, then what is called most. */
  private static final Comparator<Routine> ORDER =
      Comparator.<Routine, Boolean>comparing(routine -> !routine.selected)
          .thenComparing(routine -> routine.identity.link() != CallLink.OUTLINED)
          .thenComparing(routine -> routine.identity.kind() != CallKind.INDIRECT)
          .thenComparing(routine -> routine.identity.link() == CallLink.INLINED)
          .thenComparingInt(routine -> -routine.count);

  private final CodeModule code;
  private final Map<Identity, Routine> found = new LinkedHashMap<>();

  private Neighbours(CodeModule code) {
    this.code = code;
  }

  /** Callees are marked if they hold code of the selection, which lies in the routine. */
  static List<Routine> of(
      CodeModule code, Routine routine, CallSide side, @Nullable Selected selected) {
    Neighbours neighbours = new Neighbours(code);
    routine
        .scopes()
        .forEach(
            scope -> {
              if (side == CallSide.CALLERS) {
                neighbours.addCallers(scope.function(), scope.scope());
              } else {
                neighbours.addCallees(scope.function(), scope.scope(), selected);
              }
            });
    return neighbours.found.values().stream().sorted(ORDER).toList();
  }

  static boolean exist(CodeModule code, Routine routine, CallSide side) {
    return routine
        .scopes()
        .anyMatch(it -> side == CallSide.CALLERS ? hasCallers(code, it) : hasCallees(code, it));
  }

  static void forEachCopy(CodeModule code, Callee callee, ObjIntConsumer<Function> action) {
    for (int index : callee.hosts()) {
      Function host = code.functions().get(index);
      for (int scope = 1, end = code.attribution(host).size(); scope < end; scope++) {
        if (code.callees().of(host, scope).index() == callee.index()) {
          action.accept(host, scope);
        }
      }
    }
  }

  private static boolean hasCallers(CodeModule code, Scope it) {
    return it.scope() > 0
        || code.calls().to(it.function()).findAny().isPresent()
        || code.outlined().parentOf(it.function()) != null
        || code.callees().copiesOf(it.function()) != null;
  }

  private static boolean hasCallees(CodeModule code, Scope it) {
    return code.attribution(it.function()).subtreeEnd(it.scope()) > it.scope() + 1
        || code.calls().from(it.function(), it.scope()).findAny().isPresent()
        || (it.scope() == 0 && !code.outlined().regionsOf(it.function()).isEmpty());
  }

  private void addCallers(Function function, int scope) {
    if (scope > 0) {
      link(function, code.attribution(function).parent(scope), CallLink.INLINED);
      return;
    }
    for (int row : code.calls().to(function).toArray()) {
      Function caller = code.code().functionOf(row);
      link(caller, code.attribution(caller).scopeOf(row), CallLink.CALL).calls.add(row);
    }
    if (code.outlined().parentOf(function) instanceof Function parent) {
      link(parent, 0, CallLink.OUTLINED);
    }
    if (code.callees().copiesOf(function) instanceof Callee inlined) {
      forEachCopy(code, inlined, this::addCallers);
    }
  }

  private void addCallees(Function function, int scope, @Nullable Selected selected) {
    for (int row : code.calls().from(function, scope).toArray()) {
      Routine callee = target(row);
      callee.calls.add(row);
      callee.selected |= selected != null && selected.has(row);
    }
    Attribution attribution = code.attribution(function);
    int[] counts = selected == null ? null : selected.countByScope(function);
    int end = attribution.subtreeEnd(scope);
    for (int inner = scope + 1; inner < end; inner = attribution.subtreeEnd(inner)) {
      link(function, inner, CallLink.INLINED).selected |= counts != null && counts[inner] > 0;
    }
    if (scope == 0) {
      code.outlined().regionsOf(function).forEach(region -> link(region, 0, CallLink.OUTLINED));
    }
  }

  private Routine target(int row) {
    if (code.calls().callee(row) instanceof Function callee) {
      return link(callee, 0, CallLink.CALL);
    }
    return code.calls().imported(row) instanceof String symbol
        ? link(new Identity(CallKind.EXTERNAL, 0, symbol, CallLink.CALL))
        : link(new Identity(CallKind.INDIRECT, 0, "", CallLink.CALL));
  }

  private Routine link(Function function, int scope, CallLink link) {
    Routine routine = link(Routine.identify(code, function, scope, link));
    routine.add(function, scope);
    return routine;
  }

  private Routine link(Identity identity) {
    Routine routine = found.computeIfAbsent(identity, _ -> new Routine(code, identity));
    routine.count++;
    return routine;
  }
}
