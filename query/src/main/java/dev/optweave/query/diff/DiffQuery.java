package dev.optweave.query.diff;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.optweave.query.Query;
import dev.optweave.query.words.Words;
import dev.optweave.weave.Workspace;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What changed from one subject to another.
 *
 * @param old a subject's id; by default the first that was opened, as {@code new} is the next
 * @param module one archive member or library, in place of the program
 * @param function words that the function's name or symbol must hold
 * @param file words that the path of the source file must hold
 * @param all also system code and what is unchanged, and the rows of programs that seem unrelated
 * @param cpu to estimate all changed loops for; without it the first are
 * @param event of the profiles; by default the one that best stands for time
 * @param threshold percentages such as "time=3,size=20"
 * @param failOn kinds of change, separated by commas, that make a gate fail
 */
public record DiffQuery(
    @Nullable String old,
    @JsonProperty("new") @Nullable String now,
    @Nullable String module,
    @Nullable String function,
    @Nullable String file,
    boolean all,
    @Nullable String cpu,
    @Nullable String event,
    @Nullable String threshold,
    @Nullable String failOn)
    implements Query<Diff> {
  @Override
  public Diff answer(Workspace workspace) {
    return answer(workspace, Acceptances.none());
  }

  public Diff answer(Workspace workspace, Acceptances accepted) {
    Set<Change> kinds = Judge.kinds(failOn);
    Differences differences = differences(workspace, kinds);
    List<Entry> asked = asked(differences);
    List<Entry> shown = shown(differences, asked);
    Judge judge = new Judge(differences, kinds, accepted);
    List<DiffRow> rows =
        shown.stream()
            .map(it -> it.row(detail -> judge.rule(Acceptance.of(it, detail), detail)))
            .toList();
    List<Diff.Total> totals =
        differences.totals.stream()
            .map(
                it ->
                    new Diff.Total(
                        it.name(),
                        it.measure(),
                        it.details().stream()
                            .map(
                                detail ->
                                    function == null && file == null
                                        ? judge.rule(Acceptance.of(it, detail), detail)
                                        : detail)
                            .toList()))
            .toList();
    Builds builds = differences.builds;
    MeasuredCosts costs = differences.costs;
    return new Diff(
        builds.describe(true, costs == null ? 0 : costs.repeats(true)),
        builds.describe(false, costs == null ? 0 : costs.repeats(false)),
        builds.areRelated(),
        Math.round(1000 * builds.matchedShare()) / 1000.0,
        differences.matched(DiffRow.Kind.FUNCTION),
        differences.matched(DiffRow.Kind.LOOP),
        costs == null ? null : costs.event(),
        totals,
        differences.traces == null ? null : differences.traces.diff(),
        counts(rows),
        rows.stream().filter(it -> it.kind() == DiffRow.Kind.LOOP).toList(),
        rows.stream().filter(it -> it.kind() == DiffRow.Kind.FUNCTION).toList(),
        (int)
            (asked.stream().filter(it -> !it.details.isEmpty()).count()
                - shown.stream().filter(it -> !it.details.isEmpty()).count()),
        differences.notes(shown),
        kinds.isEmpty() ? null : judge.gate(asked));
  }

  Differences differences(Workspace workspace, Set<Change> kinds) {
    Thresholds thresholds = Thresholds.parse(threshold);
    Builds builds = Builds.of(workspace, old, now, module);
    return Differences.of(
        workspace,
        new Differences.Settings(
            builds.old.id(),
            builds.now.id(),
            module,
            cpu,
            event,
            thresholds,
            kinds.stream().anyMatch(Change::isEstimated)));
  }

  List<Entry> asked(Differences differences) {
    Words functionWords = new Words(function);
    Words fileWords = new Words(file);
    return differences.entries.stream()
        .filter(
            it ->
                Stream.of(it.sites.old(), it.sites.now())
                    .anyMatch(
                        site ->
                            site != null
                                && functionWords.match(
                                    it.function
                                        + " "
                                        + Objects.requireNonNullElse(site.symbol(), ""))
                                && fileWords.match(Objects.requireNonNullElse(site.file(), ""))))
        .toList();
  }

  /** Whatever takes much of the time is shown, changed or not. */
  List<Entry> shown(Differences differences, List<Entry> asked) {
    double leastShare = differences.costs == null ? 0 : differences.thresholds.share() / 100;
    return asked.stream()
        .filter(it -> it.share >= leastShare)
        .filter(
            it ->
                all
                    || (differences.builds.areRelated()
                        && (it.share >= MeasuredCosts.LEAST_SHARE
                            || (!it.details.isEmpty() && (!it.isSystemCode || file != null)))))
        .toList();
  }

  private static List<Diff.Count> counts(List<DiffRow> rows) {
    Map<Change, int[]> counts = new EnumMap<>(Change.class);
    rows.forEach(
        row ->
            row.changes()
                .forEach(
                    it ->
                        counts
                            .computeIfAbsent(it, _ -> new int[2])[
                            row.kind() == DiffRow.Kind.LOOP ? 0 : 1]++));
    return counts.entrySet().stream()
        .map(
            it ->
                new Diff.Count(
                    it.getKey(), it.getKey().effect(), it.getValue()[0], it.getValue()[1]))
        .toList();
  }
}
