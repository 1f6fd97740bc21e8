package dev.optweave.query.advise.trial;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state of a trial that the server runs.
 *
 * @param id 0 for a dry run
 * @param commands the compiles, and then any link, as they run in a scratch folder
 * @param patch that is applied to a copy
 * @param text what it is doing; then what came of it, or the compiler's error
 * @param verified whether the change brought what its advice hoped for
 * @param oldSubject with the new one, what to compare once it is done
 */
public record TrialJob(
    int id,
    State state,
    List<List<String>> commands,
    @Nullable String patch,
    String text,
    boolean verified,
    @Nullable String oldSubject,
    @Nullable String newSubject) {

  public enum State {
    PLANNED,
    RUNNING,
    DONE,
    FAILED,
    CANCELLED
  }

  TrialJob with(State now, String said) {
    return new TrialJob(id, now, commands, patch, said, false, null, null);
  }
}
