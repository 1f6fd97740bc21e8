package dev.optweave.query.advise.parallel;

import static dev.optweave.query.advise.Evidence.Basis.INFERRED;
import static dev.optweave.query.advise.Evidence.Basis.MEASURED;

import dev.optweave.query.advise.Change;
import dev.optweave.query.advise.Proposal;
import dev.optweave.query.advise.Risk;
import dev.optweave.query.advise.Site;
import dev.optweave.query.advise.Step;
import dev.optweave.query.words.Seconds;
import dev.optweave.trace.analysis.Traffic;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.trace.TracedRun;
import java.util.Comparator;
import java.util.List;

/** Ranks ask one another for little at a time, and pay a round trip for each piece. */
public final class SmallRequests implements TraceRule {
  private static final int MANY = 500;
  private static final int SMALL_BYTES = 1024;

  /** A longer round trip is mostly the work of the rank that was asked. */
  private static final double SHORT_NANOS = 1e6;

  @Override
  public List<Proposal> propose(TracedRun run, Scope scope) {
    List<Traffic> chatty = run.traffic(scope).stream().filter(SmallRequests::isChatty).toList();
    long trips = chatty.stream().mapToLong(it -> it.roundTrips().count()).sum();
    double seconds =
        chatty.stream()
                .mapToDouble(it -> it.roundTrips().meanNanos() * (double) it.roundTrips().count())
                .sum()
            / 1e9;
    double share = Math.min(1, seconds / TraceRule.laneSeconds(run, scope));
    if (trips < MANY || !(share >= WORTHWHILE)) {
      return List.of();
    }
    long bytes =
        chatty.stream().mapToLong(Traffic::bytes).sum()
            / chatty.stream().mapToLong(Traffic::count).sum();
    Traffic most =
        chatty.stream().max(Comparator.comparingLong(it -> it.roundTrips().count())).orElseThrow();
    return List.of(
        new Proposal(
                "small-requests",
                "fewer-messages",
                Site.NOWHERE,
                "ranks exchange many small requests and replies")
            .because(
                INFERRED,
                "%d requests have a reply; most go from rank %d to rank %d"
                    .formatted(trips, most.from(), most.to()))
            .because(
                MEASURED,
                "a request has %d bytes on average, and its round trip takes %s"
                    .formatted(bytes, Seconds.text(seconds / (double) trips)))
            .advising(
                Change.of(
                    Step.byHand(
                        "put many items in each request, or send the next request before the reply is needed",
                        Risk.NONE,
                        "Larger pieces share the work less evenly.")))
            .costing(share));
  }

  private static boolean isChatty(Traffic pair) {
    return 2 * pair.roundTrips().count() > pair.count()
        && pair.bytes() <= SMALL_BYTES * pair.count()
        && pair.roundTrips().meanNanos() < SHORT_NANOS;
  }
}
