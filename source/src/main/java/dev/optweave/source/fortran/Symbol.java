package dev.optweave.source.fortran;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a scope says about a name. One name can be a type, a generic and a procedure at once. */
final class Symbol {
  enum Attribute {
    DUMMY,
    RESULT,
    EXTERNAL,
    INTRINSIC,
    PARAMETER,
    POINTER,
    OPTIONAL,
    COMMON,
    /** The name that {@code associate} or {@code select type} gives to a value. */
    ASSOCIATE,
    /** A type-bound procedure. */
    BINDING,
    DEFERRED,
    NOPASS,
    NON_OVERRIDABLE
  }

  final String name;
  final Scope scope;
  final int line;
  final Set<Attribute> attributes = EnumSet.noneOf(Attribute.class);

  /** As written, such as {@code real(dp)}; nothing if it is implicit. */
  String type = "";

  /** Its number of dimensions, or {@link Type#ANY_RANK}. */
  int rank;

  /** What follows {@code =} or {@code =>} in its declaration. */
  String value = "";

  /** The procedure that {@code procedure(...)} names as its pattern. */
  String pattern = "";

  /** The argument that {@code pass(...)} names. */
  String passed = "";

  /** The definition or the interface body. */
  @Nullable Scope procedure;

  @Nullable Scope derivedType;

  /** The procedures or bindings that a generic stands for. */
  final List<String> specifics = new ArrayList<>(0);

  Symbol(String name, Scope scope, int line) {
    this.name = name;
    this.scope = scope;
    this.line = line;
  }

  boolean is(Attribute attribute) {
    return attributes.contains(attribute);
  }

  boolean isProcedure() {
    return procedure != null
        || !specifics.isEmpty()
        || is(Attribute.EXTERNAL)
        || is(Attribute.INTRINSIC)
        || is(Attribute.BINDING);
  }

  /** Whether it holds a value that can change. */
  boolean isVariable() {
    return is(Attribute.POINTER)
        || (!isProcedure() && derivedType == null && !is(Attribute.PARAMETER));
  }
}
