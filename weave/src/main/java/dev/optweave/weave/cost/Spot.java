package dev.optweave.weave.cost;

import dev.optweave.binary.flow.Function;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.loops.MachineLoop;
import java.util.ArrayList;
import java.util.List;

/**
 * Where a frame lies in a module's analysed code. For a cost that was recorded by line, the row is
 * one of that line's instructions, and stands for the others as far as the precision says.
 */
record Spot(Function function, int row, Precision precision) {
  /** The smallest thing that is known to hold the cost. */
  enum Precision {
    INSTRUCTION,
    MACHINE_LOOP,
    INSTANCE,
    SOURCE_LOOP,
    FUNCTION
  }

  boolean tells(Precision wanted) {
    return precision.compareTo(wanted) <= 0;
  }

  /** The machine loops around the row, innermost first. */
  List<MachineLoop> loops(CodeModule module) {
    List<MachineLoop> around = new ArrayList<>(2);
    int innermost = tells(Precision.SOURCE_LOOP) ? function.loopOf(row) : -1;
    for (int loop = innermost; loop >= 0; loop = function.loops().parent(loop)) {
      around.add(module.loops(function).get(loop));
    }
    return around;
  }
}
