import { useLayoutEffect, useRef } from "react";
import type { AlignedLine, LinePair, SourceSide } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { useSelect } from "../../dock/viewContext";
import { linesFocus, useSelection } from "../../state/selection";
import { Empty, Strip } from "../../ui/controls";
import { List } from "../../ui/List";
import { ROW_HEIGHT, useLocalList } from "../../ui/listModel";
import type { ViewDefinition } from "../registry";
import { NoSides, SideTitles, usePointedSide, useSides } from "./parts";

export const alignedSourceView: ViewDefinition = {
  id: "aligned-source",
  title: "Both sources",
  purpose: "The source of both sides, with the lines that differ",
  component: AlignedSourceView,
  needs: "sides",
  beside: ["source"],
};

function AlignedSourceView() {
  const sides = useSides();
  const { answer } = useQuery("aligned-source", sides);
  const select = useSelect();
  const list = useLocalList(answer?.rows ?? []);
  const pointed = usePointedSide();
  const revealed = useRef<unknown>(null);
  useLayoutEffect(() => {
    if (revealed.current === answer) return;
    revealed.current = answer;
    const first = list.rows.findIndex((row) => row.old?.covered || row.new?.covered);
    list.scrollTo(first - Math.floor(list.height / ROW_HEIGHT / 2));
  });
  if (answer === undefined) return null;
  if (answer.old === null && answer.new === null) return <NoSides />;

  const pick = (row: LinePair) => {
    const which = row[pointed.side()] ? pointed.side() : row.old ? "old" : "new";
    const [side, line] = [answer[which], row[which]];
    if (side && line) select(linesFocus(side.file, line.line), { module: side.module });
  };
  const titles = sides.compared.pinned === null ? { old: "Old", new: "New" } : { old: "Pinned", new: "Selected" };
  return (
    <>
      <SideTitles old={answer.old?.file ?? null} next={answer.new?.file ?? null} />
      {(["old", "new"] as const).map(
        (which) =>
          answer[which]?.problem && (
            <Strip key={which} tone="warning">
              {titles[which]}: {answer[which].problem}
            </Strip>
          ),
      )}
      <List
        list={list}
        label="Both sources"
        className="aligned mono"
        attributes={() => pointed.attributes}
        onPick={pick}
        render={(row) => (
          <>
            <Line line={row.old} which="old" side={answer.old} row={row} />
            <Line line={row.new} which="new" side={answer.new} row={row} />
          </>
        )}
        empty={<Empty title="No source text" />}
      />
    </>
  );
}

type LineProps = { line: AlignedLine | null; which: "old" | "new"; side: SourceSide | null; row: LinePair };

function Line({ line, which, side, row }: LineProps) {
  const { module, focus } = useSelection();
  if (line === null) return <div className="aligned-cell" data-side={which} data-state="absent" />;
  const marked =
    focus?.kind === "lines" &&
    module === side?.module &&
    focus.file === side.file &&
    focus.first <= line.line &&
    line.line <= focus.last;
  const state = row.same ? "same" : row.old && row.new ? "changed" : "only";
  return (
    <div className="aligned-cell" data-side={which} data-state={state} data-covered={line.covered} data-marked={marked}>
      <span className="aligned-number">{line.line}</span>
      <span className="clip aligned-text" title={line.text.trim()}>
        {line.text}
      </span>
    </div>
  );
}
