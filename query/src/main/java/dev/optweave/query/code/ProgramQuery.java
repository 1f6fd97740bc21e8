package dev.optweave.query.code;

import dev.optweave.query.Query;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.subject.Subject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Has a subject's program read, and says how far that is. It never waits.
 *
 * @param attempt counts the times of asking, so that the page keeps no earlier answer for this one
 */
public record ProgramQuery(@Nullable String subject, int attempt)
    implements Query<ProgramQuery.ProgramAnswer> {
  /** It has either a stage or the facts. */
  public record ProgramAnswer(
      @Nullable String stage, @Nullable ProgramFacts facts, List<String> warnings) {}

  @Override
  public ProgramAnswer answer(Workspace workspace) {
    Subject opened = workspace.subject(subject);
    String stage = opened.programStage();
    return new ProgramAnswer(
        stage, stage == null ? ProgramFacts.of(opened.program()) : null, workspace.warnings());
  }
}
