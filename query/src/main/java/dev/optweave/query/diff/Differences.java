package dev.optweave.query.diff;

import dev.optweave.core.Parallel;
import dev.optweave.core.Plural;
import dev.optweave.weave.ModuleEntry;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.Sources;
import dev.optweave.weave.diff.Comparison;
import dev.optweave.weave.diff.Family;
import dev.optweave.weave.diff.LoopCopy;
import dev.optweave.weave.diff.LoopStatement;
import dev.optweave.weave.subject.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All rows of a diff with their changes, ranked, before any filter or gate. */
final class Differences {
  /**
   * All that the rows depend on.
   *
   * @param estimatesAll whether every changed loop needs its cycles estimated
   */
  record Settings(
      String old,
      String now,
      @Nullable String module,
      @Nullable String cpu,
      @Nullable String event,
      Thresholds thresholds,
      boolean estimatesAll) {}

  final Builds builds;
  final Thresholds thresholds;
  final List<Entry> entries = new ArrayList<>();
  final List<Diff.Total> totals = new ArrayList<>();
  final CycleEstimates estimates;
  final @Nullable MeasuredCosts costs;
  final @Nullable TracedRuns traces;

  private Differences(Builds builds, Settings settings) {
    this.builds = builds;
    thresholds = settings.thresholds;
    for (Comparison comparison : builds.comparisons) {
      if (!comparison.functions().stream().allMatch(Comparison::isUnchanged)) {
        // Reading a build's records takes longest, and keeps only one thread busy.
        Parallel.forEach(2, side -> comparison.side(side == 0).remarks());
      }
      entries.addAll(new LoopEntries(comparison).all());
      entries.addAll(new FunctionEntries(comparison, thresholds).all());
    }
    costs =
        builds.hasCode && builds.old.profile() != null && builds.now.profile() != null
            ? new MeasuredCosts(builds, entries, settings.event, thresholds)
            : null;
    if (costs != null) {
      entries.addAll(costs.addToRows());
      totals.addAll(costs.totals());
    } else if (builds.hasCode && builds.old.run() != null && builds.now.run() != null) {
      RunTimes times = new RunTimes(builds, thresholds);
      totals.addAll(times.totals(times.noise(0, 1)));
    }
    traces = builds.areTraced() ? new TracedRuns(builds, thresholds) : null;
    if (traces != null) {
      totals.addAll(traces.totals(totals.stream().noneMatch(it -> it.name().equals("wall time"))));
    }
    Measure size = Measure.exact(Amounts.Unit.BYTES, bytes(true), bytes(false), thresholds.size());
    if (builds.hasCode) {
      totals.add(
          new Diff.Total(
              "code size", size, size.details(Change.SIZE_INCREASED, Change.SIZE_DECREASED)));
    }
    entries.sort(Entry.BY_RANK);
    estimates = new CycleEstimates(settings.cpu, settings.estimatesAll, thresholds.cycles());
    for (Comparison comparison : builds.areRelated() ? builds.comparisons : List.<Comparison>of()) {
      estimates.add(
          comparison,
          entries.stream()
              .filter(
                  it ->
                      comparison.equals(it.comparison)
                          && (settings.estimatesAll || !it.isSystemCode || it.cost != null))
              .toList());
    }
    entries.sort(Entry.BY_RANK);
  }

  static Differences of(Workspace workspace, Settings settings) {
    Builds builds = Builds.of(workspace, settings.old, settings.now, settings.module);
    return workspace
        .recent()
        .get(settings, Differences.class, () -> new Differences(builds, settings));
  }

  Diff.Matched matched(DiffRow.Kind kind) {
    int[] counts = new int[3];
    for (Entry entry : entries) {
      if (entry.kind == kind && entry.comparison != null && !entry.isSystemCode) {
        counts[entry.sites.now() == null ? 1 : entry.sites.old() == null ? 2 : 0]++;
      }
    }
    return new Diff.Matched(counts[0], counts[1], counts[2]);
  }

