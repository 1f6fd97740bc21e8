package dev.optweave.query.cost;

import dev.optweave.query.Query;
import dev.optweave.query.words.Name;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.cost.Costs;
import dev.optweave.weave.cost.ModuleCosts;
import java.util.ArrayList;
import java.util.List;

/** Where the cost lies along all of a module's instructions, for painting a scroll bar. */
public record CodeHeatQuery(Weighing weighing, String module)
    implements Query<CodeHeatQuery.CodeHeatAnswer> {
  private static final int STRETCHES = 200;

  /** With costs that were recorded by line, there are no spots. */
  public record CodeHeatAnswer(List<HotSpot> spots, boolean byLine) {}

  /** A stretch of the code, by its costliest instruction. */
  public record HotSpot(int row, double share, String label) {}

  @Override
  public CodeHeatAnswer answer(Workspace workspace) {
    CodeModule code = workspace.explore(module);
    Costs all = weighing.costs(workspace);
    ModuleCosts costs = all.in(code);
    long[] sums = new long[STRETCHES];
    long[] peaks = new long[STRETCHES];
    int[] rows = new int[STRETCHES];
    costs
        .rows()
        .forEach(
            (row, cost) -> {
              int at = (int) ((long) row * STRETCHES / code.instructions().size());
              long weight = weighing.of(cost);
              // One sample can be in the totals of several instructions.
              sums[at] = weighing.inclusive() ? Math.max(sums[at], weight) : sums[at] + weight;
              if (weight > peaks[at]) {
                peaks[at] = weight;
                rows[at] = row;
              }
            });
    List<HotSpot> spots = new ArrayList<>();
    for (int at = 0; at < STRETCHES; at++) {
      if (sums[at] > 0) {
        String function = Name.of(code.names().of(code.code().functionOf(rows[at]))).brief();
        String label = code.address(rows[at]) + " in " + function;
        spots.add(new HotSpot(rows[at], all.share(sums[at], weighing.event()), label));
      }
    }
    return new CodeHeatAnswer(spots, isByLine(costs));
  }

  static boolean isByLine(ModuleCosts costs) {
    return costs.rows().isEmpty() && !costs.functions().isEmpty();
  }
}
