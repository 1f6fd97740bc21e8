package dev.optweave.query.cost;

import dev.optweave.binary.flow.Body;
import dev.optweave.query.Query;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.cost.Cost;
import dev.optweave.weave.cost.ModuleCosts;
import dev.optweave.weave.selection.Scope;
import java.util.ArrayList;
import java.util.List;

/**
 * The instructions that cost anything in a stretch of a module. Bars are scaled by function, so the
 * stretch is widened to whole functions where those aren't huge.
 */
public record CodeCostsQuery(Scope scope, String module, int offset, int limit)
    implements Query<CodeCostsQuery.CodeCostsAnswer> {
  private static final int MOST_ROWS = 2000;

  public record CodeCostsAnswer(List<CodeCostRow> rows) {}

  public record CodeCostRow(int row, int function, Spent spent) {}

  @Override
  public CodeCostsAnswer answer(Workspace workspace) {
    CodeModule code = workspace.explore(module);
    ModuleCosts costs = workspace.costs(scope).in(code);
    int first = Math.clamp(offset, 0, code.instructions().size());
    int end = Math.min(code.instructions().size(), first + Math.clamp(limit, 0, MOST_ROWS));
    List<CodeCostRow> rows = new ArrayList<>();
    if (first < end) {
      Body body = code.code().functionOf(first).body();
      int from = Math.max(body.firstRow(body.partOf(first)), first - MOST_ROWS);
      int until = Math.min(code.code().endOfPart(end - 1), end + MOST_ROWS);
      for (int row = from; row < until; row++) {
        if (costs.rows().get(row) instanceof Cost cost) {
          rows.add(new CodeCostRow(row, code.code().functionOf(row).index(), Spent.of(cost)));
        }
      }
    }
    return new CodeCostsAnswer(rows);
  }
}
