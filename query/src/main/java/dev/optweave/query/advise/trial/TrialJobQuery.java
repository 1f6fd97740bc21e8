package dev.optweave.query.advise.trial;

import dev.optweave.query.Query;
import dev.optweave.weave.Workspace;

/** The state of a trial, after cancelling it if that is asked for and it is still running. */
public record TrialJobQuery(int id, boolean cancel) implements Query<TrialJob> {
  @Override
  public TrialJob answer(Workspace workspace) {
    return cancel ? TrialJobs.of(workspace).cancel(id) : TrialJobs.of(workspace).get(id);
  }
}
