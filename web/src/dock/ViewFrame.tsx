import { Activity, Component, type ReactNode, Suspense, useLayoutEffect, useMemo, useRef, useState } from "react";
import { lacks, useMeets } from "../state/needs";
import { useModule, useSelectionStore } from "../state/selection";
import { useWorkspace } from "../state/workspace";
import { Empty, Strip } from "../ui/controls";
import type { ViewDefinition } from "../views/registry";
import { ProgramGate } from "./ProgramGate";
import { useViewStatus, ViewContext, type ViewHandle } from "./viewContext";

/** A view that has waited this long shows that it is busy. Until then no animation runs, since each frame costs. */
const SLOW_MS = 300;

/**
 * The root of every view. Its `data-settled` equals the root element's `data-selection` exactly when the view shows
 * the current selection and waits for nothing. A view behind another tab keeps its state and asks nothing.
 */
export function ViewFrame({ view, visible }: { view: ViewDefinition; visible: boolean }) {
  const root = useRef<HTMLElement>(null);
  const [errors, setErrors] = useState<string[]>([]);
  const handle = useMemo<ViewHandle>(() => {
    let holds = 0;
    let slow = 0;
    const mark = () => {
      root.current?.setAttribute("aria-busy", String(holds > 0));
      if (holds > 0) {
        root.current?.removeAttribute("data-settled");
        slow ||= window.setTimeout(() => root.current?.classList.add("slow"), SLOW_MS);
        return;
      }
      clearTimeout(slow);
      slow = 0;
      root.current?.classList.remove("slow");
      root.current?.setAttribute("data-settled", String(useSelectionStore.getState().serial));
    };
    // An answer may start the next request within the same commit, so look only after it.
    const count = (change: number) => {
      holds += change;
      queueMicrotask(mark);
    };
    return {
      id: view.id,
      height: () => root.current?.clientHeight ?? 0,
      hold() {
        count(1);
        return () => count(-1);
      },
      complain(error) {
        setErrors((all) => [...all, error]);
        return () => setErrors((all) => all.toSpliced(all.indexOf(error), 1));
      },
    };
  }, [view.id]);

  const module = useModule();
  const needs = view.needs === "source" && module !== "" ? "code" : (view.needs ?? "code");
  const met = useMeets()(needs);
  const subject = useSelectionStore((state) => state.scope.subject);
  const analysed = useWorkspace((state) => state.analysed === module);
  const ready = subject !== null && (analysed || !met || needs !== "code");
  const shown = needs === "code" ? module : ["two", "sides", "mesh"].includes(needs) ? "" : subject;
  const reloads = useWorkspace((state) => state.reloads);
  const content =
    needs === "program" ? (
      <ProgramGate>
        <view.component />
      </ProgramGate>
    ) : (
      <view.component />
    );
  return (
    <section ref={root} className="view" data-view={view.id} tabIndex={-1}>
      <ViewContext value={handle}>
        <SelectionWatch view={handle} />
        {errors.length > 0 && <Strip tone="error">{errors[0]}</Strip>}
        {ready ? (
          <Activity key={`${reloads} ${shown}`} mode={visible ? "visible" : "hidden"}>
            <Guard>
              <Suspense fallback={<Waiting />}>
                {met ? content : <Empty title="Nothing to show">{lacks[needs]}</Empty>}
              </Suspense>
            </Guard>
          </Activity>
        ) : (
          <Waiting />
        )}
      </ViewContext>
    </section>
  );
}

/** Renews the marker also for a view that asks nothing about the new selection. */
function SelectionWatch({ view }: { view: ViewHandle }) {
  const serial = useSelectionStore((state) => state.serial);
  useLayoutEffect(() => {
    document.documentElement.dataset.selection = String(serial);
    view.hold()();
  }, [view, serial]);
  return null;
}

function Waiting() {
  useViewStatus(true);
  return null;
}

/** A fault in one view leaves the others working. */
export class Guard extends Component<{ children: ReactNode }, { fault: string | null }> {
  state = { fault: null };

  static getDerivedStateFromError(error: unknown) {
    return { fault: String(error) };
  }

  render() {
    if (this.state.fault === null) return this.props.children;
    return (
      <Empty title="This view failed">
        <p>{this.state.fault}</p>
        <button type="button" className="button" onClick={() => this.setState({ fault: null })}>
          Try again
        </button>
      </Empty>
    );
  }
}
