import { type CSSProperties, memo } from "react";
import type { InstructionRow, NoteRow, Place } from "../../api/generated";
import { useSelect } from "../../dock/viewContext";
import { isCounterpart, preview, useHover } from "../../state/hover";
import { classes, shortPlace } from "../../ui/format";
import { Elided, WholeNameButton } from "../../ui/labels";
import { ROW_HEIGHT } from "../../ui/listModel";
import { NoteMark } from "../notes/marks";
import { InstructionText } from "./InstructionText";

/** As in disassembly.css. */
const FUNCTION_HEIGHT = 32;
const DEEPEST_SHADE = 6;

type InstructionProps = {
  row: InstructionRow;
  /** The row above is in sight and has the same source, so the place is shown only under the pointer. */
  samePlace: boolean;
  notes?: NoteRow[];
  onFollow(from: number, to: number): void;
};

export const placesOf = (row: InstructionRow): Place[] => (row.place ? [row.place, ...row.callSites] : row.callSites);

export const previewOnHover = (row: InstructionRow) => ({
  onMouseEnter: () => preview({ over: "instruction", places: placesOf(row) }),
  onMouseLeave: () => preview(null),
});

export const heightOf = (row: InstructionRow) =>
  ROW_HEIGHT + (row.function ? FUNCTION_HEIGHT : 0) + (row.loopFocus ? ROW_HEIGHT : 0);

/** One row of the disassembly: the headings that start at an instruction, and the instruction. */
export const Instruction = memo(function Instruction({ row, samePlace, notes, onFollow }: InstructionProps) {
  const select = useSelect();
  const previewed = useHover(({ hover }) => isCounterpart(hover, "instruction", placesOf(row)));
  const depth = { "--depth": Math.min(row.loopDepth, DEEPEST_SHADE) } as CSSProperties;
  return (
    <>
      {row.function && (
        <div className="function-heading">
          <button type="button" tabIndex={-1} onClick={() => select(row.functionFocus)}>
            <Elided text={row.function.text} />
          </button>
          <WholeNameButton name={row.function} focus={row.functionFocus} />
        </div>
      )}
      {row.loopFocus && (
        <div className="instruction starts-block" style={depth}>
          <span className="loop-depth" />
          <button type="button" className="loop-heading" tabIndex={-1} onClick={() => select(row.loopFocus)}>
            Loop {row.loop}
          </button>
        </div>
      )}
      <div
        className={classes("instruction", row.block && !row.loopFocus && "starts-block", previewed && "previewed")}
        style={depth}
        data-address={row.address}
        data-loop={row.loop}
      >
        <span className="loop-depth" title={row.loop ? `Loop ${row.loop}, depth ${row.loopDepth}` : undefined} />
        <NoteMark notes={notes} />
        <span className="block-label">{row.block}</span>
        <span className="address">{row.address.replace(/^0x/, "")}</span>
        <InstructionText row={row} onFollow={onFollow} />
        {row.part && (row.part !== "body" || row.loopFocus) && (
          <span className="loop-part" title={`The ${row.part} of loop ${row.partOf}`}>
            {row.partOf} {row.part}
          </span>
        )}
        <Origin row={row} repeated={samePlace} />
      </div>
    </>
  );
});

function Origin({ row, repeated }: { row: InstructionRow; repeated: boolean }) {
  const title = [
    row.place && `${row.place.file}:${row.place.line}`,
    row.inlinedFrom && `in ${row.inlinedFrom.text}`,
    ...row.callSites.map((site) => `inlined at ${shortPlace(site)}`),
  ];
  return (
    <span className={classes("origin", repeated && "repeated")} title={title.filter(Boolean).join("\n")}>
      {row.inlinedFrom && <span className="origin-callee">{row.inlinedFrom.brief.split("::").at(-1)}</span>}
      {row.place && <span className="origin-place">{shortPlace(row.place)}</span>}
    </span>
  );
}
