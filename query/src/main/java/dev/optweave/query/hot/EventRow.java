package dev.optweave.query.hot;

import dev.optweave.profile.Event;
import dev.optweave.weave.cost.Costs;

/**
 * An event of a profile.
 *
 * @param samples of a simulated event, its count
 * @param total the sum of the samples' weights
 */
public record EventRow(String name, long samples, long total, Event.Unit unit, Event.Basis basis) {
  public static EventRow of(Costs costs, int index) {
    Event event = costs.events().get(index);
    return new EventRow(
        event.name(),
        costs.whole().selfSamples(index),
        costs.whole().self(index),
        event.unit(),
        event.basis());
  }
}