  /** The subjects that have no lines at all. */
  List<Subject> withoutLines() {
    return Stream.of(true, false)
        .filter(
            isOld ->
                builds.comparisons.stream()
                    .allMatch(it -> it.side(isOld).binary().debugInfo().units().isEmpty()))
        .map(builds::side)
        .toList();
  }

  List<String> notes(List<Entry> shown) {
    List<String> notes = new ArrayList<>();
    if (!builds.areRelated()) {
      String stripped = withoutLines().isEmpty() ? "" : ", or they were stripped of their symbols";
      notes.add(
          "Little matches: %.0f%% of the code. These seem to be different programs%s."
              .formatted(100 * builds.matchedShare(), stripped));
      return notes;
    }
    if (!builds.hasCode) {
      return List.of("Without the binaries of both runs, only their traces are compared.");
    }
    withoutLines()
        .forEach(
            it ->
                notes.add(
                    it.path()
                        + " has no debug information, so only whole functions are compared; compile with -g."));
    if (!builds.unpaired.isEmpty()) {
      String names =
          builds.unpaired.stream().limit(5).map(ModuleEntry::id).collect(Collectors.joining(", "));
      notes.add(
          "Left out %s that only one build has: %s."
              .formatted(Plural.of(builds.unpaired.size(), "member"), names));
    }
    for (boolean isOld : List.of(true, false)) {
      String files =
          shown.stream()
              .flatMap(it -> borrowedFile(it, isOld))
              .distinct()
              .limit(5)
              .collect(Collectors.joining(", "));
      if (!files.isEmpty()) {
        notes.add(
            "The %s build's text of %s is gone or edited, so its loops are inferred from the other build's."
                .formatted(isOld ? "old" : "new", files));
      }
    }
    if (entries.stream().anyMatch(Differences::lacksText)) {
      notes.add(
          "Some changed code has no source text, so its loops are told by their lines alone. "
              + Sources.HOW_TO_FIND);
    }
    if (shown.stream().anyMatch(Differences::lacksRecords)) {
      notes.add(
          "Without compiler records the reasons are unknown: build with `optweave build -- COMMAND`.");
    }
    estimates
        .problems()
        .forEach(it -> notes.add("Some loops have no estimate of cycles: " + it + "."));
    if (estimates.skipped() > 0) {
      notes.add("Only the first loops are estimated; with --cpu, all are.");
    }
    if (costs != null) {
      notes.addAll(costs.notes());
    } else if (builds.old.profile() != null || builds.now.profile() != null) {
      notes.add("Only one side has a profile, so no costs are compared.");
    }
    if (traces == null && (builds.old.trace() != null || builds.now.trace() != null)) {
      notes.add("Only one side has a trace, so no waits are compared.");
    }
    return notes;
  }

  private static Stream<String> borrowedFile(Entry entry, boolean isOld) {
    return entry.comparison instanceof Comparison comparison
            && entry.statements.side(isOld) instanceof LoopStatement loop
            && comparison.sources().isBorrowed(loop.position().file(), isOld)
        ? Stream.of(comparison.side(isOld).sources().name(loop.position().file()))
            .map(it -> it.substring(it.lastIndexOf('/') + 1))
        : Stream.empty();
  }

  private static boolean lacksText(Entry entry) {
    return !entry.isSystemCode
        && entry.comparison instanceof Comparison comparison
        && entry.copies.now() instanceof LoopCopy copy
        && !comparison.isUnchanged(copy.anatomy().function(), false)
        && comparison.now().sources().text(copy.anatomy().position().file()) == null;
  }

  private static boolean lacksRecords(Entry entry) {
    return (entry.details.containsKey(Change.VECTORIZATION_LOST)
            || entry.details.containsKey(Change.INLINING_LOST))
        && entry.comparison instanceof Comparison comparison
        && entry.copies.now() instanceof LoopCopy copy
        && !comparison.now().remarks().hasRecords(copy.anatomy().function());
  }

  private double bytes(boolean isOld) {
    return builds.comparisons.stream()
        .flatMap(it -> it.functions().stream())
        .mapToDouble(it -> it.side(isOld) instanceof Family family ? (double) family.bytes() : 0)
        .sum();
  }
}
