package dev.optweave.query.cost;

import dev.optweave.query.Query;
import dev.optweave.query.hot.EventRow;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.cost.Costs;
import dev.optweave.weave.cost.Ratio;
import dev.optweave.weave.selection.Scope;
import java.util.List;
import java.util.stream.IntStream;

/** What every view of cost must know of a profile. It analyses no code. */
public record ProfileQuery(Scope scope) implements Query<ProfileQuery.ProfileAnswer> {
  /**
   * The events with what they add up to in the scope.
   *
   * @param mainEvent the one that best stands for time
   * @param stacksInferred whether those of the simulated events are
   * @param durationNanos of the whole recording; 0 if its samples have no times
   */
  public record ProfileAnswer(
      List<EventRow> events,
      int mainEvent,
      List<Ratio> ratios,
      boolean hasCallers,
      boolean stacksInferred,
      long durationNanos) {}

  @Override
  public ProfileAnswer answer(Workspace workspace) {
    Costs costs = workspace.costs(scope);
    return new ProfileAnswer(
        IntStream.range(0, costs.events().size()).mapToObj(i -> EventRow.of(costs, i)).toList(),
        costs.events().isEmpty() ? 0 : costs.event(null),
        Ratio.of(costs.events()),
        workspace.costs(Scope.whole(scope.subject())).hasCallers(),
        IntStream.range(0, costs.events().size()).anyMatch(costs::areStacksInferred),
        costs.profile().durationNanos());
  }
}
