package dev.optweave.query.advise.parallel;

import dev.optweave.query.advise.Proposal;
import dev.optweave.query.advise.Rule;
import dev.optweave.query.advise.Situation;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.trace.TracedRun;
import java.util.List;
import java.util.Locale;

/** A rule that has nothing to say of a subject without a trace. */
interface TraceRule extends Rule {
  /** Below this share of the lanes' time there is little to gain. */
  double WORTHWHILE = 0.02;

  List<Proposal> propose(TracedRun run, Scope scope);

  @Override
  default List<Proposal> propose(Situation situation) {
    return situation.subject().trace() instanceof TracedRun run
        ? propose(run, situation.scope())
        : List.of();
  }

  /** The time of all lanes, busy or idle. */
  static double laneSeconds(TracedRun run, Scope scope) {
    return run.activities(scope).stream().mapToDouble(it -> it.busyNanos() + it.idleNanos()).sum()
        / 1e9;
  }

  /** Such as "rank 3" or "thread 3/815", for what --lanes takes. */
  static String laneName(String key) {
    return (key.contains("/") ? "thread " : key.startsWith("p") ? "process " : "rank ") + key;
  }

  static String percent(double share) {
    return String.format(Locale.ROOT, share < 0.095 ? "%.1f%%" : "%.0f%%", 100 * share);
  }
}
