package dev.optweave.query.advise;

import dev.optweave.binary.flow.Function;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.cost.Cost;
import dev.optweave.weave.cost.Costs;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.selection.Scope;
import java.util.List;
import java.util.Objects;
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
        .map(it -> it.getKey().module())
        .filter(Objects::nonNull)
        .filter(it -> !it.binary().elf().path().toString().matches("(/usr)?/lib(64)?/.*"))
        .toList();
  }

  /** The functions with a loop that cost anything. */
  public List<Function> loopingFunctions(CodeModule code) {
    return costs.in(code).instances().keySet().stream()
        .map(MachineLoop.Instance::function)
        .distinct()
        .sorted()
        .map(code.functions()::get)
        .toList();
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
