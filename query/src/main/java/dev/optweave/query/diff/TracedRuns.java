package dev.optweave.query.diff;

import dev.optweave.core.TimeWindow;
import dev.optweave.query.diff.TraceDiff.TracedSite;
import dev.optweave.trace.Slice;
import dev.optweave.trace.analysis.Activity;
import dev.optweave.trace.analysis.Balance;
import dev.optweave.trace.analysis.WaitKind;
import dev.optweave.trace.analysis.WaitTotals;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.diff.Comparison;
import dev.optweave.weave.diff.Pair;
import dev.optweave.weave.diff.Pairing;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.trace.CodePlace;
import dev.optweave.weave.trace.TracedRun;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Compares the traces of two subjects. */
final class TracedRuns {
  /**
   * The waits of one kind at a line of one run, or else the calls of a function.
   *
   * @param kind null for a function
   */
  record Sum(@Nullable WaitKind kind, String name, CodePlace place, long count, long nanos) {
    Sum plus(Sum other) {
      return new Sum(kind, name, place, count + other.count, nanos + other.nanos);
    }
  }

  private record Key(
      @Nullable WaitKind kind, String name, @Nullable String where, @Nullable Integer line) {}

  private static final Scope WHOLE = Scope.whole(null);
  private static final Comparator<Sum> BY_PLACE =
      Comparator.comparing((Sum it) -> String.valueOf(it.place.file()))
          .thenComparing(it -> Objects.requireNonNullElse(it.place.line(), 0))
          .thenComparing(Sum::name)
          .thenComparing(it -> String.valueOf(it.kind));

  final List<Pair<Sum>> waits;
  final List<Pair<Sum>> calls;
  private final Builds builds;
  private final Noise noise;

  TracedRuns(Builds builds, Thresholds thresholds) {
    this.builds = builds;
    noise = new Noise(1, thresholds.time(), 1, 1);
    waits =
        ranked(
            new Pairing<>(waits(run(true)), waits(run(false)))
                .inOrder(this::lineInNewBuild)
                .inOrder(
                    (it, _) ->
                        it.place.name() == null
                            ? null
                            : new Key(it.kind, it.name, it.place.name(), null)));
    calls = ranked(new Pairing<>(calls(run(true)), calls(run(false))).inOrder((it, _) -> it.name));
  }

  TracedRun run(boolean isOld) {
    return builds.side(isOld).requireTrace();
  }

  /** Figures of the whole runs. No gate judges them, since each is of a single run. */
  List<Diff.Total> totals(boolean withLength) {
    List<Diff.Total> totals = new ArrayList<>();
    if (withLength) {
      add(totals, "wall time", Amounts.Unit.SECONDS, TracedRuns::seconds);
    }
    add(totals, "busy time", Amounts.Unit.SECONDS, it -> activity(it).busyNanos() / 1e9);
    add(
        totals,
        "waiting",
        Amounts.Unit.SECONDS,
        it -> it.waits(WHOLE).values().stream().mapToLong(WaitTotals::nanos).sum() / 1e9);
    if (balance(run(true)) != null && balance(run(false)) != null) {
      add(
          totals,
          "imbalance",
          Amounts.Unit.PERCENT,
          it -> 100 * Objects.requireNonNull(balance(it)).imbalance());
    }
    add(totals, "messages", Amounts.Unit.COUNT, it -> (double) activity(it).messages());
    add(totals, "message bytes", Amounts.Unit.BYTES, it -> (double) activity(it).messageBytes());
    if (run(true).trace().processes().size() != run(false).trace().processes().size()) {
      add(totals, "processes", Amounts.Unit.COUNT, it -> it.trace().processes().size());
    }
    return totals;
  }

  TraceDiff diff() {
    return new TraceDiff(
        Arrays.stream(WaitKind.values())
            .filter(kind -> waits.stream().anyMatch(it -> it.either().kind == kind))
            .map(
                kind ->
                    new TraceDiff.WaitKindChange(
                        kind,
                        seconds(waits.stream().filter(it -> it.either().kind == kind).toList())))
            .sorted(Comparator.comparingDouble(it -> -Math.abs(it.seconds().change())))
            .toList(),
        waits.stream()
            .map(
                it ->
                    new TraceDiff.WaitChange(
                        Objects.requireNonNull(it.either().kind),
                        it.either().name,
                        site(it.old()),
                        site(it.now()),
                        seconds(List.of(it))))
            .toList(),
        calls.stream()
            .map(
                it ->
                    new TraceDiff.CallChange(
                        it.either().name, site(it.old()), site(it.now()), seconds(List.of(it))))
            .toList());
  }

