package dev.optweave.query.export;

import dev.optweave.core.AtomicFile;
import dev.optweave.core.InputException;
import dev.optweave.query.hot.Measure;
import dev.optweave.trace.Slice;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.subject.Subject;
import dev.optweave.weave.trace.TracedRun;
import java.util.List;

/**
 * A request for a file that another tool reads.
 *
 * @param events of a profile; none for all that the format can hold
 */
public record Export(Format format, List<String> events, Scope scope) {
  public enum Format {
    PPROF,
    FOLDED,
    CHROME
  }

  /** What is wrong with the request shows here, before any file is touched. */
  public AtomicFile.Contents contents(Workspace workspace) {
    Subject subject = workspace.subject(scope.subject());
    return switch (format) {
      case PPROF -> new Pprof(Measure.of(subject, events, scope))::write;
      case FOLDED -> new FoldedStacks(Measure.of(subject, events, scope))::write;
      case CHROME -> chrome(subject.requireTrace());
    };
  }

  private AtomicFile.Contents chrome(TracedRun run) {
    if (!events.isEmpty()) {
      throw new InputException(
          "--event picks a profile's events, and chrome is a format for traces");
    }
    Slice slice = run.slice(scope);
    run.problems();
    return out -> ChromeJson.write(run, slice, out);
  }
}
