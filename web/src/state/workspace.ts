import { create } from "zustand";
import { ask, refresh, useConnection } from "../api/client";
import type { WorkspaceAnswer } from "../api/generated";
import { notifyFailure } from "./notice";

const IDLE_POLL_MS = 2500;
const BUSY_POLL_MS = 300;

type WorkspaceState = {
  workspace: WorkspaceAnswer | null;
  /** The last module whose analysis finished. Views are shown only while it is the selected one. */
  analysed: string | null;
  /** The page waits for an analysis or a reload. */
  waiting: boolean;
  /** Counts reloads. What views hold (rows, tree keys) is void after one. */
  reloads: number;
};

export const useWorkspace = create<WorkspaceState>(() => ({
  workspace: null,
  analysed: null,
  waiting: false,
  reloads: 0,
}));

/** Follows the server's state: progress, changed files, and whether it is there at all. */
export function watchWorkspace() {
  let askedAt = Number.NEGATIVE_INFINITY;
  const tick = async () => {
    const { workspace, waiting } = useWorkspace.getState();
    const due = waiting || (!document.hidden && performance.now() - askedAt >= IDLE_POLL_MS);
    if (due || askedAt < 0) {
      askedAt = performance.now();
      const answer = await ask("workspace", {}).catch(notifyFailure);
      if (answer) {
        if (JSON.stringify(answer) !== JSON.stringify(workspace)) useWorkspace.setState({ workspace: answer });
        if (useConnection.getState().trouble !== null && answer.changedFiles.length === 0) startAfresh();
      }
    }
    setTimeout(tick, BUSY_POLL_MS);
  };
  tick();
}

export async function reloadFiles() {
  useWorkspace.setState({ waiting: true });
  const workspace = await ask("reload", {}).catch(notifyFailure);
  useWorkspace.setState({ waiting: false });
  if (!workspace) return;
  useWorkspace.setState({ workspace });
  startAfresh();
}

function startAfresh() {
  useConnection.setState({ trouble: null });
  useWorkspace.setState(({ reloads }) => ({ analysed: null, reloads: reloads + 1 }));
  refresh();
}
