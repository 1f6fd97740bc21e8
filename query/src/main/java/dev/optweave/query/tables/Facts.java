package dev.optweave.query.tables;

import dev.optweave.binary.flow.Function;
import dev.optweave.core.InputException;
import dev.optweave.core.Lazy;
import dev.optweave.query.hot.Measure;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.program.WholeProgram;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.subject.Subject;
import dev.optweave.weave.trace.TracedRun;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the tables are filled from. Nothing is analysed until a table asks for it. */
public final class Facts {
  private final Workspace workspace;
  private final Subject subject;
  private final Scope scope;
  private final @Nullable Measure measure;
  private final Lazy<Map<String, Numbered>> modules = new Lazy<>(this::number);
  private final Lazy<Optional<WholeProgram>> program = new Lazy<>(this::readProgram);

  /** With no events, all of a profile's are counted. */
  public Facts(Workspace workspace, List<String> events, Scope scope) {
    this.workspace = workspace;
    this.scope = scope;
    subject = workspace.subject(scope.subject());
    measure = Measure.ifCounted(subject, events, scope);
  }

  Subject subject() {
    return subject;
  }

  Scope scope() {
    return scope;
  }

  void warn(String line) {
    workspace.warn("empty tables", line);
  }

  void ifModelled(Consumer<WholeProgram> work) {
    program.get().ifPresent(work);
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

  /** Sources that can't be parsed cost a binary or a run only their own tables. */
  private Optional<WholeProgram> readProgram() {
    try {
      return subject.hasProgram() ? Optional.of(subject.program()) : Optional.empty();
    } catch (InputException e) {
      if (subject.isSource()) {
        throw e;
      }
      warn(e.getMessage() + "; the source_ tables are empty");
      return Optional.empty();
    }
  }

  /** Most of a library is no part of the run, so only its functions with samples are listed. */
  private Map<String, Numbered> number() {
    Map<String, Numbered> found = new LinkedHashMap<>();
    subject
        .modules()
        .forEach(it -> found.put(it.id(), new Numbered(it.module().get(), found.size(), null)));
    if (measure != null) {
      Measure whole = Measure.of(subject, List.of(), Scope.whole(scope.subject()));
      for (CodeModule code : whole.modules()) {
        found.computeIfAbsent(
            code.id(), _ -> new Numbered(code, found.size(), sampled(whole, code)));
      }
    }
    return found;
  }

  private static List<Function> sampled(Measure measure, CodeModule code) {
    return measure.costs().in(code).functions().keySet().stream()
        .sorted(Comparator.comparingInt(Function::index))
        .toList();
  }
}
