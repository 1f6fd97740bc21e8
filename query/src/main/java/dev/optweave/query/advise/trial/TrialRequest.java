package dev.optweave.query.advise.trial;

import dev.optweave.binary.flow.Function;
import dev.optweave.capture.command.Confinement;
import dev.optweave.capture.trial.Edit;
import dev.optweave.core.InputException;
import dev.optweave.query.Query;
import dev.optweave.query.advise.Change;
import dev.optweave.query.advise.Proposal;
import dev.optweave.query.advise.Risk;
import dev.optweave.query.advise.Rules;
import dev.optweave.query.advise.Situation;
import dev.optweave.query.advise.Step;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.selection.Scope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One change to compile and compare.
 *
 * @param scope for which the advice was given; null for all of the first subject
 * @param advice the id of a piece of advice, whose unit is compiled
 * @param module with the symbol of a function, names the unit where there is no advice
 * @param flags to add, as a shell splits them; null for those of the advice
 * @param withoutPatch whether to leave the advice's edit out
 * @param dryRun whether to give the commands and run nothing
 */
public record TrialRequest(
    @Nullable Scope scope,
    @Nullable String advice,
    @Nullable String module,
    @Nullable String symbol,
    @Nullable String flags,
    @Nullable Boolean withoutPatch,
    @Nullable Boolean dryRun)
    implements Query<TrialJob> {

  /** Starts the job, and doesn't wait for it. */
  @Override
  public TrialJob answer(Workspace workspace) {
    return TrialJobs.of(workspace).submit(order(workspace), Boolean.TRUE.equals(dryRun));
  }

  private TrialJobs.Order order(Workspace workspace) {
    Step typed =
        flags == null
            ? null
            : new Step(
                "",
                Confinement.freeFlags(Confinement.split(flags)),
                null,
                Risk.NONE,
                "",
                List.of());
    if (advice != null) {
      Rules.Ranking ranking =
          Rules.apply(workspace, scope == null ? Scope.whole(null) : scope, null, null);
      Proposal proposal =
          ranking.proposals().stream()
              .filter(
                  it ->
                      it.id().equals(advice)
                          && (symbol == null || symbol.equals(it.site().symbol())))
              .findFirst()
              .orElseThrow(
                  () ->
                      new InputException(
                          "there is no advice '" + advice + "'; advise lists the ids"));
      if (!(proposal.experiment() instanceof Experiment experiment)) {
        throw new InputException("the advice '" + advice + "' has no flag or edit to try");
      }
      Change advised = proposal.change();
      Edit edit = Boolean.TRUE.equals(withoutPatch) ? null : advised.edit();
      List<String> words = typed == null ? advised.flags() : typed.flags();
      Change change = Change.of(new Step("edit the source", words, edit, Risk.NONE, "", List.of()));
      return new TrialJobs.Order(
          ranking.situation(), experiment.code(), experiment.unit(), change, experiment);
    } else if (module == null || symbol == null) {
      throw new InputException(
          "a trial needs 'advice', or else 'module' and the 'symbol' of a function");
    }
    CodeModule code = workspace.module(module);
    Function function =
        code.names().withSymbol(symbol).stream()
            .findFirst()
            .orElseThrow(() -> new InputException(module + ": has no function " + symbol));
    Situation situation =
        new Situation(workspace, Scope.whole(workspace.subjectOf(code.id()).id()), module, null);
    return new TrialJobs.Order(
        situation, code, situation.unit(code, function), Change.of(typed), null);
  }
}
