import { type KeyboardEvent, useEffect, useRef, useState } from "react";
import type { AlignedInstruction, InstructionPair } from "../../api/generated";
import { useSelect } from "../../dock/viewContext";
import { codeFocus, useSelection } from "../../state/selection";
import { useSyntax } from "../../state/settings";
import { useWorkspace } from "../../state/workspace";
import { heat } from "../../ui/colours";
import { IconButton, Segmented, Toolbar } from "../../ui/controls";
import { classes, count, decimal, shortPlace } from "../../ui/format";
import { List } from "../../ui/List";
import { reveal } from "../../ui/listModel";
import { usePagedList } from "../../ui/pagedList";
import type { ViewDefinition } from "../registry";
import { NoSides, SideTitles, usePointedSide, useSides } from "./parts";

/** A share of the profile from which an instruction has the strongest colour. */
const HOTTEST = 0.2;

export const alignedAssemblyView: ViewDefinition = {
  id: "aligned-assembly",
  title: "Aligned assembly",
  purpose: "The instructions of both sides, paired whatever their addresses and registers",
  component: AlignedAssemblyView,
  needs: "sides",
  beside: ["disassembly"],
  keys: [
    ["n p", "Next or previous difference"],
    ["← →", "Select the instruction of the left or the right side"],
  ],
};

function AlignedAssemblyView() {
  const sides = useSides();
  const marked = useSelection();
  const select = useSelect();
  const syntax = useSyntax();
  const [part, setPart] = useState<"main" | "all">("main");
  const list = usePagedList("aligned-assembly", { ...sides, marked, syntax, mainLoopOnly: part === "main" });
  const workspace = useWorkspace((state) => state.workspace);
  const pathOf = (module: string | null) => {
    const owner = workspace?.modules.find(({ id }) => id === module)?.subject;
    return workspace?.subjects.find(({ id }) => id === owner)?.path ?? module;
  };
  const pointed = usePointedSide();
  const shown = JSON.stringify([sides, part]);
  const scrolledFor = useRef(shown);
  useEffect(() => {
    if (scrolledFor.current !== shown) list.scrollTo(0);
    scrolledFor.current = shown;
  });
  const { answer } = list;
  if (answer === undefined) return null;
  if (answer.oldModule === null && answer.newModule === null) return <NoSides />;

  const pick = (row: InstructionPair, wanted: "old" | "new") => {
    const side = row[wanted] ? wanted : row.old ? "old" : "new";
    const module = side === "old" ? answer.oldModule : answer.newModule;
    if (row[side] && module) select(codeFocus(row[side].address), { module });
  };
  const step = (forward: boolean) => {
    const { differences: all } = answer;
    const to = forward
      ? (all.find((row) => row > list.cursor) ?? all[0])
      : (all.findLast((row) => row < list.cursor) ?? all.at(-1));
    if (to !== undefined) reveal(list, to);
  };
  const onKey = (event: KeyboardEvent, row: InstructionPair | undefined) => {
    if (event.ctrlKey) return;
    if (event.key === "n" || event.key === "p") step(event.key === "n");
    else if (row && (event.key === "ArrowLeft" || event.key === "ArrowRight"))
      pick(row, event.key === "ArrowLeft" ? "old" : "new");
    else return;
    event.preventDefault();
  };
  const none = answer.differences.length === 0;

  return (
    <>
      <Toolbar>
        {answer.hasOtherCode && (
          <Segmented
            label="Code"
            value={part}
            options={[
              ["main", "Main loop"],
              ["all", "All code"],
            ]}
            onChange={setPart}
          />
        )}
        <span className="grow muted">
          {none ? "The same" : `${count(answer.same)} of ${count(answer.total)} rows the same`}, apart from addresses
          and registers
          {answer.cut && "; only the first instructions are aligned"}
        </span>
        <IconButton icon="up" label="Previous difference" disabled={none} onClick={() => step(false)} />
        <IconButton icon="down" label="Next difference" disabled={none} onClick={() => step(true)} />
      </Toolbar>
      <SideTitles old={pathOf(answer.oldModule)} next={pathOf(answer.newModule)} />
      <List
        list={list}
        role="grid"
        label="Aligned assembly"
        className="aligned mono"
        attributes={() => pointed.attributes}
        onPick={(row) => pick(row, pointed.side())}
        onKey={onKey}
        render={(row) => (
          <>
            <Instruction instruction={row.old} side="old" row={row} />
            <Instruction instruction={row.new} side="new" row={row} />
          </>
        )}
      />
    </>
  );
}

type InstructionProps = { instruction: AlignedInstruction | null; side: "old" | "new"; row: InstructionPair };

function Instruction({ instruction, side, row }: InstructionProps) {
  if (instruction === null) return <div className="aligned-cell" data-side={side} data-state="absent" />;
  const { address, block, mnemonic, operands, packed, place, share, selected } = instruction;
  const state = row.same ? "same" : row.old && row.new ? "changed" : "only";
  return (
    <div className="aligned-cell" data-side={side} data-state={state} data-marked={selected} title={address}>
      {share !== null && (
        <span className="aligned-share" title="Share of this run's profile">
          {share >= 0.001 && (
            <>
              {decimal(100 * share, 2)}% <i style={{ background: heat(share / HOTTEST) }} />
            </>
          )}
        </span>
      )}
      <span className="aligned-block">{block}</span>
      <span className={classes("aligned-mnemonic", packed && "packed")}>{mnemonic}</span>
      <span className="clip aligned-text" title={operands}>
        {operands}
      </span>
      <span className="aligned-number" title={place ? shortPlace(place) : undefined}>
        {place?.line}
      </span>
    </div>
  );
}
