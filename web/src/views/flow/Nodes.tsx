import type { ReactNode } from "react";
import type { FlowChange, FlowLoop, FlowNode, InstructionRow } from "../../api/generated";
import { preview } from "../../state/hover";
import { classes, count, plural, shortPlace } from "../../ui/format";
import type { Box } from "../../ui/graph/camera";
import { placed } from "../../ui/graph/GraphCanvas";
import { innerName } from "../../ui/graph/names";
import { Icon } from "../../ui/Icon";
import { PlaceLabel, Verdict } from "../../ui/labels";
import { Heat, type HeatProps, Tint } from "../cost/Heat";
import { InstructionText } from "../disassembly/InstructionText";

/** Of the lines of instructions and of a gist, as in flow.css. */
const LINE_HEIGHT = 14;
const GIST_HEIGHT = 12;
const GIST_CHARACTERS = 24;

type Placed = { id: string; box: Box; cost: HeatProps; onChange(change: FlowChange): void };

const selectedness = ({ selected, instructions }: FlowNode) =>
  selected === 0 ? undefined : selected === instructions ? "whole" : "part";

const describe = (loop: FlowLoop) =>
  [
    `Loop ${loop.label}${loop.place ? ` at ${shortPlace(loop.place)}` : ""}: ${plural(loop.blocks, "block")}`,
    loop.hiddenBlocks > 0 && `${count(loop.hiddenBlocks)} of them not shown`,
    loop.irreducible && "Irreducible: it can be entered at more than one block",
    loop.text?.trim(),
  ]
    .filter(Boolean)
    .join("\n");

/** Each level of nesting is darker than the one around it, by ever smaller steps. */
const shade = (depth: number) =>
  `color-mix(in srgb, var(--loop-shade) ${Math.round(58 * (1 - 0.8 ** depth))}%, var(--bg))`;

export function Hull({ loop, box, depth }: { loop: FlowLoop; box: Box; depth: number }) {
  const style = classes("flow-hull", loop.irreducible && "irreducible", loop.selected && "selected");
  return <div className={style} style={{ ...placed(box), background: shade(depth) }} />;
}

export function HullLabel({ id, box, loop, depth, cost, onChange }: Placed & { loop: FlowLoop; depth: number }) {
  return (
    <div
      className="flow-label"
      style={{ left: box.x, top: box.y, maxWidth: box.width - 6, background: shade(depth) }}
      data-item={id}
      data-selected={loop.selected ? "whole" : undefined}
      title={describe(loop)}
    >
      <LoopName loop={loop} onChange={onChange} />
      <Heat {...cost} />
      <PlaceLabel place={loop.place} />
      <LoopMarks loop={loop} />
      {loop.hiddenBlocks > 0 && <span className="muted">part</span>}
    </div>
  );
}

export function FoldedLoop({ id, box, node, loop, cost, onChange }: Placed & { node: FlowNode; loop: FlowLoop }) {
  return (
    <div
      className="graph-node flow-node flow-folded"
      style={placed(box)}
      data-item={id}
      data-selected={selectedness(node)}
      title={describe(loop)}
    >
      <Tint {...cost} />
      <div className="flow-line">
        <LoopName loop={loop} onChange={onChange} />
        <LoopMarks loop={loop} />
        <Heat {...cost} />
      </div>
      <div className="flow-line spread">
        <PlaceLabel place={loop.place} />
        <span className="number">{plural(loop.blocks, "block")}</span>
      </div>
      <Signs node={node} onChange={onChange} />
    </div>
  );
}

function LoopName({ loop, onChange }: { loop: FlowLoop; onChange: Placed["onChange"] }) {
  return (
    <>
      <button
        type="button"
        className="flow-fold"
        tabIndex={-1}
        aria-label={`${loop.folded ? "Unfold" : "Fold"} loop ${loop.label}`}
        onClick={() => onChange({ action: loop.folded ? "unfold" : "fold", id: loop.id })}
      >
        <Icon name={loop.folded ? "right" : "down"} />
      </button>
      <span className="flow-loop-name clip">Loop {loop.label}</span>
    </>
  );
}

