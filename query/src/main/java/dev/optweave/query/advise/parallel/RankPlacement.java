package dev.optweave.query.advise.parallel;

import static dev.optweave.query.advise.Evidence.Basis.INFERRED;
import static dev.optweave.query.advise.Evidence.Basis.MEASURED;
import static dev.optweave.query.advise.parallel.TraceRule.percent;

import dev.optweave.query.advise.Change;
import dev.optweave.query.advise.Proposal;
import dev.optweave.query.advise.Risk;
import dev.optweave.query.advise.Site;
import dev.optweave.query.advise.Step;
import dev.optweave.trace.analysis.Placement;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.trace.TracedRun;
import java.util.List;
import java.util.Locale;

/** Ranks that talk much are on different hosts. What that costs in time is not known. */
public final class RankPlacement implements TraceRule {
  @Override
  public List<Proposal> propose(TracedRun run, Scope scope) {
    Placement now = run.placement(scope);
    if (!(now.better() instanceof Placement.Better better)) {
      return List.of();
    }
    double all = (double) (now.bytesWithin() + now.bytesBetween());
    return List.of(
        new Proposal(
                "rank-placement",
                "locality",
                Site.NOWHERE,
                "ranks that exchange much are on different hosts")
            .because(
                MEASURED,
                String.format(
                    Locale.ROOT,
                    "%,d bytes, or %s of all, go between the %d hosts",
                    now.bytesBetween(),
                    percent((double) now.bytesBetween() / all),
                    now.hosts()))
            .because(
                INFERRED,
                "with as many ranks on each host, another placement makes that "
                    + percent((double) better.bytesBetween() / all))
            .advising(
                Change.of(
                    Step.byHand(
                        "start the ranks on the hosts that optweave timeline --by placement lists, through a host file",
                        Risk.NONE,
                        "Ranks that need much memory may come to share a host."))));
  }
}
