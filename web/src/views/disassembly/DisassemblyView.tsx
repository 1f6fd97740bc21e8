import { type KeyboardEvent, useCallback, useLayoutEffect, useRef, useState } from "react";
import { ask } from "../../api/client";
import { useForesight } from "../../api/foresight";
import type { InstructionRow } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { useEarlyReveal, useSelect } from "../../dock/viewContext";
import { notifyFailure } from "../../state/notice";
import { codeFocus, useModule, useSelection } from "../../state/selection";
import { useSettings, useSyntax } from "../../state/settings";
import { Empty, IconButton, Segmented, Toolbar } from "../../ui/controls";
import { classes, count } from "../../ui/format";
import { List } from "../../ui/List";
import { NameLabel } from "../../ui/labels";
import { CONTEXT_ROWS, endOfSight, reveal, rowAt, topFor } from "../../ui/listModel";
import { usePagedList } from "../../ui/pagedList";
import { useCodeCosts } from "../cost/codeCosts";
import { addNote, renameRegister } from "../notes/actions";
import { useNoteMarks } from "../notes/marks";
import type { ViewDefinition } from "../registry";
import { heightOf, Instruction, placesOf, previewOnHover } from "./Instruction";
import { useInstructionHelp } from "./InstructionHelp";
import { JumpArrows } from "./JumpArrows";
import "./disassembly.css";

/** With fewer of its instructions on the screen, a selection counts as out of sight: they are strays. */
const ENOUGH_IN_SIGHT = 6;

export const disassemblyView: ViewDefinition = {
  id: "disassembly",
  title: "Disassembly",
  purpose: "All machine code, with jumps, loops and variables",
  component: DisassemblyView,
  keys: [
    ["Shift+↑ ↓", "Mark a range for Enter"],
    ["n p", "Next, previous selected run"],
    ["→ ←", "Follow a jump or call, and return"],
    ["l f", "Select the loop, function that starts here"],
    ["t", "Trace the instruction's next variable"],
    ["h", "Explain the instruction"],
  ],
};

function DisassemblyView() {
  const { answer } = useQuery("overview", { module: useModule() });
  return answer && <Listing startRow={answer.startRow} x86={answer.architecture.includes("86")} />;
}

