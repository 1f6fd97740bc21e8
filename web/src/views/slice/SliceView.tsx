import { useEffectEvent, useLayoutEffect } from "react";
import type { SliceRow } from "../../api/generated";
import { useSelect } from "../../dock/viewContext";
import { useSubject } from "../../state/program";
import { sameFocus, select as selectEverywhere, useSelection } from "../../state/selection";
import { type Slice, useSlice } from "../../state/slice";
import { Empty, IconButton, Segmented, Strip, Toolbar } from "../../ui/controls";
import { count, plural, shortPlace } from "../../ui/format";
import { List } from "../../ui/List";
import { Elided } from "../../ui/labels";
import { reveal } from "../../ui/listModel";
import { usePagedList } from "../../ui/pagedList";
import type { ViewDefinition } from "../registry";
import { directions, endSlice, sliceLabel, startSlice } from "./actions";
import "./slice.css";

export const sliceView: ViewDefinition = {
  id: "slice",
  title: "Slice",
  purpose: "The lines that a variable depends on, or that depend on it",
  component: SliceView,
  needs: "program",
  beside: ["def-use", "findings", "metrics", "loops", "overview"],
};

function SliceView() {
  const { slice } = useSlice();
  if (slice !== null) return <SliceLines key={JSON.stringify(slice)} slice={slice} />;
  return (
    <Empty title="No slice">
      Right-click a variable in the Source view, or put the caret on it and press <kbd>b</kbd> for what it depends on or{" "}
      <kbd>f</kbd> for what depends on it.
    </Empty>
  );
}

function SliceLines({ slice }: { slice: Slice }) {
  const { focus } = useSelection();
  const select = useSelect();
  const list = usePagedList("slice-lines", { subject: useSubject(), slice });
  const { answer } = list;
  const showStart = useEffectEvent((row: number) => reveal(list, row));
  const startRow = answer?.startRow;
  useLayoutEffect(() => (startRow === undefined ? undefined : showStart(startRow)), [startRow]);

  return (
    <>
      <Toolbar>
        <Segmented
          label="Direction"
          value={slice.direction}
          options={directions}
          onChange={(direction) => startSlice({ ...slice, direction })}
        />
        <span className="grow" title={sliceLabel(slice)}>
          <span className="mono slice-name">{slice.name}</span> <span className="muted clip">{shortPlace(slice)}</span>
        </span>
        {answer && (
          <span
            className="number"
            title={`In ${plural(answer.functions, "function")} of ${plural(answer.files, "file")}`}
          >
            {plural(answer.lines, "line")}
          </span>
        )}
        <IconButton
          icon="target"
          label="Select the whole slice"
          disabled={!answer || sameFocus(focus, slice)}
          onClick={() => selectEverywhere({ focus: slice })}
        />
        <IconButton icon="close" label="End the slice" onClick={endSlice} />
      </Toolbar>
      {answer && answer.functionsLeftOut > 0 && (
        <Strip tone="info">
          The program is large: {count(answer.functionsLeftOut)} functions further away count as a library's.
        </Strip>
      )}
      <List
        list={list}
        label="Lines of the slice"
        selected={(row) => (row.level === "line" && sameFocus(row.target.focus, focus) ? "whole" : "none")}
        attributes={(row) => ({ className: `slice-${row.level}` })}
        onPick={({ target }) => select(target.focus, { module: target.module })}
        render={(row, index) => <Row row={row} isStart={index === startRow} />}
        empty={list.pending && <Empty title="Following dependences…" />}
      />
    </>
  );
}

function Row({ row: { level, text, line }, isStart }: { row: SliceRow; isStart: boolean }) {
  if (level !== "line") return <Elided text={text} />;
  return (
    <>
      <span className="number slice-number">{line}</span>
      <span className="mono clip" title={text}>
        {text}
      </span>
      {isStart && <span className="badge slice-name">start</span>}
    </>
  );
}
