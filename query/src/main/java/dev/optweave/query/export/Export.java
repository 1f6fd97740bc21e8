package dev.optweave.query.export;

import dev.optweave.core.AtomicFile;
import dev.optweave.query.hot.Measure;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.subject.Subject;
import java.util.List;

/**
 * A request for a file that another tool reads.
 *
 * @param events of a profile; none for all that the format can hold
 */
public record Export(Format format, List<String> events, Scope scope) {
  public enum Format {
    PPROF,
    FOLDED
  }

  /** What is wrong with the request shows here, before any file is touched. */
  public AtomicFile.Contents contents(Workspace workspace) {
    Subject subject = workspace.subject(scope.subject());
    return switch (format) {
      case PPROF -> new Pprof(Measure.of(subject, events, scope))::write;
      case FOLDED -> new FoldedStacks(Measure.of(subject, events, scope))::write;
    };
  }
}
