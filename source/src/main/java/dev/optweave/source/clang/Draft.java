package dev.optweave.source.clang;

import dev.optweave.source.tree.Forest;
import dev.optweave.source.tree.Forest.Shape;
import dev.optweave.source.tree.Kind;
import dev.optweave.source.tree.Operator;
import dev.optweave.source.tree.Trait;

/** A node while its children are still to come. One is kept for each depth, and used again. */
final class Draft {
  Kind kind = Kind.EMPTY;
  Operator operator = Operator.NONE;
  Types.Type type = Types.NONE;
  int traits;
  int file;
  int start;
  int end;
  int symbol;
  int text;

  void reset(Kind newKind) {
    kind = newKind;
    operator = Operator.NONE;
    type = Types.NONE;
    traits = 0;
    symbol = Forest.NONE;
    text = 0;
  }

  void mark(Trait trait, boolean holds) {
    traits |= holds ? trait.bit() : 0;
  }

  boolean is(Trait trait) {
    return (traits & trait.bit()) != 0;
  }

  void copy(Draft other) {
    kind = other.kind;
    type = other.type;
    file = other.file;
    start = other.start;
    end = other.end;
    symbol = other.symbol;
  }

  /** The row is scratch space. */
  int shape(Forest forest, int[] row) {
    row[Shape.HEAD] = Shape.head(kind, operator, type.typeClass());
    row[Shape.TRAITS] = traits | type.traits();
    row[Shape.FILE] = file;
    row[Shape.TYPE] = type.spelling();
    row[Shape.SYMBOL] = symbol;
    row[Shape.TEXT] = text;
    return forest.shapes().intern(row);
  }
}
