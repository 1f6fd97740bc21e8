package dev.optweave.source.fortran;

import dev.optweave.core.Warnings;
import dev.optweave.source.fortran.Symbol.Attribute;
import dev.optweave.source.program.CallKind;
import dev.optweave.source.program.Calls;
import dev.optweave.source.program.ProgramBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The calls of all procedures, until it is known which procedures a pointer may lead to. */
final class Callees {
  private record Call(Scope caller, String key, String name, CallKind kind, int line) {}

  private record Signature(boolean subroutine, int arguments) {}

  private record Indirect(Scope caller, Signature signature, int line) {}

  private final Warnings warnings;
  private final List<Call> calls = new ArrayList<>();
  private final List<Indirect> indirects = new ArrayList<>();

  /** The keys of the procedures that are passed as arguments or pointed to. */
  private final Set<String> passed = new LinkedHashSet<>();

  private final Map<String, Scope> defined = new HashMap<>();

  Callees(List<Scope> definitions, Warnings warnings) {
    this.warnings = warnings;
    definitions.forEach(procedure -> defined.putIfAbsent(key(procedure), procedure));
  }

  static String key(Scope procedure) {
    return Objects.requireNonNullElseGet(procedure.linkageName(), procedure::qualifiedName);
  }

  void add(Scope caller, Scope callee, CallKind kind, int line) {
    String name =
        callee.isInterfaceBody() && !callee.separate ? callee.name : callee.qualifiedName();
    calls.add(new Call(caller, key(callee), name, kind, line));
  }

  void external(Scope caller, String name, int line) {
    calls.add(new Call(caller, name + "_", name, CallKind.DIRECT, line));
  }

  void unknown(Scope caller, int line) {
    calls.add(
        new Call(caller, Calls.UNKNOWN_TARGET, Calls.UNKNOWN_TARGET, CallKind.INDIRECT, line));
  }

  /**
   * Notes a name with parentheses that is a function's, or else that of an array declared out of
   * sight.
   */
  void doubt(Scope caller, String name, int line) {
    if (defined.containsKey(name + "_")) {
      external(caller, name, line);
    } else {
      warnings.add(
          "Fortran names that may be arrays or functions",
          "%s: %s may be an array or a function, and counts as no call; add the module or the included file that declares it"
              .formatted(caller.unit.path, name));
    }
  }

  void indirect(Scope caller, boolean subroutine, int arguments, int line) {
    indirects.add(new Indirect(caller, new Signature(subroutine, arguments), line));
  }

  void pass(Symbol procedure) {
    if (!procedure.is(Attribute.DUMMY) && !procedure.is(Attribute.POINTER)) {
      passed.add(procedure.procedure == null ? procedure.name + "_" : key(procedure.procedure));
    }
  }

  /** An indirect call may reach each passed procedure of its kind with as many arguments. */
  void addTo(ProgramBuilder builder, Map<Scope, Integer> functions) {
    Map<Signature, List<Scope>> reachable = new HashMap<>();
    for (String key : passed) {
      if (defined.get(key) instanceof Scope it) {
        Signature signature = new Signature(it.kind != Scope.Kind.FUNCTION, it.arguments.size());
        reachable.computeIfAbsent(signature, _ -> new ArrayList<>()).add(it);
      }
    }
    for (Indirect call : indirects) {
      List<Scope> targets = reachable.getOrDefault(call.signature, List.of());
      targets.forEach(target -> add(call.caller, target, CallKind.INDIRECT, call.line));
      if (targets.isEmpty()) {
        unknown(call.caller, call.line);
      }
    }
    for (Call call : calls) {
      int caller = Objects.requireNonNull(functions.get(call.caller));
      builder.call(caller, call.key, call.name, call.kind, call.caller.ownLine(call.line));
    }
  }
}
