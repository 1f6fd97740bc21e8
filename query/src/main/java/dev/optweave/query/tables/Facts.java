package dev.optweave.query.tables;

import dev.optweave.core.Lazy;
import dev.optweave.query.hot.Measure;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.subject.Subject;
import dev.optweave.weave.trace.TracedRun;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the tables are filled from. Nothing is analysed until a table asks for it. */
public final class Facts {
  private final Subject subject;
  private final Scope scope;
  private final @Nullable Measure measure;
  private final Lazy<Map<String, Numbered>> modules = new Lazy<>(this::number);

  /** With no events, all of a profile's are counted. */
  public Facts(Workspace workspace, List<String> events, Scope scope) {
    this.scope = scope;
    subject = workspace.subject(scope.subject());
    boolean isNarrowed = !scope.equals(Scope.whole(scope.subject())) && subject.trace() == null;
    measure =
        subject.profile() != null || !events.isEmpty() || isNarrowed
            ? Measure.of(subject, events, scope)
            : null;
  }

  Subject subject() {
    return subject;
  }

  Scope scope() {
    return scope;
  }

  void ifProfiled(Consumer<Measure> work) {
    if (measure != null) {
      work.accept(measure);
    }
  }

  void ifTraced(Consumer<TracedRun> work) {
    if (subject.trace() instanceof TracedRun run) {
      work.accept(run);
    }
  }

  /** What was opened, then the libraries that have samples. */
  List<Numbered> modules() {
    return List.copyOf(modules.get().values());
  }

  /** Of the function that holds an address; null if that code is not in the tables. */
  @Nullable Long functionId(@Nullable CodeModule code, long address) {
    Numbered module = code == null || address < 0 ? null : modules.get().get(code.id());
    int row = module == null ? -1 : module.code.instructions().rowAt(address);
    return module == null || row < 0 ? null : module.functionId(module.code.code().functionOf(row));
  }

  private Map<String, Numbered> number() {
    Stream<CodeModule> sampled =
        measure == null
            ? Stream.of()
            : Measure.of(subject, List.of(), Scope.whole(scope.subject())).modules().stream();
    Map<String, Numbered> found = new LinkedHashMap<>();
    Stream.concat(subject.modules().stream().map(it -> it.module().get()), sampled)
        .forEach(code -> found.putIfAbsent(code.id(), new Numbered(code, found.size())));
    return found;
  }
}
