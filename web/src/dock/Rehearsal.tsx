import { Suspense, useEffect, useMemo, useState } from "react";
import { useQuery } from "../api/useQuery";
import { StagedSelection, useSelection } from "../state/selection";
import { useWorkspace } from "../state/workspace";
import { viewById } from "../views/registry";
import { visibleViews } from "./store";
import { Guard } from "./ViewFrame";
import { ViewContext, type ViewHandle } from "./viewContext";

/** The pause before the first scene, and after each has been drawn. */
const SCENE_MS = 700;

/**
 * Draws a loop and a function in copies of the open views, behind the real ones, while the user has yet to select.
 * Else the first clicks wait for scripts to be compiled and fonts to be loaded, and take twice as long.
 */
export function Rehearsal() {
  const { module, focus } = useSelection();
  const analysed = useWorkspace((state) => state.analysed === module) && module !== "";
  const [over, setOver] = useState(false);
  if (focus !== null && !over) setOver(true);
  return analysed && !over && <Scenes module={module} />;
}

function Scenes({ module }: { module: string }) {
  const { answer } = useQuery("overview", { module });
  const scenes = useMemo(
    () => [answer?.loops[0], answer?.functions[0]].flatMap((row) => (row ? { module, focus: row.focus } : [])),
    [answer, module],
  );
  const [scene, setScene] = useState(-1);
  const [holds, setHolds] = useState(0);
  const [handle] = useState<ViewHandle>({
    id: "rehearsal",
    height: () => 0,
    hold() {
      setHolds((count) => count + 1);
      return () => setHolds((count) => count - 1);
    },
    complain: () => () => {},
  });
  useEffect(() => {
    if (holds > 0 || scene >= scenes.length) return;
    const timer = setTimeout(() => setScene(scene + 1), SCENE_MS);
    return () => clearTimeout(timer);
  }, [holds, scene, scenes]);

  const selection = scenes[scene];
  if (selection === undefined) return null;
  const ofCode = visibleViews()
    .flatMap((id) => viewById(id) ?? [])
    .filter(({ needs = "code" }) => needs === "code" || needs === "source");
  return (
    <div className="rehearsal" inert aria-hidden>
      <StagedSelection value={selection}>
        <ViewContext value={handle}>
          {ofCode.map((view) => (
            <div key={view.id} className="view">
              <Guard>
                <Suspense>
                  <view.component />
                </Suspense>
              </Guard>
            </div>
          ))}
        </ViewContext>
      </StagedSelection>
    </div>
  );
}
