package dev.optweave.source.fortran;

import dev.optweave.source.fortran.Dispatch.Target;
import dev.optweave.source.fortran.Symbol.Attribute;
import dev.optweave.source.fortran.Type.Base;
import dev.optweave.source.program.CallKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells the calls of one procedure from its arrays, which are written alike, and notes them. */
final class References {
  /** What the statement does with a name. */
  enum Role {
    VALUE,
    ASSIGNED,
    CALLED
  }

  private final Names names;
  private final Types types;
  private final Dispatch dispatch;
  private final Callees callees;
  private final Scope procedure;

  /** Statement functions, and arrays whose declaration is missing. */
  private final Set<String> assigned = new HashSet<>();

  private Scope scope;

  References(Names names, Types types, Callees callees, Scope procedure) {
    this.names = names;
    this.types = types;
    this.callees = callees;
    this.procedure = procedure;
    dispatch = new Dispatch(names, types);
    scope = procedure;
  }

  /** Sets where names are looked up from now on. */
  void enter(Scope next) {
    scope = next;
  }

  int kind(String written) {
    return types.kind(written, scope);
  }

  /**
   * The type of {@code receiver%name(arguments)}.
   *
   * @param arguments null without parentheses
   */
  Type of(
      @Nullable Type receiver,
      String name,
      @Nullable List<Argument> arguments,
      Role role,
      int line) {
    List<Argument> given = arguments == null && role == Role.CALLED ? List.of() : arguments;
    if (receiver != null) {
      return member(receiver, name, given, role, line).spreadOver(receiver.rank());
    }
    Names.Meaning meaning = names.of(name, scope);
    Symbol symbol = meaning.first();
    if (given == null) {
      if (symbol != null && symbol.isProcedure() && !symbol.is(Attribute.RESULT)) {
        callees.pass(symbol);
      }
      return symbol == null ? Type.UNKNOWN : types.of(symbol);
    }
    if (role == Role.ASSIGNED) {
      assigned.add(name);
    }
    boolean isData =
        role != Role.CALLED
            && (assigned.contains(name)
                || given.stream().anyMatch(Argument::isRange)
                || (symbol != null && (symbol.rank != 0 || symbol.is(Attribute.RESULT))));
    return isData ? element(symbol, given) : call(name, meaning, given, role, line);
  }

  /** The result of a defined operation or assignment, or null if it is an intrinsic one. */
  @Nullable Type defined(String generic, List<Type> operands, int line) {
    boolean isNamed = generic.matches("operator\\(\\.(?!(not|and|or|eqv|neqv|xor)\\.).*");
    if (!isNamed && !mayBeDefined(operands)) {
      return null;
    }
    List<Argument> arguments = operands.stream().map(Argument::of).toList();
    List<Target> targets =
        new ArrayList<>(dispatch.generic(names.of(generic, scope).symbols(), arguments));
    for (int i = 0; i < operands.size() && targets.isEmpty(); i++) {
      targets.addAll(dispatch.bound(operands.get(i), generic, arguments, true));
    }
    if (!isNamed && operands.stream().anyMatch(it -> it.base() == Base.UNKNOWN)) {
      targets.replaceAll(it -> new Target(it.procedure(), CallKind.DEPENDENT));
    }
    return targets.isEmpty() ? null : reach(targets, arguments, line);
  }

  private static boolean mayBeDefined(List<Type> operands) {
    Base left = operands.getFirst().base();
    Base right = operands.getLast().base();
    boolean mixesText = (left == Base.CHARACTER) != (right == Base.CHARACTER);
    return left == Base.DERIVED
        || right == Base.DERIVED
        || (mixesText && left != Base.UNKNOWN && right != Base.UNKNOWN);
  }

