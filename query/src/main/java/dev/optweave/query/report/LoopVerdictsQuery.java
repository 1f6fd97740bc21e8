package dev.optweave.query.report;

import dev.optweave.compiler.remarks.Cause;
import dev.optweave.query.Query;
import dev.optweave.query.explain.Reason;
import dev.optweave.query.words.Name;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.anchor.Anchors;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selection;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The verdicts on the loops that the Overview lists, with their causes. */
public record LoopVerdictsQuery(String module, List<Focus> loops)
    implements Query<LoopVerdictsQuery.LoopVerdictsAnswer> {

  /**
   * A verdict for each loop, in their order.
   *
   * @param lacksRecords whether the module has debug information but no compiler records
   */
  public record LoopVerdictsAnswer(List<LoopVerdict> verdicts, boolean lacksRecords) {}

  public record LoopVerdict(@Nullable String cause, @Nullable String summary) {}

  @Override
  public LoopVerdictsAnswer answer(Workspace workspace) {
    CodeModule code = workspace.explore(module);
    boolean lacksRecords =
        !code.binary().debugInfo().units().isEmpty() && code.remarks().files().isEmpty();
    return new LoopVerdictsAnswer(
        loops.stream().map(loop -> verdict(workspace, loop)).toList(), lacksRecords);
  }

  private LoopVerdict verdict(Workspace workspace, Focus focus) {
    LoopInstance loop = new SelectedLoops(workspace, new Selection(module, focus)).main();
    if (loop == null) {
      return new LoopVerdict(null, null);
    }
    if (scalarVariant(loop, focus) instanceof Anatomy.Part part) {
      String role = NestSketch.role(part).toLowerCase(Locale.ROOT);
      return new LoopVerdict("vectorized, but this is the " + role, loop.report().summary());
    }
    Reason reason = loop.report().testimony().obstacle();
    String cause =
        reason == null ? null : reason.cause() == Cause.OTHER ? reason.text() : reason.meaning();
    return new LoopVerdict(cause == null ? null : Name.of(cause).text(), loop.report().summary());
  }

  /** A profile can find a vectorized loop's time in one of its scalar machine loops. */
  private static Anatomy.@Nullable Part scalarVariant(LoopInstance instance, Focus focus) {
    if (instance.anatomy().verdict() != Anatomy.Verdict.VECTORIZED
        || !(focus instanceof Focus.Loop(var anchor))) {
      return null;
    }
    MachineLoop loop = new Anchors(instance.report().code()).loop(anchor);
    return instance.anatomy().parts().stream()
        .filter(part -> part.shape().loop().equals(loop) && !part.shape().loop().isVectorized())
        .findFirst()
        .orElse(null);
  }
}
