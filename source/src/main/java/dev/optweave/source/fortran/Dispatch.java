package dev.optweave.source.fortran;

import dev.optweave.source.fortran.Symbol.Attribute;
import dev.optweave.source.program.CallKind;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Picks the procedures that a generic or a binding leads to (Fortran 2018, 15.5.5 and 15.5.6). */
final class Dispatch {
  /** A procedure that a call may reach. */
  record Target(Scope procedure, CallKind kind) {}

  private final Names names;
  private final Types types;

  Dispatch(Names names, Types types) {
    this.names = names;
    this.types = types;
  }

  /** The procedures of some generics that take the arguments. */
  List<Target> generic(List<Symbol> generics, List<Argument> arguments) {
    Set<Scope> fitting = new LinkedHashSet<>();
    for (Symbol generic : generics) {
      for (String specific : generic.specifics) {
        if (names.procedure(specific, generic.scope) instanceof Scope procedure
            && takes(procedure, procedure.arguments, arguments)) {
          fitting.add(procedure);
        }
      }
    }
    // One that isn't elemental wins, where it is sure to fit.
    if (arguments.stream().allMatch(it -> it.type().rank() != Type.ANY_RANK)
        && fitting.stream().anyMatch(it -> !it.elemental)) {
      fitting.removeIf(it -> it.elemental);
    }
    CallKind kind = fitting.size() == 1 ? CallKind.DIRECT : CallKind.DEPENDENT;
    return fitting.stream().map(procedure -> new Target(procedure, kind)).toList();
  }

  /**
   * The procedures that a binding of an object may run.
   *
   * @param passes whether the object is among the arguments, as it is for an operator
   */
  List<Target> bound(Type object, String name, List<Argument> arguments, boolean passes) {
    Scope type = object.derived();
    if (type == null) {
      return List.of();
    }
    Set<String> bindings = new LinkedHashSet<>();
    for (Scope ancestor : types.lineage(type)) {
      if (ancestor.symbols.get(name) instanceof Symbol symbol) {
        bindings.addAll(symbol.specifics.isEmpty() ? List.of(name) : symbol.specifics);
      }
    }
    if (!bindings.equals(Set.of(name))) {
      bindings.removeIf(it -> !takes(types.member(type, it), arguments, passes));
    }
    Set<Target> targets = new LinkedHashSet<>();
    for (String binding : bindings) {
      Symbol own = types.member(type, binding);
      boolean varies = object.polymorphic() && own != null && !own.is(Attribute.NON_OVERRIDABLE);
      CallKind kind =
          varies ? CallKind.VIRTUAL : bindings.size() == 1 ? CallKind.DIRECT : CallKind.DEPENDENT;
      for (Scope actual : varies ? types.extensions(type) : List.of(type)) {
        if (types.member(actual, binding) instanceof Symbol member
            && !member.is(Attribute.DEFERRED)
            && procedureOf(member) instanceof Scope procedure) {
          targets.add(new Target(procedure, kind));
        }
      }
    }
    return List.copyOf(targets);
  }

  /** The procedure of a binding, or the interface of a deferred binding or of a pointer. */
  @Nullable Scope procedureOf(Symbol member) {
    String name = !member.pattern.isEmpty() ? member.pattern : member.value;
    Scope around = member.scope.kind == Scope.Kind.TYPE ? member.scope.host : member.scope;
    return around == null ? null : names.procedure(name.isEmpty() ? member.name : name, around);
  }

  /** Whether the arguments fit some of a procedure's dummy arguments, as far as types are known. */
  boolean takes(Scope procedure, List<String> dummies, List<Argument> arguments) {
    List<String> left = new ArrayList<>(dummies);
    for (int i = 0; i < arguments.size(); i++) {
      Argument argument = arguments.get(i);
      String name =
          argument.keyword().isEmpty() && i < dummies.size() ? dummies.get(i) : argument.keyword();
      if (!left.remove(name)
          || (procedure.symbols.get(name) instanceof Symbol dummy
              && !types.accepts(types.of(dummy), argument.type(), procedure.elemental))) {
        return false;
      }
    }
    return left.stream()
        .allMatch(it -> procedure.symbols.get(it) instanceof Symbol s && s.is(Attribute.OPTIONAL));
  }

  private boolean takes(@Nullable Symbol binding, List<Argument> arguments, boolean passes) {
    if (binding == null || !(procedureOf(binding) instanceof Scope procedure)) {
      return false;
    }
    List<String> dummies = new ArrayList<>(procedure.arguments);
    if (!passes && !binding.is(Attribute.NOPASS) && !dummies.isEmpty()) {
      dummies.remove(binding.passed.isEmpty() ? dummies.getFirst() : binding.passed);
    }
    return takes(procedure, dummies, arguments);
  }
}
