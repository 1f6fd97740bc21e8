package dev.optweave.query.transformed;

import dev.optweave.query.Query;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.transformed.TransformedFunction;
import org.jspecify.annotations.Nullable;

/** The source lines of a run of statements, which may be longer than a page. */
public record TransformedRangeQuery(String module, int function, int first, int last)
    implements Query<TransformedRangeQuery.TransformedRange> {

  /** Without a focus if none of the statements has a place. */
  public record TransformedRange(@Nullable Focus focus) {}

  @Override
  public TransformedRange answer(Workspace workspace) {
    CodeModule code = workspace.explore(module);
    if (function >= 0
        && function < code.functions().size()
        && code.transformed().of(code.functions().get(function)) instanceof TransformedFunction body
        && 0 <= first
        && first <= last
        && last < body.lines().size()
        && body.sourceOf(first, last) instanceof TransformedFunction.Span span) {
      return new TransformedRange(
          new Focus.Lines(code.sources().name(span.file()), span.first(), span.last()));
    }
    return new TransformedRange(null);
  }
}
