package dev.optweave.query.workspace;

import dev.optweave.query.Query;
import dev.optweave.weave.Workspace;

/** Reads all files anew, as after a rebuild. */
public record ReloadQuery() implements Query<WorkspaceQuery.WorkspaceAnswer> {
  @Override
  public WorkspaceQuery.WorkspaceAnswer answer(Workspace workspace) {
    workspace.reload();
    return new WorkspaceQuery().answer(workspace);
  }
}
