package dev.optweave.query.cost;

import dev.optweave.query.Query;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.cost.Costs;
import dev.optweave.weave.selection.Scope;
import java.util.List;

/** The loops of all modules that cost most by themselves, for the Overview and for opening on. */
public record HottestLoopsQuery(Scope scope, int event)
    implements Query<HottestLoopsQuery.HottestLoopsAnswer> {
  private static final int ROWS = 8;

  public record HottestLoopsAnswer(List<HottestLoop> loops) {}

  /** It is inferred if its cost was recorded by line. */
  public record HottestLoop(CostSite site, Spent spent, boolean inferred) {}

  @Override
  public HottestLoopsAnswer answer(Workspace workspace) {
    Costs costs = Weighing.checked(workspace.costs(scope), event);
    return new HottestLoopsAnswer(
        HotLoop.hottest(costs, event, ROWS).stream()
            .map(it -> new HottestLoop(it.site(), Spent.of(it.cost()), it.allInstances()))
            .toList());
  }
}
