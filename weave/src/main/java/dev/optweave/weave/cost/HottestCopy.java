package dev.optweave.weave.cost;

import dev.optweave.binary.flow.Function;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.selection.Selected;
import java.util.Map;

/** Of the many copies that lines or an inlined function can have, finds the one that ran. */
public final class HottestCopy {
  private HottestCopy() {}

  /**
   * The selection, to be looked at near its costliest instruction: at the head of the loop around
   * that if the head is selected, else at the start of its run of selected instructions.
   */
  public static Selected of(Selected selected, ModuleCosts costs) {
    if (costs.rows().isEmpty()) {
      return selected;
    }
    int event = costs.all().event(null);
    int hottest = -1;
    long most = 0;
    for (Map.Entry<Integer, Cost> row : costs.rows().entrySet()) {
      if (row.getValue().total(event) > most && selected.has(row.getKey())) {
        hottest = row.getKey();
        most = row.getValue().total(event);
      }
    }
    if (hottest < 0) {
      return selected;
    }
    CodeModule code = selected.module();
    Function function = code.code().functionOf(hottest);
    int loop = function.loopOf(hottest);
    int header = loop < 0 ? -1 : code.loops(function).get(loop).headerRow();
    if (header >= 0 && selected.has(header)) {
      return selected.lookedAt(header);
    }
    int first = hottest;
    while (first > 0
        && selected.has(first - 1)
        && code.code().functionOf(first - 1).equals(function)) {
      first--;
    }
    return selected.lookedAt(first);
  }
}
