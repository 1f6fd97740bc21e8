package dev.optweave.weave.transformed;

import dev.optweave.compiler.transformed.Statement;
import dev.optweave.weave.code.Position;
import java.util.List;

/**
 * A statement at its place among the module's files.
 *
 * @param calls the ways in which it may have been inlined, each with the innermost call first and
 *     empty for the function's own code. LLVM records the one way. gcc records none, so there are
 *     those of the instructions that have the statement's place
 */
public record Line(Statement statement, Position position, List<List<Position>> calls) {
  /** Its place in the function's own text: the outermost call, if it was inlined. */
  Position outermost() {
    List<Position> places =
        calls.stream().map(chain -> chain.isEmpty() ? position : chain.getLast()).toList();
    boolean agree = places.stream().map(Line::withoutColumn).distinct().count() == 1;
    return agree ? places.getFirst() : Position.UNKNOWN;
  }

  static Position withoutColumn(Position position) {
    return new Position(position.file(), position.line(), 0);
  }
}
