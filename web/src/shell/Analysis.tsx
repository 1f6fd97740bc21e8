import { useEffect } from "react";
import { useQuery } from "../api/useQuery";
import { showDialog } from "../state/dialog";
import { correctSelection } from "../state/history";
import { notify } from "../state/notice";
import { poppedView } from "../state/popOut";
import { select, useModule, useScope } from "../state/selection";
import { useWorkspace } from "../state/workspace";
import { Empty } from "../ui/controls";
import { Progress } from "../ui/Progress";
import { useOpening } from "../views/cost/useOpening";

/**
 * Has the selected module analysed, and covers the views until that is done. They ask nothing meanwhile: a browser
 * opens only six connections to a server, and the progress needs one.
 */
export function Analysis() {
  const module = useModule();
  const { workspace, analysed } = useWorkspace();
  const known = workspace?.modules.some(({ id }) => id === module) ?? false;
  const { pending, failed, error } = useQuery("overview", known ? { module } : null);
  const opening = useOpening();
  const done = known && !pending && !failed && !opening;

  const { subject } = useScope();
  useEffect(() => {
    if (workspace === null || poppedView !== null) return;
    // An index starts on its first run, which has the mesh too.
    const run = workspace.subjects.find(({ offers }) => offers.includes("mesh") && offers.length > 1);
    const named = workspace.subjects.find(({ id }) => id === subject) ?? run ?? workspace.subjects[0];
    const shown =
      workspace.modules.find(({ id }) => id === module) ?? workspace.modules.find((it) => it.subject === named?.id);
    const [rightModule, rightSubject] = [shown?.id ?? "", shown?.subject ?? named?.id];
    if (rightModule === module) {
      if (rightSubject !== subject) correctSelection({ subject: rightSubject });
      return;
    }
    if (module !== "")
      notify(`The link is about ${module}, which is not open here. This is ${rightModule || rightSubject}.`);
    correctSelection({ subject: rightSubject, module: rightModule, focus: null });
  }, [module, subject, workspace]);
  useEffect(() => {
    useWorkspace.setState(done ? { analysed: module, waiting: false } : { waiting: pending });
  }, [done, pending, module]);

  if (analysed === module || workspace === null || (module === "" && subject !== null)) return null;
  if (module === "") {
    return (
      <div className="analysis">
        <Empty title="Nothing to show yet">A pop-out follows the window that it came from, which must stay open.</Empty>
      </div>
    );
  }
  return (
    <div className="analysis">
      <Empty title={failed ? `${module} could not be opened` : `Analysing ${module}`}>
        {failed ? <p>{error}</p> : <Progress key={module} stage={workspace.working} />}
        <div className="analysis-exits">
          {analysed !== null && (
            <button type="button" className="button" onClick={() => select({ module: analysed, focus: null })}>
              Back to {analysed}
            </button>
          )}
          <button type="button" className="button" onClick={() => showDialog({ kind: "modules" })}>
            Choose another module
          </button>
        </div>
      </Empty>
    </div>
  );
}
