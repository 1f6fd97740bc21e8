package dev.optweave.query.cost;

import dev.optweave.weave.cost.Cost;
import java.util.function.Supplier;

/** A row of a table of costs. Few rows are ever shown, so the key and the site are made late. */
record CostEntry(
    Cost cost,
    int level,
    boolean expandable,
    boolean expanded,
    Supplier<String> key,
    Supplier<CostSite> site) {

  static CostEntry flat(Cost cost, Supplier<CostSite> site) {
    return new CostEntry(cost, 0, false, false, () -> "", site);
  }
}