function LoopMarks({ loop }: { loop: FlowLoop }) {
  return (
    <>
      {loop.vectorBits !== 0 && <Verdict vectorized vectorBits={loop.vectorBits} />}
      {loop.irreducible && <span className="badge loop">irreducible</span>}
    </>
  );
}

type BlockProps = Placed & {
  node: FlowNode;
  /** Its instructions, and by how much they are shrunk to be of normal size at the present zoom. */
  detail?: { rows: InstructionRow[]; scale: number };
};

export function Block({ id, box, node, detail, cost, onChange }: BlockProps) {
  const role = node.part && `${node.part} of loop ${node.partOf}`;
  const title = [node.label, role, plural(node.instructions, "instruction"), node.place && shortPlace(node.place)];
  const name = (
    <>
      <strong>{node.label}</strong>
      {node.id === 0 && <span className="muted">entry</span>}
      {node.part && (
        <span className="flow-part clip">{node.part === "body" ? "body" : `${node.part} ${node.partOf}`}</span>
      )}
      {node.end && <span className="muted">{node.end}</span>}
      <Heat {...cost} />
    </>
  );
  return (
    <div
      className="graph-node flow-node"
      style={placed(box)}
      data-item={id}
      data-selected={selectedness(node)}
      title={title.filter(Boolean).join(", ")}
      onPointerEnter={() => preview(node.place && { over: "instruction", places: [node.place] })}
      onPointerLeave={() => preview(null)}
    >
      <Tint {...cost} />
      {detail ? (
        <Instructions box={box} total={node.instructions} {...detail}>
          {name}
          <PlaceLabel place={node.place} />
        </Instructions>
      ) : (
        <>
          <div className="flow-line">{name}</div>
          <div className="flow-line spread">
            <PlaceLabel place={node.place} />
            <span className="number">{count(node.instructions)} instr.</span>
          </div>
          <Gist node={node} lines={Math.floor((box.height - 33) / GIST_HEIGHT)} />
        </>
      )}
      <Signs node={node} onChange={onChange} />
    </div>
  );
}

/** What a block calls and its source line, as far as there is room. */
function Gist({ node, lines }: { node: FlowNode; lines: number }) {
  const all = [node.text?.trim(), ...node.callees.map((callee) => `→ ${innerName(callee, GIST_CHARACTERS)}`)].filter(
    Boolean,
  );
  return all.slice(0, lines).map((line, position) => (
    <div key={position} className="flow-gist clip">
      {line}
    </div>
  ));
}

type InstructionsProps = { box: Box; total: number; rows: InstructionRow[]; scale: number; children: ReactNode };

/** As many as fit, and always the last, which decides where control goes. */
function Instructions({ box, total, rows, scale, children }: InstructionsProps) {
  const [width, height] = [(box.width - 2) * scale, (box.height - 2) * scale];
  const room = Math.min(rows.length, Math.floor((height - 18) / LINE_HEIGHT));
  const first = rows.slice(0, total <= room ? -1 : room - 2);
  const skipped = total - first.length - 1;
  const line = (row: InstructionRow) => (
    <div key={row.row} className={classes("flow-instruction", row.selected && "selected")} title={row.address}>
      <InstructionText row={row} />
    </div>
  );
  return (
    <div className="flow-detail" style={{ width, height, scale: String(1 / scale) }}>
      <div className="flow-line">{children}</div>
      {first.map(line)}
      {skipped > 0 && <div className="flow-instruction muted">⋮ {count(skipped)} more</div>}
      {rows.slice(-1).map(line)}
    </div>
  );
}

/** Where edges lead to blocks that aren't shown. */
function Signs({ node, onChange }: { node: FlowNode; onChange: Placed["onChange"] }) {
  const sign = (action: "predecessors" | "successors", hidden: number) =>
    hidden > 0 && (
      <button
        type="button"
        className={`flow-sign ${action}`}
        tabIndex={-1}
        title={`${plural(hidden, action.slice(0, -1))} not shown. Click to add.`}
        onClick={() => onChange({ action, id: node.id })}
      >
        +{count(hidden)}
      </button>
    );
  return (
    <>
      {sign("predecessors", node.hiddenBefore)}
      {sign("successors", node.hiddenAfter)}
    </>
  );
}
