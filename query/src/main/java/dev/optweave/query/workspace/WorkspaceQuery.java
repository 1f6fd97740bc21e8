package dev.optweave.query.workspace;

import dev.optweave.query.Query;
import dev.optweave.query.notes.NotesState;
import dev.optweave.weave.ModuleEntry;
import dev.optweave.weave.Workspace;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The modules on offer. It never waits for an analysis. */
public record WorkspaceQuery() implements Query<WorkspaceQuery.WorkspaceAnswer> {
  public record WorkspaceAnswer(
      List<ModuleRow> modules,
      List<String> changedFiles,
      @Nullable String working,
      NotesState notes) {}

  public record ModuleRow(
      String id,
      @Nullable String path,
      ModuleEntry.Role role,
      @Nullable String neededBy,
      boolean loaded) {}

  @Override
  public WorkspaceAnswer answer(Workspace workspace) {
    return new WorkspaceAnswer(
        workspace.entries().stream().map(WorkspaceQuery::row).toList(),
        workspace.changedFiles(),
        workspace.stage(),
        NotesState.of(workspace.notebook().file()));
  }

  private static ModuleRow row(ModuleEntry entry) {
    return new ModuleRow(
        entry.id(),
        Objects.toString(entry.path(), null),
        entry.role(),
        entry.neededBy(),
        entry.module().isMade() && entry.module().get().isIndexed());
  }
}
