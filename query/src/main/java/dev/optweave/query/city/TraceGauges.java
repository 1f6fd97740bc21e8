package dev.optweave.query.city;

import dev.optweave.query.city.CityMetric.Basis;
import dev.optweave.query.city.CityMetric.Unit;
import dev.optweave.query.city.Gauge.Reading;
import dev.optweave.trace.analysis.CallTotals;
import dev.optweave.trace.analysis.WaitTotals;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.program.CodeLinks;
import dev.optweave.weave.program.WholeProgram;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.subject.Subject;
import dev.optweave.weave.trace.CodePlace;
import dev.optweave.weave.trace.TracedRun;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** A trace's times and waits by function. */
record TraceGauges(Workspace workspace, Subject subject) {
  List<Gauge> all() {
    return List.of(
        new Gauge(
            CityMetric.of(
                "traced",
                "traced time",
                "In its calls, less the traced calls that they made; unknown if it was not traced",
                Basis.MEASURED,
                Unit.NANOSECONDS),
            scope -> calls(scope, CallTotals::exclusiveNanos)),
        new Gauge(
            CityMetric.count(
                "calls",
                "calls",
                "How often it was called; unknown if it was not traced",
                Basis.MEASURED,
                "calls"),
            scope -> calls(scope, CallTotals::calls)),
        new Gauge(
            CityMetric.of(
                "waiting",
                "waiting",
                "How long the MPI, OpenMP and thread calls that it makes waited for another lane",
                Basis.MEASURED,
                Unit.NANOSECONDS),
            this::waits));
  }

  private Reading calls(Scope scope, ToLongFunction<CallTotals> amount) {
    TracedRun run = subject.requireTrace();
    Map<Integer, CallTotals> totals = run.calls(scope);
    double[] values = Gauge.byFunction(subject, _ -> Double.NaN);
    for (int region = 0; region < run.trace().regions().size(); region++) {
      add(
          values,
          owner(run.definition(region)),
          totals.get(region) instanceof CallTotals it ? amount.applyAsLong(it) : 0);
    }
    return Reading.parts(values, (double) totals.values().stream().mapToLong(amount).sum(), 1);
  }

  private Reading waits(Scope scope) {
    TracedRun run = subject.requireTrace();
    double[] values = Gauge.byFunction(subject, MachineCode.of(workspace, subject)::unseen);
    long all = 0;
    for (Map.Entry<WaitTotals.Key, WaitTotals> wait : run.waits(scope).entrySet()) {
      int owner = owner(run.callSite(wait.getKey().site()));
      if (owner < 0 && wait.getKey().callerRegion() >= 0) {
        owner = owner(run.definition(wait.getKey().callerRegion()));
      }
      add(values, owner, wait.getValue().nanos());
      all += wait.getValue().nanos();
    }
    return Reading.parts(values, (double) all, 1);
  }

  private static void add(double[] values, int function, long amount) {
    if (function >= 0) {
      values[function] = (Double.isNaN(values[function]) ? 0 : values[function]) + (double) amount;
    }
  }

  /** The function that holds a place, or -1. */
  private int owner(CodePlace place) {
    WholeProgram whole = subject.program();
    int byLine =
        place.file() instanceof String file && place.line() instanceof Integer line
            ? whole.functionAt(file, line)
            : -1;
    return byLine < 0
            && place.module() instanceof CodeModule module
            && whole.links(module.id()) instanceof CodeLinks links
        ? links.ownerOfRow(module.instructions().rowAt(place.address()))
        : byLine;
  }
}
