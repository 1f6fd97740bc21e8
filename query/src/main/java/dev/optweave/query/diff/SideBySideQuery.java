package dev.optweave.query.diff;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.optweave.binary.RowDecoder;
import dev.optweave.binary.isa.Flow;
import dev.optweave.query.Query;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.cost.Costs;
import dev.optweave.weave.diff.Comparison;
import dev.optweave.weave.diff.CopyPairs;
import dev.optweave.weave.diff.LoopCopy;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.selection.Selection;
import dev.optweave.weave.subject.Subject;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The measures of a selection and of its counterpart, and how their decisions differ. */
public record SideBySideQuery(Compared compared, Selection selection)
    implements Query<SideBySideQuery.SideBySideAnswer> {
  private static final int MOST_EXAMINED = 100_000;

  /**
   * A side is null where it has no such code.
   *
   * @param cost of the row that the selection lies in, between two runs
   */
  public record SideBySideAnswer(
      @Nullable SideFacts old,
      @JsonProperty("new") @Nullable SideFacts now,
      List<Detail> details,
      DiffRow.@Nullable Cycles estimate,
      @Nullable Measure cost) {}

  /**
   * The measures of one side.
   *
   * @param state of its loop, or of the loop in it that does most
   * @param loopInstructions those of that loop's main machine loop
   * @param share of its subject's profile
   */
  public record SideFacts(
      String subject,
      String title,
      @Nullable Place place,
      @Nullable String state,
      int instructions,
      int packed,
      int calls,
      @Nullable Integer loopInstructions,
      @Nullable Integer iterationsPerTrip,
      @Nullable Double share) {}

  @Override
  public SideBySideAnswer answer(Workspace workspace) {
    Sides sides = Sides.of(workspace, compared, selection);
    Entry pair = new Entry(DiffRow.Kind.LOOP, "", sides.comparison());
    if (sides.comparison() instanceof Comparison comparison
        && sides.excerpts().old() instanceof Excerpt old
        && sides.excerpts().now() instanceof Excerpt now
        && old.loop() instanceof LoopCopy before
        && now.loop() instanceof LoopCopy after) {
      CopyPairs.Match match = new CopyPairs.Match(before, after);
      if (sides.entry() == null || !LoopEntries.isUnchanged(comparison, match)) {
        DecisionChanges.of(
                new Decisions(comparison, before, true), new Decisions(comparison, after, false))
            .forEach(pair::add);
      }
      new CycleEstimates(null, true, Thresholds.parse(null).cycles()).add(comparison, pair, match);
    } else if (sides.entry() instanceof Entry entry) {
      entry.details.values().stream().filter(it -> !it.change().isMeasured()).forEach(pair::add);
    }
    return new SideBySideAnswer(
        facts(workspace, sides, true),
        facts(workspace, sides, false),
        List.copyOf(pair.details.values()),
        pair.estimate,
        sides.entry() instanceof Entry entry ? entry.cost : null);
  }

  private static @Nullable SideFacts facts(Workspace workspace, Sides sides, boolean isOld) {
    if (!(sides.excerpts().side(isOld) instanceof Excerpt excerpt
        && sides.comparison() instanceof Comparison comparison)) {
      return null;
    }
    CodeModule module = excerpt.module();
    Subject subject = workspace.subjectOf(module.id());
    Decisions loop =
        excerpt.loop() == null ? null : new Decisions(comparison, excerpt.loop(), isOld);
    RowDecoder decoder = module.binary().decoder();
    int[] rows =
        Arrays.stream(excerpt.rows())
            .filter(row -> module.instructions().flow(row) != Flow.NOP)
            .toArray();
    Double share = null;
    if (subject.profile() != null) {
      Costs costs = subject.costs(Scope.whole(subject.id()));
      int event = costs.event(null);
      share =
          costs.share(
              costs
                  .in(module)
                  .ofRows(row -> Arrays.binarySearch(excerpt.rows(), row) >= 0)
                  .total(event),
              event);
    }
    return new SideFacts(
        subject.id(),
        Name.of(excerpt.title()).text(),
        Place.of(module, excerpt.start()),
        loop == null ? null : loop.state(),
        rows.length,
        (int)
            Arrays.stream(rows)
                .limit(MOST_EXAMINED)
                .filter(row -> decoder.at(row).operation().packed())
                .count(),
        (int) Arrays.stream(rows).filter(module.instructions()::isCall).count(),
        loop == null || !loop.isLoop() ? null : excerpt.mainRows().length,
        loop == null || loop.width().iterations() == 0 ? null : loop.width().iterations(),
        share);
  }
}
