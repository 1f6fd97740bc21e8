package dev.optweave.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.trace.analysis.Activity;
import dev.optweave.trace.analysis.Analysis;
import dev.optweave.trace.analysis.CallTotals;
import dev.optweave.trace.analysis.Placement;
import dev.optweave.trace.analysis.Traffic;
import dev.optweave.trace.analysis.WaitTotals;

/** Checks that a trace, however damaged, gives every answer once it is read. */
public final class Damage {
  private Damage() {}

  public static Trace askEverything(TraceReader reader) {
    Trace trace = Trace.read(reader);
    Analysis analysis = new Analysis(trace);
    Slice whole = Slice.whole(trace);
    WaitTotals.of(analysis, whole);
    Placement.of(trace, Traffic.of(analysis, whole));
    analysis.criticalPath().profile(whole);
    assertThat(CallTotals.of(trace, whole).values()).allMatch(it -> it.exclusiveNanos() >= 0);
    assertThat(Activity.of(trace, whole))
        .allMatch(it -> it.busyNanos() >= 0 && it.idleNanos() >= 0);
    return trace;
  }
}
