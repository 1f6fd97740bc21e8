import { type KeyboardEvent, useCallback, useLayoutEffect, useRef, useState } from "react";
import { ask } from "../../api/client";
import type { Gap, StatementRow } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { useReveal, useSelect, useViewStatus } from "../../dock/viewContext";
import { preview, toggleSyncHover } from "../../state/hover";
import { notify, notifyFailure } from "../../state/notice";
import { linesFocus, useModule } from "../../state/selection";
import { Empty, Strip } from "../../ui/controls";
import { List } from "../../ui/List";
import { CONTEXT_ROWS, endOfSight, reveal } from "../../ui/listModel";
import type { ViewDefinition } from "../registry";
import { Footing, Heading } from "./Heading";
import { heightAt, placesOf, Statement } from "./Statement";
import { useColumns } from "./useColumns";
import { useShownFunction } from "./useShownFunction";
import "./transformed.css";

/** A selection is in sight with this many of its statements on the screen, or half. Fewer are strays, or hoisted. */
const ENOUGH_IN_SIGHT = 12;

export const transformedView: ViewDefinition = {
  id: "transformed",
  title: "Transformed source",
  purpose: "The function as the compiler rewrote it: GIMPLE or LLVM IR",
  component: TransformedView,
  keys: [
    ["Shift+↑ ↓", "Mark a range for Enter"],
    ["n p", "Next, previous block with selected code"],
    ["→ ←", "Follow a jump, and return"],
    ["s", "Switch hover synchronization"],
  ],
};

function TransformedView() {
  const { answer } = useQuery("overview", { module: useModule() });
  return answer && <Statements startRow={answer.startRow} />;
}

function Statements({ startRow }: { startRow: number }) {
  const module = useModule();
  const select = useSelect();
  const { list, show } = useShownFunction(startRow);
  const { columns, ruler } = useColumns();
  const heightOf = heightAt(columns);
  const shown = list.answer?.function;
  const facts = list.answer?.facts;
  const root = useRef<HTMLDivElement>(null);
  /** The jumps that were followed. */
  const trail = useRef<number[]>([]);
  const [picking, setPicking] = useState(false);
  useViewStatus(picking);

  const entered = useRef<number>(undefined);
  useReveal(!list.pending, () => {
    if (entered.current !== shown?.index || facts?.mainRow == null) return;
    const end = endOfSight(list, heightOf);
    const seen = list.rows.filter(({ row, selected }) => selected && row >= list.top && row < end);
    if (seen.length < Math.min(ENOUGH_IN_SIGHT, facts.selected / 2)) scrollTo(facts.mainRow);
  });
  useLayoutEffect(() => {
    if (list.pending || entered.current === shown?.index) return;
    entered.current = shown?.index;
    trail.current = [];
    scrollTo(facts?.mainRow ?? 0);
  });
  const scrollTo = (row: number) => {
    list.setCursor(row);
    list.scrollTo(row - CONTEXT_ROWS);
  };

  const goTo = (row: number | undefined) => {
    if (row !== undefined) reveal(list, row, heightOf);
    root.current?.querySelector<HTMLElement>("[data-main]")?.focus();
  };
  const latestGoTo = useRef(goTo);
  useLayoutEffect(() => {
    latestGoTo.current = goTo;
  });
  const follow = useCallback((from: number, to: number) => {
    trail.current.push(from);
    latestGoTo.current(to);
  }, []);
  const step = (backward: boolean) => {
    const stops = facts?.stops ?? [];
    if (backward) goTo(stops.findLast((row) => row < list.cursor) ?? stops.at(-1));
    else goTo(stops.find((row) => row > list.cursor) ?? stops[0]);
  };

  const pickRange = async (first: StatementRow, last: StatementRow) => {
    if (!shown) return;
    setPicking(true);
    const request = { module, function: shown.index, first: first.row, last: last.row };
    const range = await ask("transformed-range", request).catch(notifyFailure);
    if (range?.focus) select(range.focus);
    else if (range) notify("The compiler recorded no source line for these statements.");
    setPicking(false);
  };
  const pick = (row: StatementRow) => {
    if (row.place) select(linesFocus(row.place.file, row.place.line));
    else if (row.kind === "label") pickRange(row, row);
    else if (row.kind === "signature") select(shown?.focus ?? null);
  };

  const onKey = (event: KeyboardEvent, row: StatementRow | undefined) => {
    const actions: Record<string, () => unknown> = {
      n: () => step(false),
      p: () => step(true),
      ArrowRight: () => row?.targets[0] && follow(row.row, row.targets[0].row),
      ArrowLeft: () => goTo(trail.current.pop()),
      s: toggleSyncHover,
    };
    if (event.ctrlKey || !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]?.();
  };

  if (list.answer === undefined) return null;
  return (
    <>
      <Heading answer={list.answer} onStep={step} onShow={show} />
      {list.answer.warnings.slice(0, 3).map((warning) => (
        <Strip key={warning} tone="warning">
          {warning}
        </Strip>
      ))}
      <div ref={root} className="transformed">
        <div ref={ruler} className="statement-ruler" aria-hidden="true">
          <span />
        </div>
        <List
          list={list}
          role="grid"
          label="Statements"
          heightOf={heightOf}
          selected={(row) => (row.selected ? "whole" : "none")}
          attributes={(row) => ({
            onMouseEnter: () => preview({ over: "statement", places: placesOf(row) }),
            onMouseLeave: () => preview(null),
          })}
          onPick={pick}
          onPickRange={pickRange}
          onKey={onKey}
          render={(row) =>
            facts && (
              <Statement row={row} form={facts.form} file={shown?.file ?? null} columns={columns} onFollow={follow} />
            )
          }
          empty={list.answer.gap && <Missing gap={list.answer.gap} />}
        />
      </div>
      {facts && <Footing facts={facts} />}
    </>
  );
}

/** A remedy has its commands between backticks. */
function Missing({ gap }: { gap: Gap }) {
  return (
    <Empty title={gap.what}>
      {gap.remedy.split("`").map((part, i) => (i % 2 === 0 ? part : <code key={part}>{part}</code>))}
    </Empty>
  );
}
