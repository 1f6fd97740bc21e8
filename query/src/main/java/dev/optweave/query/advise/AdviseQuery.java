package dev.optweave.query.advise;

import dev.optweave.query.Listing;
import dev.optweave.query.Query;
import dev.optweave.query.advise.loop.HotLoop;
import dev.optweave.query.advise.trial.Tested;
import dev.optweave.query.advise.trial.Trials;
import dev.optweave.query.words.Words;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Scope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is worth changing, the most costly first. It runs no compiler.
 *
 * @param module one archive member or library, in place of all
 * @param function words that the function's name or symbol must hold
 * @param file words that the path of the source file must hold
 * @param cpu to advise for, in place of the run's
 */
public record AdviseQuery(
    @Nullable String subject,
    @Nullable String module,
    @Nullable String function,
    @Nullable String file,
    @Nullable String cpu,
    @Nullable String lanes,
    @Nullable String window)
    implements Query<AdviseQuery.Advised> {

  /**
   * The advice.
   *
   * @param event whose measured cost ranks it; null without a profile
   * @param cpu the CPU that it is for, and why that one
   * @param notes what kept the advice from being better, each with its remedy
   * @param roofline null unless a run measured its machine
   */
  public record Advised(
      List<Advice> advice,
      @Nullable String event,
      String cpu,
      List<String> notes,
      @Nullable Roofline roofline)
      implements Listing<Advice> {
    @Override
    public List<Advice> rows() {
      return advice;
    }

    public static Advised of(Situation situation, List<Advice> advice) {
      Heat heat = situation.heat();
      return new Advised(
          advice,
          heat == null ? null : heat.event(),
          situation.cpu().description(),
          notesOn(situation),
          Roofline.of(situation));
    }

    private static List<String> notesOn(Situation situation) {
      List<String> notes = new ArrayList<>();
      if (situation.subject().trace() != null && situation.heat() == null) {
        return notes;
      } else if (situation.heat() == null) {
        notes.add("Without a profile the order is a guess: make one with optweave record.");
      }
      List<HotLoop> loops = situation.loops();
      if (situation.modules().stream().allMatch(it -> it.binary().debugInfo().units().isEmpty())) {
        notes.add(
            "Advice on loops needs debug information: rebuild with optweave build -- COMMAND.");
      } else if (loops.stream().anyMatch(it -> it.unit().kept() == null)) {
        notes.add(
            "Trials, and most reasons, need the compile commands: rebuild with optweave build -- COMMAND.");
      }
      return notes;
    }
  }

  @Override
  public Advised answer(Workspace workspace) {
    Rules.Ranking ranking = rank(workspace);
    return Advised.of(
        ranking.situation(),
        ranking.advised().stream().filter(this::asksFor).map(it -> it.advice(null)).toList());
  }

  /**
   * The advice after trials of the first items. What no trial bears out comes last.
   *
   * @param most how many items to try
   */
  public Advised answer(Workspace workspace, Trials trials, int most) {
    Rules.Ranking ranking = rank(workspace);
    List<Proposal> asked = ranking.proposals().stream().filter(this::asksFor).toList();
    Map<Proposal, Tested> tested =
        trials.test(ranking.situation(), asked.subList(0, Math.min(most, asked.size())));
    List<Advice> advice = new ArrayList<>();
    List<Advice> refuted = new ArrayList<>();
    Set<List<Object>> seen = new HashSet<>();
    for (Proposal proposal : asked) {
      Tested result = tested.get(proposal);
      Advice item = proposal.advice(result);
      boolean isNew = seen.add(Arrays.asList(item.kind(), item.file(), item.line(), item.change()));
      if (item.verified() ? isNew : proposal.isAdvised()) {
        (result != null && result.refutes(proposal.change()) ? refuted : advice).add(item);
      }
    }
    advice.addAll(refuted);
    return Advised.of(ranking.situation(), advice);
  }

  private Rules.Ranking rank(Workspace workspace) {
    return Rules.apply(workspace, Scope.parse(subject, lanes, window), module, cpu);
  }

  private boolean asksFor(Proposal proposal) {
    Site site = proposal.site();
    return new Words(file).match(Objects.requireNonNullElse(site.file(), ""))
        && new Words(function).match(site.name() == null ? "" : site.name() + " " + site.symbol());
  }
}
