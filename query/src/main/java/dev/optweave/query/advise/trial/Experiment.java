package dev.optweave.query.advise.trial;

import dev.optweave.binary.flow.Function;
import dev.optweave.query.advise.Change;
import dev.optweave.query.advise.Unit;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.code.CodeModule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to test a piece of advice.
 *
 * @param loop the copy to look at afterwards; null to look at the whole function
 * @param others units that get the same flags, and are linked with the first
 * @param candidates from the safest and smallest to the boldest
 * @param needsTiming whether only a faster run can bear it out, as the code alone would mislead
 */
public record Experiment(
    CodeModule code,
    Function function,
    @Nullable Anatomy loop,
    Unit unit,
    List<Unit> others,
    List<Change> candidates,
    Goal goal,
    boolean needsTiming) {

  public Experiment needingTiming() {
    return new Experiment(code, function, loop, unit, others, candidates, goal, true);
  }
}
