package dev.optweave.query.advise.parallel;

import static dev.optweave.query.advise.Evidence.Basis.MEASURED;
import static dev.optweave.query.advise.Evidence.Basis.RECORDED;
import static dev.optweave.query.advise.parallel.TraceRule.laneName;

import dev.optweave.query.advise.Change;
import dev.optweave.query.advise.Proposal;
import dev.optweave.query.advise.Risk;
import dev.optweave.query.advise.Site;
import dev.optweave.query.advise.Step;
import dev.optweave.query.timeline.ByFunction;
import dev.optweave.query.timeline.ByLane.Imbalance;
import dev.optweave.query.words.Seconds;
import dev.optweave.query.words.Words;
import dev.optweave.trace.EventKind;
import dev.optweave.trace.Events;
import dev.optweave.trace.LaneRole;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Slice;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.trace.TracedRun;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;

/** One process or thread works much longer than the others. */
public final class LoadImbalance implements TraceRule {
  private static final double NOTABLE_PERCENT = 10;

  /** A function is named if it explains this much of the excess. */
  private static final double EXPLAINS = 0.3;

  @Override
  public List<Proposal> propose(TracedRun run, Scope scope) {
    Slice slice = run.slice(scope);
    // The threads of other tools' traces, and those that only coordinate, share no common work.
    List<LaneTrace> sharing = slice.lanes().stream().filter(LoadImbalance::sharesWork).toList();
    if (!(Imbalance.of(run.trace(), new Slice(sharing, slice.window()))
        instanceof Imbalance found)) {
      return List.of();
    }
    double excess = found.mostBusySeconds() - found.meanBusySeconds();
    double share = Math.min(1, excess * found.count() / TraceRule.laneSeconds(run, scope));
    if (found.percent() < NOTABLE_PERCENT || !(share >= WORTHWHILE)) {
      return List.of();
    }
    ByFunction.Row function =
        ByFunction.of(run, scope, new Words(null)).rows().stream()
            .filter(row -> !row.kind().isIdle() && row.imbalanceSeconds() >= EXPLAINS * excess)
            .max(Comparator.comparingDouble(ByFunction.Row::imbalanceSeconds))
            .orElse(null);
    Proposal proposal =
        new Proposal(
                "load-imbalance",
                "balance",
                function == null
                    ? Site.NOWHERE
                    : new Site(
                        function.module(),
                        function.symbol(),
                        function.name(),
                        function.file(),
                        function.line(),
                        null),
                "%s works %.0f%% longer than the mean of the %d %s"
                    .formatted(
                        laneName(found.busiestLane()),
                        found.percent(),
                        found.count(),
                        found.among()))
            .because(
                MEASURED,
                "it is busy for %s, the mean is %s, and %s is busy for %s"
                    .formatted(
                        Seconds.text(found.mostBusySeconds()),
                        Seconds.text(found.meanBusySeconds()),
                        laneName(found.idlestLane()),
                        Seconds.text(found.leastBusySeconds())));
    if (function != null) {
      proposal.because(
          MEASURED,
          "%s spends %s more than the mean in this function"
              .formatted(
                  laneName(function.busiestLane()), Seconds.text(function.imbalanceSeconds())));
    }
    addMetadata(sharing, found, proposal);
    String remedy =
        "share the work by its measured cost, or hand it out in pieces as each becomes free (in OpenMP, schedule(dynamic)); even work would end up to %s sooner"
            .formatted(Seconds.text(excess));
    return List.of(
        proposal
            .advising(
                Change.of(
                    Step.byHand(
                        remedy, Risk.FLOATING_POINT, "Sums may be taken in another order.")))
            .costing(share));
  }

  /** Ranks do, and so do threads that were forked or created, or that meet at barriers. */
  private static boolean sharesWork(LaneTrace lane) {
    Events syncs = lane.syncs();
    return lane.role() != LaneRole.ACCELERATOR
        && (lane.lane().rank() >= 0
            || LongStream.range(0, syncs.size())
                .mapToObj(syncs::kind)
                .anyMatch(
                    it ->
                        it == EventKind.TEAM_BEGIN
                            || it == EventKind.THREAD_BEGIN
                            || it == EventKind.THREAD_BARRIER));
  }

  private static void addMetadata(List<LaneTrace> lanes, Imbalance found, Proposal proposal) {
    Map<String, String> idlest = metadata(lanes, found.idlestLane());
    metadata(lanes, found.busiestLane())
        .forEach(
            (name, value) -> {
              if (idlest.get(name) instanceof String other
                  && !other.equals(value)
                  && !name.equals("rank")) {
                proposal.because(
                    RECORDED,
                    "its %s is %s, against %s on %s"
                        .formatted(name, value, other, laneName(found.idlestLane())));
              }
            });
  }

  private static Map<String, String> metadata(List<LaneTrace> lanes, String process) {
    Map<String, String> all = new TreeMap<>();
    lanes.stream()
        .filter(it -> it.lane().processKey().equals(process))
        .forEach(it -> all.putAll(it.metadata()));
    return all;
  }
}
