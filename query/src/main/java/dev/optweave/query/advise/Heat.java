package dev.optweave.query.advise;

import dev.optweave.binary.flow.Function;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.cost.Cost;
import dev.optweave.weave.cost.Costs;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.selection.Scope;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a profile says of the cost of code, as shares of the event that best stands for time. */
public final class Heat {
  /** Below this share there is nothing to gain. */
  public static final double WORTHWHILE = 0.01;

  /** Fewer samples may be chance. */
  private static final int LEAST_SAMPLES = 5;

  private final Costs costs;
  private final int event;

  private Heat(Costs costs) {
    this.costs = costs;
    event = costs.event(null);
  }

  static @Nullable Heat of(Workspace workspace, Scope scope) {
    return workspace.subject(scope.subject()).profile() == null
        ? null
        : new Heat(workspace.costs(scope));
  }

  public String event() {
    return costs.events().get(event).name();
  }

  /** Those in which time was spent, but for the system's libraries. */
  List<CodeModule> modules() {
    return costs.images().entrySet().stream()
        .filter(it -> share(it.getValue()) >= WORTHWHILE)
        .map(Map.Entry::getKey)
        .filter(it -> it.file() != null && !it.file().path().matches("(/usr)?/lib(64)?/.*"))
        .map(it -> it.module())
        .filter(Objects::nonNull)
        .toList();
  }

  /** The functions that have a loop, and cost anything. */
  public List<Function> loopingFunctions(CodeModule code) {
    return costs.in(code).functions().keySet().stream()
        .filter(function -> function.loops().size() > 0)
        .sorted(Comparator.comparingInt(Function::index))
        .toList();
  }

  /**
   * Of the code of a vectorized loop's lines that lies in none of its machine loops: the way in,
   * and leftover iterations that stand one after another.
   */
  public double outsideLoops(CodeModule code, Anatomy anatomy) {
    if (anatomy.verdict() != Anatomy.Verdict.VECTORIZED) {
      return 0;
    }
    Attribution attribution = code.attribution(anatomy.function());
    Position start = anatomy.position();
    int last = code.sources().endOfLoopAt(start.file(), start.line());
    Set<Integer> inLoops =
        anatomy.parts().stream()
            .flatMapToInt(it -> it.shape().loop().rows())
            .boxed()
            .collect(Collectors.toSet());
    long weight = 0;
    for (int row : anatomy.function().body().rows().toArray()) {
      if (!inLoops.contains(row)
          && attribution.contains(anatomy.scope(), attribution.scopeOf(row))) {
        Position at = attribution.positionIn(anatomy.scope(), row);
        boolean isOfLoop =
            at.file() == start.file() && at.line() >= start.line() && at.line() <= last;
        weight += isOfLoop ? costs.in(code).ofRow(row).self(event) : 0;
      }
    }
    return costs.share(weight, event);
  }

  /** The functions whose own instructions cost enough to matter. */
  public List<Function> hotFunctions(CodeModule code) {
    return costs.in(code).functions().keySet().stream()
        .filter(function -> own(code, function) >= WORTHWHILE)
        .toList();
  }

  /** With what it calls, where the profile has callers. */
  public double of(CodeModule code, MachineLoop.Instance instance) {
    return share(costs.in(code).of(instance));
  }

  /** Without what it calls. */
  public double own(CodeModule code, MachineLoop.Instance instance) {
    return ownShare(costs.in(code).of(instance));
  }

  public double of(CodeModule code, MachineLoop loop) {
    return share(costs.in(code).of(loop));
  }

  /** Of an instruction, and of what it calls. */
  public double ofRow(CodeModule code, int row) {
    return costs.share(costs.in(code).ofRow(row).total(event), event);
  }

  /** Without what it calls. */
  public double own(CodeModule code, Function function) {
    return ownShare(costs.in(code).of(function));
  }

  public boolean hasCallers() {
    return costs.hasCallers();
  }

  /** Such as "42% of cycles". */
  public String words(double share) {
    return (share < 0.095 ? "%.1f%% of %s" : "%.0f%% of %s").formatted(100 * share, event());
  }

  private double ownShare(Cost cost) {
    return cost.selfSamples(event) < LEAST_SAMPLES ? 0 : costs.share(cost.self(event), event);
  }

  private double share(Cost cost) {
    return cost.totalSamples(event) < LEAST_SAMPLES ? 0 : costs.share(cost.total(event), event);
  }
}
