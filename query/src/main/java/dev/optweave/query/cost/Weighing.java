package dev.optweave.query.cost;

import dev.optweave.core.InputException;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.cost.Cost;
import dev.optweave.weave.cost.Costs;
import dev.optweave.weave.selection.Scope;

/** The one figure by which a view sorts and colours: an event's self or total cost in a scope. */
public record Weighing(Scope scope, int event, boolean inclusive) {
  public Costs costs(Workspace workspace) {
    return checked(workspace.costs(scope), event);
  }

  public long of(Cost cost) {
    return inclusive ? cost.total(event) : cost.self(event);
  }

  public long of(Spent spent) {
    return (inclusive ? spent.total() : spent.self()).get(event);
  }

  static Costs checked(Costs costs, int event) {
    if (event < 0 || event >= costs.events().size()) {
      throw new InputException("the profile has no event " + event + "; reload the page");
    }
    return costs;
  }
}
