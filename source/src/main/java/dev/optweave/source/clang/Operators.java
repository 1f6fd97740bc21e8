package dev.optweave.source.clang;

import dev.optweave.source.tree.Kind;
import dev.optweave.source.tree.Operator;
import dev.optweave.source.tree.Trait;
import dev.optweave.source.tree.Trivia;
import java.lang.foreign.MemorySegment;
import java.util.EnumSet;
import java.util.List;

/** Finds the operator of an expression: from libclang since 17, and before that in the text. */
final class Operators {
  private static final MemorySegment BINARY_KIND =
      LibClang.newerFunction("getCursorBinaryOperatorKind");
  private static final MemorySegment UNARY_KIND =
      LibClang.newerFunction("getCursorUnaryOperatorKind");

  // These are in the order of CXBinaryOperatorKind and CXUnaryOperatorKind, which count from 1.
  private static final List<Operator> BINARY = range(Operator.MEMBER_POINTER, Operator.COMMA);
  private static final List<Operator> UNARY = range(Operator.POST_INCREMENT, Operator.AWAIT);
  private static final List<Operator> PREFIX = range(Operator.PRE_INCREMENT, Operator.AWAIT);

  private Operators() {}

  static Operator of(MemorySegment cursor, Kind kind) {
    if (BINARY_KIND.address() == 0) {
      return Operator.NONE;
    }
    List<Operator> operators = kind == Kind.BINARY ? BINARY : UNARY;
    int number = LibClang.intOf(kind == Kind.BINARY ? BINARY_KIND : UNARY_KIND, cursor);
    return number > 0 && number <= operators.size() ? operators.get(number - 1) : Operator.NONE;
  }

  static Operator between(Places.File file, Draft node, Draft first, Draft last) {
    if (first.file != node.file || last.file != node.file) {
      return Operator.NONE;
    } else if (node.kind == Kind.BINARY) {
      Operator found = among(BINARY, file, first.end, last.start);
      // The comma may be the one between a macro's arguments.
      return found == Operator.COMMA && node.is(Trait.FROM_MACRO) ? Operator.NONE : found;
    }
    Operator prefix = among(PREFIX, file, node.start, first.start);
    return prefix != Operator.NONE ? prefix : among(UNARY.subList(0, 2), file, first.end, node.end);
  }

  private static Operator among(List<Operator> operators, Places.File file, int from, int to) {
    if (from >= to) {
      return Operator.NONE;
    }
    String code = Trivia.code(file.bytes(from, to), 0, to - from);
    String written = code.replace('(', ' ').replace(')', ' ').strip();
    return operators.stream()
        .filter(o -> o.spelling().equals(written))
        .findAny()
        .orElse(Operator.NONE);
  }

  private static List<Operator> range(Operator first, Operator last) {
    return List.copyOf(EnumSet.range(first, last));
  }
}
