import { type CSSProperties, memo, useMemo } from "react";
import type { LoopSheet, LoopSheetPart, SharedFunctionInstruction } from "../api/generated";
import { codeFocus } from "../state/selection";
import { classes, shortPlace } from "../ui/format";
import { LoopBadge } from "../ui/LoopBadge";
import { ROW_HEIGHT } from "../ui/listModel";
import { JumpArrows } from "../views/disassembly/JumpArrows";
import { Share, ShareCell } from "./cells";
import { profiled } from "./data";
import type { Links, Reach } from "./links";
import { pick, pickLoop } from "./navigation";
import { Pane } from "./Pane";

const DEEPEST_SHADE = 6;

/** An instruction at its place. The first of a machine loop has a heading. */
type Placed = {
  row: SharedFunctionInstruction;
  index: number;
  y: number;
  height: number;
  heading?: { sheet: LoopSheet; part: LoopSheetPart };
};

function place(links: Links): Placed[] {
  const seen = new Set<number>();
  let y = 0;
  return links.code.instructions.map((row, index) => {
    const sheet = seen.has(row.loop) ? undefined : links.sheetOf(row.loop);
    const part = sheet?.parts.find(({ loop }) => loop === row.loop);
    seen.add(row.loop);
    const height = ROW_HEIGHT * (part ? 2 : 1);
    y += height;
    return { row, index, y: y - height, height, heading: sheet && part && { sheet, part } };
  });
}

type AssemblyPaneProps = { links: Links; reach: Reach; inclusive: boolean };

export function AssemblyPane({ links, reach, inclusive }: AssemblyPaneProps) {
  const { instructions } = links.code;
  const placed = useMemo(() => place(links), [links]);
  const arrows = useMemo(
    () => instructions.flatMap(({ jump }, from) => (jump === null ? [] : { from, to: jump })),
    [instructions],
  );
  const costOf = ({ self, total }: SharedFunctionInstruction) => (inclusive ? total : self);
  const peak = instructions.reduce((most, it) => Math.max(most, costOf(it)), 0);
  const [only] = reach.instructions.size === 1 ? reach.instructions : [];
  return (
    <Pane name="Assembly" className={classes("disassembly share-assembly", profiled && "share-profiled")}>
      <JumpArrows arrows={arrows} placed={placed} pointed={only ?? null} />
      {placed.map((it) => (
        <Instruction
          key={it.index}
          links={links}
          placed={it}
          selected={reach.instructions.has(it.index)}
          cost={costOf(it.row)}
          peak={peak}
        />
      ))}
    </Pane>
  );
}

type InstructionProps = { links: Links; placed: Placed; selected: boolean; cost: number; peak: number };

const Instruction = memo(function Instruction({
  links,
  placed: { row, index, heading },
  selected,
  cost,
  peak,
}: InstructionProps) {
  const { lines, instructions } = links.code;
  const depth = { "--depth": Math.min(links.nest(row.loop).length, DEEPEST_SHADE) } as CSSProperties;
  const [own, ...sites] = row.lines.flatMap((it) => lines[it] ?? []).map((line) => shortPlace(links.placeOf(line)));
  const origin = [own, row.inlinedFrom && `in ${row.inlinedFrom}`, ...sites.map((site) => `inlined at ${site}`)];
  const repeated = instructions[index - 1]?.lines[0] === row.lines[0];
  return (
    <>
      {heading && (
        // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list of loops has the keys
        <div
          role="option"
          aria-selected={false}
          className="instruction starts-block share-heading"
          style={depth}
          onClick={() => pickLoop(links, heading.sheet, [heading.part])}
        >
          <span className="loop-depth" />
          <span className="loop-heading">
            Loop {heading.part.label} · {heading.part.role}
          </span>
          <LoopBadge badge={heading.sheet.parts.length === 1 || heading.part.vectorized ? heading.sheet.badge : null} />
          <Share share={heading.part.self} />
        </div>
      )}
      {/* biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the pane has the focus and the keys */}
      <div
        role="option"
        className="row"
        aria-selected={selected}
        data-selected={selected ? "whole" : "none"}
        data-address={row.address}
        data-cost={cost}
        onClick={() => pick(codeFocus(row.address), "Assembly")}
      >
        <div className={classes("instruction", row.block && !heading && "starts-block")} style={depth}>
          {cost > 0 && (
            <span className="code-costs">
              <ShareCell share={cost} peak={peak} />
            </span>
          )}
          <span className="loop-depth" />
          <span className="block-label">{row.block}</span>
          <span className="address">{row.address.replace(/^.*0x/, "")}</span>
          <span className={classes("mnemonic", row.packed && "packed", row.transfers && "transfer")}>
            {row.mnemonic}
          </span>
          <span className="operands" title={row.operands.map(({ text }) => text).join("")}>
            {row.operands.map(({ text, variable }, i) => (
              <span key={i} className="holder">
                {text}
                {variable !== null && <span className="variable">{variable}</span>}
              </span>
            ))}
            {row.comment && <span className="comment">{`  ${row.comment}`}</span>}
          </span>
          <span className={classes("origin", repeated && "repeated")} title={origin.filter(Boolean).join("\n")}>
            <span className="origin-callee">{row.inlinedFrom?.split("::").at(-1)}</span>
            <span className="origin-place">{own}</span>
          </span>
        </div>
      </div>
    </>
  );
});
