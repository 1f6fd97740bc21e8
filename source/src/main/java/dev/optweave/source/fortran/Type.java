package dev.optweave.source.fortran;

import org.jspecify.annotations.Nullable;

/**
 * As much of a value's type as picks a procedure of a generic.
 *
 * @param kind as gfortran numbers them, or {@link #ANY_KIND}
 * @param polymorphic whether the value may be of a type that extends this one
 * @param rank or {@link #ANY_RANK}
 */
record Type(Base base, int kind, @Nullable Scope derived, boolean polymorphic, int rank) {
  /** The numeric ones are in the order in which arithmetic widens them. */
  enum Base {
    INTEGER,
    REAL,
    COMPLEX,
    LOGICAL,
    CHARACTER,
    DERIVED,
    PROCEDURE,
    UNKNOWN
  }

  static final int ANY_KIND = 0;
  static final int ANY_RANK = -1;
  static final int DEFAULT_KIND = 4;
  static final int DOUBLE_KIND = 8;
  static final Type UNKNOWN = of(Base.UNKNOWN, ANY_KIND).withRank(ANY_RANK);

  static Type of(Base base, int kind) {
    return new Type(base, kind, null, false, 0);
  }

  static Type of(Scope derived, boolean polymorphic) {
    return new Type(Base.DERIVED, ANY_KIND, derived, polymorphic, 0);
  }

  Type withRank(int other) {
    return new Type(base, kind, derived, polymorphic, other);
  }

  /** With the rank that an operation on it and on something of another rank has. */
  Type spreadOver(int other) {
    return rank > 0 || other == 0 ? this : withRank(other);
  }

  /** The type of this plus another. */
  Type widened(Type other) {
    if (base.compareTo(Base.COMPLEX) > 0 || other.base.compareTo(Base.COMPLEX) > 0) {
      return UNKNOWN.withRank(rank).spreadOver(other.rank);
    }
    Type wider = base.compareTo(other.base) >= 0 ? this : other;
    boolean bothCount = (base == Base.INTEGER) == (other.base == Base.INTEGER);
    int widest = kind == ANY_KIND || other.kind == ANY_KIND ? ANY_KIND : Math.max(kind, other.kind);
    return of(wider.base, bothCount ? widest : wider.kind).withRank(rank).spreadOver(other.rank);
  }
}
