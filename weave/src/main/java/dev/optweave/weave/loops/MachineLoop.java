package dev.optweave.weave.loops;

import dev.optweave.binary.flow.Function;
import dev.optweave.weave.code.Position;
import java.util.stream.IntStream;

/**
 * A loop of a function's machine code. Those that agree in function, scope and position belong to
 * one instance of a source loop, such as its vector body and its scalar remainder.
 *
 * @param index its number in the function's loop forest
 * @param scope the function itself (0) or the inlined call that holds the source loop
 * @param position that of the for, while or do, as far as the basis allows
 * @param instructions with those of the loops inside it
 * @param vectorBits 0 if it isn't vectorized, and -1 if the processor decides the width
 */
public record MachineLoop(
    Function function,
    int index,
    int scope,
    Position position,
    Basis basis,
    int instructions,
    int vectorBits) {

  /** What the position was inferred from. */
  public enum Basis {
    /** The loop statement in the source text that the loop's code lies in. */
    SOURCE,
    /** The line of the loop's branch: the source is missing or has no loop statement there. */
    LINE_TABLE,
    UNKNOWN
  }

  /** One copy of a source loop. A machine loop without a position is alone in its instance. */
  public record Instance(int function, int scope, Position position, int alone) {
    /** That of a loop statement, which may have no machine loop left. */
    public Instance(Function function, int scope, Position statement) {
      this(function.index(), scope, statement, -1);
    }
  }

  public boolean isIrreducible() {
    return function.loops().isIrreducible(index);
  }

  public boolean isVectorized() {
    return vectorBits != 0;
  }

  public String label() {
    return function.loops().label(index);
  }

  public int depth() {
    return function.loops().depth(index);
  }

  public int headerRow() {
    return function.blocks().firstRow(function.loops().header(index));
  }

  /** Its instructions and those of the loops inside it, in no particular order. */
  public IntStream rows() {
    return function.loops().allNodes(index).flatMap(function.blocks()::rows);
  }

  public Instance instance() {
    return new Instance(function.index(), scope, position, position.isKnown() ? -1 : index);
  }
}
