package dev.optweave.query.share;

import dev.optweave.capture.trial.Edit;
import dev.optweave.core.InputException;
import dev.optweave.query.Query;
import dev.optweave.query.advise.Advice;
import dev.optweave.query.advise.AdviseQuery;
import dev.optweave.query.advise.Proposal;
import dev.optweave.query.advise.Rules;
import dev.optweave.query.hot.Measure;
import dev.optweave.query.share.SharedReport.Tip;
import dev.optweave.query.words.Words;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.subject.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Gathers a report.
 *
 * @param event to count; null for the one that stands for time
 * @param functions each is words of the names of some; none to have them chosen
 * @param files each is words of the paths of sources that may be embedded; none for all
 * @param most functions
 */
public record ShareQuery(
    Scope scope,
    @Nullable String event,
    List<String> functions,
    boolean embedsSource,
    List<String> files,
    int most)
    implements Query<SharedReport> {
  public static final int MOST_FUNCTIONS = 200;
  private static final int MOST_ADVICE = 30;

  /** No function is begun past this. */
  private static final int MOST_INSTRUCTIONS = 40_000;

  @Override
  public SharedReport answer(Workspace workspace) {
    Subject subject = workspace.subject(scope.subject());
    Measure measure = Measure.ifCounted(subject, event == null ? List.of() : List.of(event), scope);
    Shares shares = new Shares(measure);
    Highlights found = new Highlights(subject, scope, shares);
    List<String> omissions = new ArrayList<>();
    Rules.Ranking ranking = Rules.apply(workspace, scope, null, null);
    Set<String> patched = new TreeSet<>();
    List<Advice> advice = advice(ranking.advised(), patched, omissions);
    List<Pick> picks =
        fit(functions.isEmpty() ? found.choose(advice, most) : found.named(functions), omissions);
    Excerpts excerpts = new Excerpts(this::isAllowed);
    FunctionSheet.Setting setting =
        new FunctionSheet.Setting(workspace, shares, picks, excerpts, omissions);
    Overview overview = new Overview(setting, found, scope);
    if (overview.figures.isEmpty()) {
      throw new InputException(
          subject.path() + ": has nothing to report; give a binary, run, profile, trace or mesh");
    }
    List<SharedFunction> sheets =
        picks.stream().map(it -> new FunctionSheet(setting, it).make()).toList();
    if (excerpts.isFull()) {
      omissions.add("The last functions lack source lines, as the report holds all that it may.");
    }
    return new SharedReport(
        subject.id(),
        measure == null ? null : measure.eventRows().getFirst().name(),
        overview.figures,
        overview.lists,
        overview.gaps,
        overview.facts,
        advice.stream()
            .map(
                it ->
                    new Tip(
                        it,
                        overview.link(found.pick(it), null, Overview.place(it.file(), it.line()))))
            .toList(),
        notes(AdviseQuery.Advised.of(ranking.situation(), advice), found),
        functions.isEmpty() ? found.basis() : "those that were named",
        sheets,
        excerpts.files(),
        List.copyOf(patched),
        omissions,
        workspace.warnings());
  }

  private boolean isAllowed(String file) {
    return embedsSource
        && (files.isEmpty() || files.stream().anyMatch(it -> new Words(it).match(file)));
  }

  private List<Advice> advice(List<Proposal> all, Set<String> patched, List<String> omissions) {
    if (all.size() > MOST_ADVICE) {
      omissions.add(
          "Of %,d items of advice, the report holds the first %d."
              .formatted(all.size(), MOST_ADVICE));
    }
    List<Advice> advice = new ArrayList<>();
    for (Proposal proposal : all.subList(0, Math.min(MOST_ADVICE, all.size()))) {
      String file = proposal.change().edit() instanceof Edit edit ? edit.file().toString() : null;
      if (file != null && isAllowed(file)) {
        patched.add(file);
      }
      advice.add(proposal.advice(null).shared(file != null && isAllowed(file)));
    }
    return advice;
  }

  private static List<String> notes(AdviseQuery.Advised advised, Highlights found) {
    List<String> notes = new ArrayList<>();
    if (!found.program.isEmpty()) {
      notes.add("CPU: " + advised.cpu() + ".");
      notes.addAll(advised.notes());
    }
    return notes;
  }

  private List<Pick> fit(List<Pick> wanted, List<String> omissions) {
    int count = 0;
    for (int size = 0; count < Math.min(most, wanted.size()) && size < MOST_INSTRUCTIONS; count++) {
      size += Math.min(FunctionSheet.MOST_INSTRUCTIONS, wanted.get(count).function().body().size());
    }
    if (count < wanted.size()) {
      omissions.add(
          "Of %,d functions, the report holds the first %d.".formatted(wanted.size(), count));
    }
    return wanted.subList(0, count);
  }
}
