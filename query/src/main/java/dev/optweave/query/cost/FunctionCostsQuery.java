package dev.optweave.query.cost;

import dev.optweave.binary.flow.Function;
import dev.optweave.query.Query;
import dev.optweave.query.flow.Indexes;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.cost.Cost;
import dev.optweave.weave.cost.Costs;
import dev.optweave.weave.cost.ModuleCosts;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.selection.Scope;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The blocks and loops of a function that cost anything. */
public record FunctionCostsQuery(Scope scope, String module, int function)
    implements Query<FunctionCostsQuery.FunctionCostsAnswer> {
  private static final int MOST_ROWS = 2000;

  /**
   * Of each kind, the costliest.
   *
   * @param loops as {@link Nested} counts them
   * @param instances by the number of each of their machine loops
   * @param byLine whether costs were recorded by line, so that those of loops are inferred
   */
  public record FunctionCostsAnswer(
      List<CostRow> blocks, List<CostRow> loops, List<CostRow> instances, boolean byLine) {}

  @Override
  public FunctionCostsAnswer answer(Workspace workspace) {
    CodeModule code = workspace.explore(module);
    Function at = Indexes.function(code, function);
    Costs all = workspace.costs(scope);
    ModuleCosts costs = all.in(code);
    boolean byLine = CodeHeatQuery.isByLine(costs);
    if (costs.of(at).isZero()) {
      return new FunctionCostsAnswer(List.of(), List.of(), List.of(), byLine);
    }
    Map<Integer, Cost> blocks =
        byLine
            ? Map.of()
            : costs.groupRows(
                row -> code.code().functionOf(row).equals(at) ? at.blocks().blockOf(row) : null);
    List<MachineLoop> loops = code.loops(at);
    Nested nested = Nested.loops(costs, at);
    return new FunctionCostsAnswer(
        costliest(
            all,
            blocks.entrySet().stream()
                .map(it -> new CostRow(it.getKey(), Spent.of(it.getValue())))),
        costliest(all, loops.stream().map(it -> new CostRow(it.index(), nested.spent(it.index())))),
        costliest(
            all,
            loops.stream().map(it -> new CostRow(it.index(), Spent.of(costs.of(it.instance()))))),
        byLine);
  }

  private static List<CostRow> costliest(Costs costs, Stream<CostRow> rows) {
    int event = costs.event(null);
    return rows.filter(row -> row.spent().total().stream().anyMatch(weight -> weight > 0))
        .sorted(Comparator.comparingLong(row -> -row.spent().total().get(event)))
        .limit(MOST_ROWS)
        .toList();
  }
}
