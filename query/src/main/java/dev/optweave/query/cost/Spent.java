package dev.optweave.query.cost;

import dev.optweave.weave.cost.Cost;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** A cost for the explorer. Each list is by event. */
public record Spent(
    List<Long> self, List<Long> total, List<Long> selfSamples, List<Long> totalSamples) {

  public static Spent of(Cost cost) {
    return of(cost, cost);
  }

  static Spent of(Cost self, Cost total) {
    int events = self.events();
    return new Spent(
        column(events, self::self),
        column(events, total::total),
        column(events, self::selfSamples),
        column(events, total::totalSamples));
  }

  private static List<Long> column(int events, IntToLongFunction value) {
    return IntStream.range(0, events).mapToLong(value).boxed().toList();
  }
}
