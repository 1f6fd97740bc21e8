package dev.optweave.weave.anchor;

import dev.optweave.binary.dwarf.CompilationUnit;
import dev.optweave.binary.dwarf.Declaration;
import dev.optweave.binary.dwarf.Variable;
import dev.optweave.binary.flow.Function;
import dev.optweave.core.names.Names;
import dev.optweave.source.SourceText;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.code.Variables;
import dev.optweave.weave.loops.MachineLoop;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes the anchors of one module, and finds what they name. */
public record Anchors(CodeModule module) {
  private static final int CALLEE_LENGTH = 48;

  /** A function (scope 0), or a call that was inlined into it. */
  public record Scope(Function function, int scope) {}

  public Anchor of(Function function, int scope) {
    return of(function, scope, Position.UNKNOWN, 0);
  }

  public Anchor of(MachineLoop loop) {
    List<MachineLoop> earlier = module.loops(loop.function()).subList(0, loop.index());
    long ordinal =
        earlier.stream()
            .filter(it -> it.scope() == loop.scope() && it.position().equals(loop.position()))
            .count();
    return of(loop.function(), loop.scope(), loop.position(), (int) ordinal);
  }

  public Anchor of(Function function, Variables variables, Variable variable) {
    int scope = variables.scopeOf(variable);
    int ordinal = namesakes(variables, scope, variable.name()).indexOf(variable);
    return of(function, scope, Position.UNKNOWN, ordinal);
  }

  public @Nullable Function function(Anchor anchor) {
    List<Function> twins = twins(anchor.symbol(), anchor.unit());
    return anchor.copy() >= 0 && anchor.copy() < twins.size() ? twins.get(anchor.copy()) : null;
  }

  /** After an edit, a call is taken to be the one of that callee whose line is nearest. */
  public @Nullable Scope scope(Anchor anchor) {
    Function function = function(anchor);
    if (function == null) {
      return null;
    }
    Attribution attribution = module.attribution(function);
    int scope = 0;
    for (Anchor.Call call : anchor.inlinePath()) {
      List<Integer> calls = new ArrayList<>();
      int end = attribution.subtreeEnd(scope);
      for (int inner = scope + 1; inner < end; inner = attribution.subtreeEnd(inner)) {
        if (callee(attribution, inner).equals(call.callee())) {
          calls.add(inner);
        }
      }
      calls.sort(
          Comparator.comparingLong(
              inner -> distance(attribution.callSite(inner), call.line(), call.column())));
      if (call.ordinal() < 0 || call.ordinal() >= calls.size()) {
        return null;
      }
      scope = calls.get(call.ordinal());
    }
    return new Scope(function, scope);
  }

  /** After an edit, a loop is taken to be the nearest whose line has the same text. */
  public @Nullable MachineLoop loop(Anchor anchor) {
    Scope scope = scope(anchor);
    if (scope == null || anchor.ordinal() < 0) {
      return null;
    }
    return module.loops(scope.function).stream()
        .filter(loop -> loop.scope() == scope.scope && matches(loop.position(), anchor))
        .sorted(
            Comparator.comparingLong(
                loop -> distance(loop.position(), anchor.line(), anchor.column())))
        .skip(anchor.ordinal())
        .findFirst()
        .orElse(null);
  }

  public @Nullable Variable variable(Anchor anchor, Scope scope, Variables variables, String name) {
    List<Variable> found = namesakes(variables, scope.scope, name);
    int ordinal = anchor.ordinal();
    return ordinal >= 0 && ordinal < found.size() ? found.get(ordinal) : null;
  }

  private Anchor of(Function function, int scope, Position at, int ordinal) {
    Attribution attribution = module.attribution(function);
    List<Anchor.Call> path = new ArrayList<>();
    for (int call = scope; call > 0; call = attribution.parent(call)) {
      Position site = attribution.callSite(call);
      String callee = callee(attribution, call);
      int twins = 0;
      for (int s = attribution.parent(call) + 1; s < call; s = attribution.subtreeEnd(s)) {
        boolean sameSite = distance(attribution.callSite(s), site.line(), site.column()) == 0;
        twins += sameSite && callee(attribution, s).equals(callee) ? 1 : 0;
      }
      path.add(new Anchor.Call(callee, site.line(), site.column(), twins));
    }
    String unit = unit(function);
    return new Anchor(
        module.id(),
        unit,
        function.symbol(),
        twins(function.symbol(), unit).indexOf(function),
        List.copyOf(path.reversed()),
        at.isKnown() ? module.sources().name(at.file()) : null,
        at.line(),
        at.column(),
        fingerprint(at),
        ordinal);
  }

  private boolean matches(Position at, Anchor anchor) {
    String fingerprint = fingerprint(at);
    return (fingerprint == null || anchor.fingerprint() == null)
        ? at.line() == anchor.line()
        : fingerprint.equals(anchor.fingerprint());
  }

  private @Nullable String fingerprint(Position at) {
    SourceText text = at.isKnown() ? module.sources().text(at.file()) : null;
    return text == null ? null : text.fingerprint(at.line());
  }

  private List<Function> twins(String symbol, @Nullable String unit) {
    List<Function> named = module.names().withSymbol(symbol);
    return named.size() == 1
        ? named
        : named.stream().filter(function -> Objects.equals(unit(function), unit)).toList();
  }

  private @Nullable String unit(Function function) {
    CompilationUnit unit = module.attribution(function).unit();
    return unit == null ? null : unit.name().substring(unit.name().lastIndexOf('/') + 1);
  }

  private static List<Variable> namesakes(Variables variables, int scope, String name) {
    return variables.declaredIn(scope).stream().filter(it -> it.name().equals(name)).toList();
  }

  private static String callee(Attribution attribution, int scope) {
    Declaration declaration = attribution.declaration(scope);
    return declaration == null ? "" : Names.elide(declaration.name(), CALLEE_LENGTH);
  }

  private static long distance(Position at, int line, int column) {
    return (Math.abs((long) at.line() - line) << 20) + Math.abs((long) at.column() - column);
  }
}
