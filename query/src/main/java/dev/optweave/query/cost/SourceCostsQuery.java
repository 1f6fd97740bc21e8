package dev.optweave.query.cost;

import dev.optweave.query.Query;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.selection.Scope;
import java.util.List;

/** The lines of a source file that cost anything. */
public record SourceCostsQuery(Scope scope, String module, String file)
    implements Query<SourceCostsQuery.SourceCostsAnswer> {

  public record SourceCostsAnswer(List<CostRow> rows) {}

  @Override
  public SourceCostsAnswer answer(Workspace workspace) {
    CodeModule code = workspace.explore(module);
    return new SourceCostsAnswer(
        workspace.costs(scope).in(code).lines(code.sources().id(file)).entrySet().stream()
            .map(it -> new CostRow(it.getKey(), Spent.of(it.getValue())))
            .toList());
  }
}
