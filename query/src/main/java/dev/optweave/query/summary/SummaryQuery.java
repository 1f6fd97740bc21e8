package dev.optweave.query.summary;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.optweave.capture.run.Run;
import dev.optweave.profile.ranks.RankValues;
import dev.optweave.query.Query;
import dev.optweave.query.code.ProgramFacts;
import dev.optweave.weave.ModuleEntry;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.mesh.Ensemble;
import dev.optweave.weave.subject.Subject;
import dev.optweave.weave.trace.TracedRun;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Counts what the first subject holds. A binary is analysed whole for that.
 *
 * @param module one archive member or library, in place of all that was opened
 */
public record SummaryQuery(@Nullable String module) implements Query<SummaryQuery.Summary> {
  /** The parts that the subject has. Their fields stand side by side in the document. */
  public record Summary(
      @JsonUnwrapped @Nullable RunSummary run,
      @JsonUnwrapped @Nullable BinarySummary binary,
      @JsonUnwrapped @Nullable ProfileSummary profile,
      @JsonUnwrapped @Nullable TraceSummary trace,
      @JsonUnwrapped @Nullable MeshSummary mesh,
      @JsonUnwrapped @Nullable RanksSummary perRank,
      @JsonUnwrapped @Nullable SourceSummary source) {}

  public record SourceSummary(ProgramFacts program) {}

  /** The totals of the modules. */
  public record BinarySummary(
      @JsonUnwrapped Counts counts, List<ModuleFacts> modules, List<Library> libraries) {}

  /** A library that is loaded with the binary. Its path is null if it wasn't found. */
  public record Library(String module, @Nullable String path, @Nullable String neededBy) {}

  @Override
  public Summary answer(Workspace workspace) {
    Subject subject = workspace.subject(null);
    if (module == null && subject.isSource()) {
      return new Summary(
          null,
          null,
          null,
          null,
          null,
          null,
          new SourceSummary(ProgramFacts.of(subject.program())));
    } else if (module == null && subject.mesh() instanceof Ensemble ensemble) {
      return new Summary(null, null, null, null, MeshSummary.of(ensemble), null, null);
    } else if (module == null
        && subject.run() == null
        && subject.trace() == null
        && subject.ranks() instanceof RankValues values) {
      return new Summary(null, null, null, null, null, RanksSummary.of(values), null);
    }
    if (module != null
        || (subject.profile() == null && subject.run() == null && subject.trace() == null)) {
      return new Summary(null, binary(workspace), null, null, null, null, null);
    }
    return new Summary(
        subject.run() instanceof Run run ? RunSummary.of(run) : null,
        null,
        subject.profile() == null ? null : ProfileSummary.of(subject),
        subject.trace() instanceof TracedRun traced ? TraceSummary.of(traced) : null,
        null,
        null,
        null);
  }

  private BinarySummary binary(Workspace workspace) {
    List<CodeModule> modules = workspace.modules(module);
    modules.forEach(CodeModule::analyse);
    return new BinarySummary(
        Counts.of(modules),
        modules.stream().map(ModuleFacts::of).toList(),
        workspace.entries().stream()
            .filter(entry -> entry.role() == ModuleEntry.Role.LIBRARY)
            .map(it -> new Library(it.id(), Objects.toString(it.path(), null), it.neededBy()))
            .toList());
  }
}
