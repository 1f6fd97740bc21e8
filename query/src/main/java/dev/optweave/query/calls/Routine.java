package dev.optweave.query.calls;

import dev.optweave.binary.flow.Function;
import dev.optweave.core.IntList;
import dev.optweave.core.names.Demangler;
import dev.optweave.query.calls.CallNode.CallKind;
import dev.optweave.query.calls.CallNode.CallLink;
import dev.optweave.query.words.Foci;
import dev.optweave.weave.anchor.Anchors.Scope;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.selection.CodeRange;
import dev.optweave.weave.selection.Focus;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A function, some inlined copies of one, or a callee without code, as a neighbour sees it. */
final class Routine {
  /** A focus is part of the page's address, so it can't list any number of calls. */
  private static final int MOST_SELECTED_CALLS = 200;

  /**
   * What tells the neighbours of one routine apart.
   *
   * @param index of the function, or of the inlined callee
   * @param symbol of an external function
   */
  record Identity(CallKind kind, int index, String symbol, CallLink link) {}

  final Identity identity;

  /** The instructions that make the link, if it is one of calls. */
  final IntList calls = new IntList(1);

  /** The calls, copies or regions that make the link. */
  int count;

  boolean selected;

  private final CodeModule code;

  /** Pairs of a function's index and a scope. Some may come twice. */
  private final IntList scopes = new IntList(2);

  Routine(CodeModule code, Identity identity) {
    this.code = code;
    this.identity = identity;
  }

  static Identity identify(CodeModule code, Function function, int scope, CallLink link) {
    if (scope > 0) {
      return new Identity(CallKind.INLINED, code.callees().of(function, scope).index(), "", link);
    }
    boolean outlined = code.outlined().parentOf(function) != null;
    return new Identity(
        outlined ? CallKind.OUTLINED : CallKind.FUNCTION, function.index(), "", link);
  }

  static Routine of(CodeModule code, Function function, int scope) {
    Routine routine = new Routine(code, identify(code, function, scope, CallLink.INLINED));
    routine.add(function, scope);
    routine.count = 1;
    return routine;
  }

  void add(Function function, int scope) {
    if (scope > 0 || scopes.isEmpty()) {
      scopes.add(function.index());
      scopes.add(scope);
    }
  }

  /** Its code: one function, some inlined calls, or nothing. */
  Stream<Scope> scopes() {
    return IntStream.range(0, scopes.size() / 2)
        .mapToLong(i -> (long) scopes.get(2 * i) << 32 | scopes.get(2 * i + 1))
        .distinct()
        .mapToObj(pair -> new Scope(code.functions().get((int) (pair >> 32)), (int) pair));
  }

  /** Equal for all nodes of one function, however they are linked. */
  String id() {
    return identity.kind.ordinal() + ":" + identity.index + identity.symbol;
  }

  String name() {
    return switch (identity.kind) {
      case EXTERNAL -> Demangler.demangle(identity.symbol);
      case INDIRECT -> "indirect";
      case FUNCTION, OUTLINED, INLINED -> code.scopeName(firstFunction(), scopes.get(1));
    };
  }

  /** The one function that holds all its inlined copies, if there is such. */
  @Nullable Function host() {
    boolean isOne =
        identity.kind == CallKind.INLINED
            && IntStream.range(0, scopes.size() / 2)
                .allMatch(i -> scopes.get(2 * i) == scopes.get(0));
    return isOne ? firstFunction() : null;
  }

  Position declared() {
    if (scopes.isEmpty()) {
      return Position.UNKNOWN;
    }
    int scope = scopes.get(1);
    return scope == 0
        ? code.start(firstFunction())
        : code.attribution(firstFunction()).declared(scope);
  }

  int tailCalls() {
    return (int)
        Arrays.stream(calls.toArray()).filter(row -> !code.instructions().isCall(row)).count();
  }

  /** Itself; for several inlined copies every copy, and for a callee without code its calls. */
  Focus focus() {
    if (scopes.isEmpty()) {
      return new Focus.Code(
          Arrays.stream(calls.toArray())
              .limit(MOST_SELECTED_CALLS)
              .mapToObj(row -> new CodeRange(code.address(row), code.address(row)))
              .toList());
    }
    return scopes().limit(2).count() == 1
        ? Foci.scope(code, firstFunction(), scopes.get(1))
        : new Focus.Callee(code.callees().all().get(identity.index).key());
  }

  private Function firstFunction() {
    return code.functions().get(scopes.get(0));
  }
}
