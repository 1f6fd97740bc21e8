import type { WorkspaceAnswer } from "../api/generated";
import { useSelectionStore } from "./selection";
import { useWorkspace } from "./workspace";

/**
 * What a view or preset can't do without. "two" is a second subject to compare with, "sides" code in any subject, and
 * "source" code or else a program.
 */
export type Need = "code" | "program" | "source" | "profile" | "trace" | "ranks" | "mesh" | "two" | "sides" | "nothing";

/** What to say where a need is not met. */
export const lacks: Record<Need, string> = {
  code: "No binary is open. The Overview names those to fetch.",
  program: "There is no program. Open a source folder, a binary or a run.",
  source: "No binary or source folder is open. The Overview names the binaries to fetch.",
  profile: "There is no profile. Make one with: optweave record -o RUN -- COMMAND",
  trace: "There is no trace. Make one with: optweave record --trace -o RUN -- COMMAND",
  mesh: "There is no mesh. Open one, or an .mpas index that lists it with a partition and a run.",
  ranks: "There are no ranks. Open a run of an MPI program, a TAU profile, or a CSV table with a column called rank.",
  two: "There is nothing to compare with. Open two builds or runs with: optweave open OLD NEW",
  sides: "No binary is open. The Overview names those to fetch.",
  nothing: "",
};

function meets(workspace: WorkspaceAnswer | null, subject: string | null, need: Need = "code"): boolean {
  if (workspace === null) return false;
  if (need === "nothing") return true;
  if (need === "two")
    return workspace.subjects.filter(({ offers }) => !["mesh", "program"].includes(offers.join())).length > 1;
  if (need === "sides") return workspace.modules.length > 0;
  const current = workspace.subjects.find(({ id }) => id === subject) ?? workspace.subjects[0];
  if (need === "source") return meets(workspace, subject, "code") || meets(workspace, subject, "program");
  return current?.offers.includes(need) ?? false;
}

export const isMet = (need?: Need) =>
  meets(useWorkspace.getState().workspace, useSelectionStore.getState().scope.subject, need);

/** Tells which needs the selected subject meets. Without a need, it is asked for code. */
export function useMeets(): (need?: Need) => boolean {
  const workspace = useWorkspace((state) => state.workspace);
  const subject = useSelectionStore((state) => state.scope.subject);
  return (need) => meets(workspace, subject, need);
}