  Measure seconds(List<Pair<Sum>> pairs) {
    return measure(
        Amounts.Unit.SECONDS,
        pairs.stream().mapToLong(it -> nanos(it.old())).sum() / 1e9,
        pairs.stream().mapToLong(it -> nanos(it.now())).sum() / 1e9);
  }

  private void add(
      List<Diff.Total> totals, String name, Amounts.Unit unit, ToDoubleFunction<TracedRun> figure) {
    Measure measure =
        measure(unit, figure.applyAsDouble(run(true)), figure.applyAsDouble(run(false)));
    if (measure.old() != 0 || measure.now() != 0) {
      totals.add(new Diff.Total(name, measure, List.of()));
    }
  }

  private Measure measure(Amounts.Unit unit, double old, double now) {
    return unit == Amounts.Unit.COUNT || unit == Amounts.Unit.BYTES
        ? Measure.exact(unit, old, now, 0)
        : noise.judge(
            unit, new Noise.Series(new double[] {old}, 0), new Noise.Series(new double[] {now}, 0));
  }

  /** An old line goes with the one that it became. Without binaries, with that of its number. */
  private @Nullable Key lineInNewBuild(Sum wait, boolean isOld) {
    CodePlace place = wait.place;
    if (place.position().isKnown()
        && place.module() instanceof CodeModule module
        && builds.comparisonOf(module.id(), isOld) instanceof Comparison comparison) {
      Position at = isOld ? comparison.sources().moved(place.position()) : place.position();
      return at.isKnown()
          ? new Key(wait.kind, wait.name, comparison.now().sources().name(at.file()), at.line())
          : null;
    }
    String where =
        place.file() instanceof String file
            ? file.substring(file.lastIndexOf('/') + 1)
            : place.name();
    return new Key(wait.kind, wait.name, where, place.line());
  }

  private static List<Sum> waits(TracedRun run) {
    Map<Key, Sum> sums = new HashMap<>();
    run.waits(WHOLE)
        .forEach(
            (key, totals) -> {
              CodePlace place = run.callSite(key.site());
              if (place.name() == null && key.callerRegion() >= 0) {
                place = place.inFunction(run.name(key.callerRegion()));
              }
              String call = run.name(key.region());
              String where = place.file() == null ? place.name() : place.file();
              sums.merge(
                  new Key(key.kind(), call, where, place.line()),
                  new Sum(key.kind(), call, place, totals.count(), totals.nanos()),
                  Sum::plus);
            });
    return sums.values().stream().sorted(BY_PLACE).toList();
  }

  private static List<Sum> calls(TracedRun run) {
    Map<String, Sum> sums = new HashMap<>();
    run.calls(WHOLE)
        .forEach(
            (region, totals) -> {
              String name = run.name(region);
              sums.merge(
                  name,
                  new Sum(
                      null, name, run.definition(region), totals.calls(), totals.exclusiveNanos()),
                  Sum::plus);
            });
    return sums.values().stream().sorted(BY_PLACE).toList();
  }

  private static List<Pair<Sum>> ranked(Pairing<Sum> pairing) {
    return pairing.all().stream()
        .sorted(Comparator.comparingLong(it -> -Math.abs(nanos(it.now()) - nanos(it.old()))))
        .toList();
  }

  private static long nanos(@Nullable Sum sum) {
    return sum == null ? 0 : sum.nanos;
  }

  private static @Nullable TracedSite site(@Nullable Sum sum) {
    return sum == null
        ? null
        : new TracedSite(
            sum.place.name(),
            sum.place.module() instanceof CodeModule module ? module.id() : null,
            sum.place.file(),
            sum.place.line(),
            sum.count);
  }

  private static double seconds(TracedRun run) {
    TimeWindow extent = run.trace().extent();
    return (extent.end() - extent.start()) / 1e9;
  }

  private static Activity activity(TracedRun run) {
    return run.activities(WHOLE).stream().reduce(Activity.NONE, Activity::plus);
  }

  private static @Nullable Balance balance(TracedRun run) {
    return Balance.of(run.trace(), Slice.whole(run.trace()));
  }
}