  private Type member(
      Type receiver, String name, @Nullable List<Argument> arguments, Role role, int line) {
    Scope type = receiver.derived();
    Symbol member = type == null ? null : types.member(type, name);
    if (member == null) {
      if (role == Role.CALLED) {
        callees.unknown(procedure, line);
      }
      // A type's parent is also a component of it.
      return (type == null ? List.<Scope>of() : types.lineage(type))
          .stream()
              .filter(ancestor -> ancestor.name.equals(name))
              .map(ancestor -> Type.of(ancestor, false))
              .findFirst()
              .orElse(Type.UNKNOWN);
    } else if (arguments == null) {
      return types.of(member);
    } else if (member.is(Attribute.EXTERNAL)) {
      return indirect(member, arguments.size() + (member.is(Attribute.NOPASS) ? 0 : 1), role, line);
    } else if (!member.isProcedure()) {
      return element(member, arguments);
    }
    List<Target> targets = dispatch.bound(receiver, name, arguments, false);
    if (targets.isEmpty()) {
      callees.unknown(procedure, line);
    }
    return reach(targets, arguments, line);
  }

  private Type element(@Nullable Symbol array, List<Argument> subscripts) {
    Type whole = array == null ? Type.UNKNOWN : types.of(array);
    if (whole.rank() == 0) {
      return whole;
    }
    int rank = 0;
    for (Argument subscript : subscripts) {
      // What has no known type is most often an implicit integer.
      rank += subscript.isRange() || subscript.type().rank() > 0 ? 1 : 0;
    }
    return whole.withRank(rank);
  }

  private Type call(
      String name, Names.Meaning meaning, List<Argument> arguments, Role role, int line) {
    Symbol symbol = meaning.first();
    boolean isIntrinsic = Intrinsics.has(name, role == Role.CALLED);
    if (meaning.symbols().stream()
        .anyMatch(it -> !it.specifics.isEmpty() || it.derivedType != null)) {
      List<Target> targets = dispatch.generic(meaning.symbols(), arguments);
      Scope constructed = names.type(name, scope);
      if (targets.isEmpty() && constructed != null) {
        return Type.of(constructed, false);
      } else if (targets.isEmpty() && !isIntrinsic) {
        callees.unknown(procedure, line);
      }
      return reach(targets, arguments, line);
    } else if (symbol != null && (symbol.is(Attribute.DUMMY) || symbol.is(Attribute.POINTER))) {
      return indirect(symbol, arguments.size(), role, line);
    } else if (symbol != null && symbol.procedure != null) {
      return reach(List.of(new Target(symbol.procedure, CallKind.DIRECT)), arguments, line);
    } else if (symbol != null && symbol.is(Attribute.INTRINSIC)) {
      return Intrinsics.result(name, arguments);
    } else if (isIntrinsic && (symbol == null || !symbol.is(Attribute.EXTERNAL))) {
      return Intrinsics.result(name, arguments);
    } else if (symbol == null && meaning.doubtful() && role != Role.CALLED) {
      callees.doubt(procedure, name, line);
    } else if (!procedure.unit.source.macros().hasParameters(name)) {
      callees.external(procedure, symbol == null ? name : symbol.name, line);
    }
    return symbol == null ? Type.UNKNOWN : types.scalar(symbol.type, symbol.scope);
  }

  private Type indirect(Symbol pointer, int arguments, Role role, int line) {
    Scope pattern = pointer.procedure != null ? pointer.procedure : dispatch.procedureOf(pointer);
    int count = pattern == null ? arguments : pattern.arguments.size();
    callees.indirect(procedure, role == Role.CALLED, count, line);
    return pattern == null ? Type.UNKNOWN : types.result(pattern);
  }

  private Type reach(List<Target> targets, List<Argument> arguments, int line) {
    targets.forEach(target -> callees.add(procedure, target.procedure(), target.kind(), line));
    if (targets.stream().map(it -> types.result(it.procedure())).distinct().count() != 1) {
      return Type.UNKNOWN;
    }
    Scope callee = targets.getFirst().procedure();
    Type result = types.result(callee);
    for (Argument argument : callee.elemental ? arguments : List.<Argument>of()) {
      result = result.spreadOver(argument.type().rank());
    }
    return result;
  }
}
