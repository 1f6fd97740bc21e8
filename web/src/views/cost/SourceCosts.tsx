import { EditorView } from "@codemirror/view";
import { type ReactNode, type RefObject, useEffect, useMemo, useState } from "react";
import type { SourceAnswer } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { useModule } from "../../state/selection";
import { ColumnTitles } from "./ColumnTitles";
import { roomFor } from "./cells";
import { type LineCosts, showCosts } from "./costGutter";
import { binsOf, Histogram } from "./Histogram";
import { HotMarks } from "./HotMarks";
import { peaksOf } from "./measures";
import { useCosts } from "./useCosts";

const MARKS = 200;
/** As in source.css. */
const LINE_HEIGHT = 19;

/** The costs of a file's lines, asked once for each file and scope. */
export function useLineCosts(file: string): LineCosts | null {
  const costs = useCosts();
  const module = useModule();
  const { answer, asked } = useQuery("source-costs", costs && { scope: costs.scope, module, file });
  const lines = asked?.file === file ? answer : undefined;
  return useMemo(() => {
    const byLine = new Map(lines?.rows.map(({ id, spent }) => [id, spent]));
    return costs && { costs, byLine, peaks: peaksOf([...byLine.values()], costs.columns, costs) };
  }, [costs, lines]);
}

type SourceCostsProps = { source: SourceAnswer; editor: RefObject<EditorView | null>; children: ReactNode };

/** Wraps an editor that has a `costGutter`: fills that, and adds the histogram and the marks on the scroll bar. */
export function SourceCosts({ source, editor, children }: SourceCostsProps) {
  const all = useLineCosts(source.file);
  // Each source has an editor of its own, which is made after this component's layout effects.
  const [view, setView] = useState<EditorView | null>(null);
  const profiled = all !== null;
  useEffect(() => setView(profiled ? editor.current : null), [editor, source, profiled]);
  useEffect(() => view?.dispatch({ effects: showCosts.of(all) }), [view, all]);

  const lines = view?.state.doc.lines ?? 1;
  const goTo = useMemo(
    () => (line: number) =>
      view?.dispatch({ effects: EditorView.scrollIntoView(view.state.doc.line(line).from, { y: "center" }) }),
    [view],
  );
  const marks = useMemo(() => {
    if (all === null || view === null) return null;
    const bins = binsOf(all, all.costs.lead, lines, MARKS);
    const hot = bins.map(({ line, share }) => ({
      at: (line - 0.5) / lines,
      share,
      label: `line ${line}`,
      go: () => goTo(line),
    }));
    // In a file that is shorter than the view, each mark stands beside its line.
    return <HotMarks marks={hot} maxHeight={lines * LINE_HEIGHT} />;
  }, [all, view, lines, goTo]);

  return (
    <>
      {all && (
        <div className="cost-head" {...roomFor(all.costs)}>
          <ColumnTitles costs={all.costs} />
          {view && <Histogram all={all} lines={lines} scroller={view.scrollDOM} onGo={goTo} />}
        </div>
      )}
      <div className="cost-body" {...roomFor(all?.costs)}>
        {children}
        {marks}
      </div>
    </>
  );
}
