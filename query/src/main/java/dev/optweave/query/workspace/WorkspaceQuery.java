package dev.optweave.query.workspace;

import dev.optweave.query.Query;
import dev.optweave.query.notes.NotesState;
import dev.optweave.weave.ModuleEntry;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.subject.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The subjects and modules on offer. It never waits for an analysis. */
public record WorkspaceQuery() implements Query<WorkspaceQuery.WorkspaceAnswer> {
  public record WorkspaceAnswer(
      List<SubjectRow> subjects,
      List<ModuleRow> modules,
      List<String> changedFiles,
      @Nullable String working,
      NotesState notes) {}

  /** What a subject has for views to show. */
  public enum Offer {
    CODE,
    PROFILE,
    TRACE,
    RANKS,
    MESH,
    PROGRAM
  }

  public record SubjectRow(String id, String path, List<Offer> offers) {}

  public record ModuleRow(
      String id,
      String subject,
      @Nullable String path,
      ModuleEntry.Role role,
      @Nullable String neededBy,
      boolean loaded) {}

  @Override
  public WorkspaceAnswer answer(Workspace workspace) {
    return new WorkspaceAnswer(
        workspace.subjects().stream().map(WorkspaceQuery::row).toList(),
        workspace.subjects().stream()
            .flatMap(subject -> subject.entries().stream().map(entry -> row(subject, entry)))
            .toList(),
        workspace.changedFiles(),
        workspace.stage(),
        NotesState.of(workspace.notebook().file()));
  }

  private static SubjectRow row(Subject subject) {
    List<Offer> offers = new ArrayList<>();
    if (!subject.modules().isEmpty()) {
      offers.add(Offer.CODE);
    }
    if (subject.profile() != null) {
      offers.add(Offer.PROFILE);
    }
    if (subject.trace() != null) {
      offers.add(Offer.TRACE);
    }
    if (subject.rankCount() > 0) {
      offers.add(Offer.RANKS);
    }
    if (subject.mesh() != null) {
      offers.add(Offer.MESH);
    }
    if (subject.hasProgram()) {
      offers.add(Offer.PROGRAM);
    }
    return new SubjectRow(subject.id(), subject.path().toString(), offers);
  }

  private static ModuleRow row(Subject subject, ModuleEntry entry) {
    return new ModuleRow(
        entry.id(),
        subject.id(),
        Objects.toString(entry.path(), null),
        entry.role(),
        entry.neededBy(),
        entry.module().isMade() && entry.module().get().isIndexed());
  }
}
