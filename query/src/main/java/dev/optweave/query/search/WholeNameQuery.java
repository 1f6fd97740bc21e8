package dev.optweave.query.search;

import dev.optweave.core.InputException;
import dev.optweave.query.Query;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.anchor.Anchor;
import dev.optweave.weave.anchor.Anchors;
import dev.optweave.weave.code.Callees;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.selection.Focus;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The name that a row showed elided. */
public record WholeNameQuery(String module, Focus focus)
    implements Query<WholeNameQuery.WholeNameAnswer> {

  public record WholeNameAnswer(String name, @Nullable String symbol) {}

  @Override
  public WholeNameAnswer answer(Workspace workspace) {
    CodeModule code = workspace.explore(module);
    WholeNameAnswer answer =
        switch (focus) {
          case Focus.Function(Anchor anchor) -> scope(code, anchor);
          case Focus.InlinedCall(Anchor anchor) -> scope(code, anchor);
          case Focus.Loop(Anchor anchor) -> scope(code, anchor);
          case Focus.Variable(_, String name) -> new WholeNameAnswer(name, null);
          case Focus.Slice slice -> new WholeNameAnswer(slice.name(), null);
          case Focus.Callee(String key) -> callee(code.callees().withKey(key));
          case Focus.Lines(String file, int first, _) -> {
            String text = code.sources().line(new Position(code.sources().id(file), first, 0));
            yield new WholeNameAnswer(Objects.requireNonNullElse(text, file), null);
          }
          case Focus.Code(var ranges) -> {
            int row = ranges.isEmpty() ? -1 : code.rowAt(ranges.getFirst().first());
            yield row < 0
                ? null
                : scope(code, new Anchors(code).of(code.code().functionOf(row), 0));
          }
        };
    if (answer == null) {
      throw new InputException(code.id() + ": that name is not in this build");
    }
    return answer;
  }

  private static @Nullable WholeNameAnswer scope(CodeModule code, Anchor anchor) {
    Anchors.Scope found = new Anchors(code).scope(anchor);
    if (found == null) {
      return null;
    }
    return found.scope() == 0
        ? new WholeNameAnswer(code.names().of(found.function()), found.function().symbol())
        : callee(code.callees().of(found.function(), found.scope()));
  }

  private static @Nullable WholeNameAnswer callee(Callees.@Nullable Callee callee) {
    return callee == null
        ? null
        : new WholeNameAnswer(
            callee.declaration().qualifiedName(), callee.declaration().linkageName());
  }
}
