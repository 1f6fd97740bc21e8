package dev.optweave.query.timeline;

import dev.optweave.core.InputException;
import dev.optweave.query.Query;
import dev.optweave.query.words.Words;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.trace.TracedRun;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Statistics of a trace.
 *
 * @param subject null for the first that was opened
 * @param by null for function
 * @param function words that the name of the function, class, call or counter must hold
 */
public record TimelineQuery(
    @Nullable String subject,
    @Nullable Topic by,
    @Nullable String lanes,
    @Nullable String window,
    @Nullable String function)
    implements Query<Statistics> {

  public enum Topic {
    FUNCTION,
    LANE,
    PROCESS,
    HOST,
    MESSAGE,
    OBJECT,
    WAIT,
    CRITICAL_PATH,
    PLACEMENT,
    COUNTER
  }

  private static final Set<Topic> NAMED =
      Set.of(Topic.FUNCTION, Topic.OBJECT, Topic.WAIT, Topic.CRITICAL_PATH, Topic.COUNTER);

  @Override
  public Statistics answer(Workspace workspace) {
    Topic topic = Objects.requireNonNullElse(by, Topic.FUNCTION);
    if (function != null && !NAMED.contains(topic)) {
      throw new InputException("lanes and messages have no function to pick them by");
    }
    Scope scope = Scope.parse(subject, lanes, window);
    TracedRun opened = workspace.subject(subject).requireTrace();
    TracedRun run = topic == Topic.FUNCTION ? opened.forCalls(scope) : opened;
    if (lanes != null && run.slice(scope).lanes().isEmpty()) {
      throw new InputException(
          "the trace has no lane '%s'; timeline --by lane lists them".formatted(lanes));
    }
    Words words = new Words(function);
    return switch (topic) {
      case FUNCTION -> ByFunction.of(run, scope, words);
      case LANE, PROCESS, HOST -> ByLane.of(run, scope, topic);
      case MESSAGE -> ByMessage.of(run, scope);
      case OBJECT -> ByObject.of(run, scope, words);
      case WAIT -> ByWait.of(run, scope, words);
      case CRITICAL_PATH -> ByCriticalPath.of(run, scope, words);
      case PLACEMENT -> ByPlacement.of(run, scope);
      case COUNTER -> ByCounter.of(run, scope, words);
    };
  }
}