function Listing({ startRow, x86 }: { startRow: number; x86: boolean }) {
  const selection = useSelection();
  const select = useSelect();
  const syntax = useSyntax();
  const list = usePagedList("disassembly", { selection, syntax }, { start: startRow });
  const resolved = useQuery("selection", selection.focus && { selection });
  const firstRow = resolved.answer?.firstRow ?? null;
  const notes = useNoteMarks(null, list.offset, list.rows.length);
  const help = useInstructionHelp();
  const root = useRef<HTMLDivElement>(null);
  const [pointed, setPointed] = useState<number | null>(null);

  useForesight(
    "selection",
    (selection) => ({ selection }),
    ({ firstRow: row }, selection, isOrigin) => {
      if (isOrigin || row === null || (row >= list.top && row < endOfSight(list, heightOf))) return;
      list.expect(selection, { selection, syntax }, topFor(row, list.height));
    },
  );
  useEarlyReveal(!resolved.pending && !list.pending, () => {
    const end = endOfSight(list, heightOf);
    const seen = list.rows.filter(({ row, selected }) => selected && row >= list.top && row < end);
    const enough = seen.length >= Math.min(ENOUGH_IN_SIGHT, resolved.answer?.instructions ?? 0);
    const target = (enough ? seen[0]?.row : undefined) ?? firstRow;
    if (target !== null) reveal(list, target, heightOf);
  });

  // Following a jump moves the view but keeps the selection, so it has a way back of its own.
  const [trail, setTrail] = useState<number[]>([]);
  const [arrived, setArrived] = useState<number | null>(null);
  const goTo = (row: number) => {
    reveal(list, row, heightOf);
    setArrived(row);
    root.current?.querySelector<HTMLElement>("[data-main]")?.focus();
  };
  const latestGoTo = useRef(goTo);
  useLayoutEffect(() => {
    latestGoTo.current = goTo;
  });
  const follow = useCallback((from: number, to: number) => {
    setTrail((before) => [...before, from]);
    latestGoTo.current(to);
  }, []);
  const show = useCallback((row: number) => latestGoTo.current(row), []);
  const costs = useCodeCosts(list.offset, list.total, show);
  const goBack = () => {
    const from = trail.at(-1);
    setTrail(trail.slice(0, -1));
    if (from !== undefined) goTo(from);
  };
  const nextRun = (backward: boolean) => {
    const cursorInSight = list.cursor >= list.top && list.cursor < endOfSight(list, heightOf);
    ask("next-selected", { selection, row: cursorInSight ? list.cursor : Math.floor(list.top), backward }).then(
      ({ row }) => row !== null && goTo(row),
      notifyFailure,
    );
  };

  const onKey = (event: KeyboardEvent, row: InstructionRow | undefined) => {
    const target = row?.operands.find((token) => token.row !== null)?.row ?? row?.jumpRow ?? null;
    const actions: Record<string, () => unknown> = {
      n: () => nextRun(false),
      p: () => nextRun(true),
      ArrowRight: () => target !== null && follow(list.cursor, target),
      ArrowLeft: goBack,
      l: () => row?.loopFocus && select(row.loopFocus),
      f: () => row?.functionFocus && select(row.functionFocus),
      t: () => row && select(nextVariable(row) ?? selection.focus),
      r: () => renameRegister(row?.row),
      h: () => help.show(event.currentTarget.querySelector(".cursor [data-help]")),
    };
    if (event.ctrlKey || !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]?.();
  };

  const above = list.rows.findLast((row) => row.function !== null && row.row <= list.top + CONTEXT_ROWS);
  const topFunction = above?.function ?? list.answer?.startsIn;
  const addressWidth = Math.max(4, ...list.rows.map(({ address }) => address.replace(/^0x/, "").length));
  return (
    <>
      <Toolbar>
        <IconButton
          icon="up"
          label="Previous selected run"
          disabled={firstRow === null}
          onClick={() => nextRun(true)}
        />
        <IconButton icon="down" label="Next selected run" disabled={firstRow === null} onClick={() => nextRun(false)} />
        {trail.length > 0 && <IconButton icon="back" label="Return from the jump" onClick={goBack} />}
        <span className="grow mono muted">{topFunction && <NameLabel name={topFunction} />}</span>
        <span className="number" title="The instruction at the top, and how many the module has">
          {list.total > 0 && `${count(Math.floor(list.top) + 1)} of ${count(list.total)}`}
        </span>
        <IconButton icon="note" label="Add a note to the selection" onClick={addNote} />
        <IconButton icon="rename" label="Rename a register" onClick={() => renameRegister()} />
        {x86 && (
          <Segmented
            label="Syntax"
            value={syntax}
            options={[
              ["att", "AT&T"],
              ["intel", "Intel"],
            ]}
            onChange={(chosen) => useSettings.setState({ syntax: chosen })}
          />
        )}
      </Toolbar>
      {costs?.head}
      <div
        ref={root}
        className={classes("disassembly", costs && "profiled")}
        style={{ ["--address" as string]: `${addressWidth}ch`, ...costs?.style }}
        {...help.handlers}
      >
        <List
          list={list}
          role="grid"
          label="Instructions"
          heightOf={heightOf}
          selected={(row) => (row.selected ? "whole" : "none")}
          attributes={(row) => ({
            ...previewOnHover(row),
            onPointerEnter: () => setPointed(row.row),
            onPointerLeave: () => setPointed(null),
            className: row.row === arrived && arrived === list.cursor ? "arrived" : undefined,
          })}
          onPick={(row) => select(codeFocus(row.address))}
          focusOf={(row) => codeFocus(row.address)}
          onPickRange={(first, last) => select(codeFocus(first.address, last.address))}
          onKey={onKey}
          render={(row, index, from) => (
            <Instruction
              row={row}
              samePlace={index - 1 >= from.top && continues(rowAt(from, index - 1), row)}
              notes={notes.get(row.row)}
              onFollow={follow}
            />
          )}
          overlay={(placed) => (
            <>
              <JumpArrows arrows={list.answer?.arrows ?? []} placed={placed} pointed={pointed} />
              {costs?.cells(placed)}
            </>
          )}
          empty={list.answer && <Empty title="This module holds no machine code" />}
        />
        {costs?.marks}
      </div>
      {help.card}
    </>
  );
}

const continues = (above: InstructionRow | undefined, row: InstructionRow) =>
  above !== undefined && row.block === null && JSON.stringify(placesOf(above)) === JSON.stringify(placesOf(row));

function nextVariable({ operands }: InstructionRow) {
  const variables = operands.filter((token) => token.kind !== "target" && token.focus !== null);
  return variables[(variables.findLastIndex((token) => token.traced) + 1) % variables.length]?.focus;
}
