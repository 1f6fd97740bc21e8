import { useMemo, useState } from "react";
import { preview } from "../../state/hover";
import { linesFocus } from "../../state/selection";
import { Bar, Empty } from "../../ui/controls";
import { plural } from "../../ui/format";
import { List } from "../../ui/List";
import { endOfSight, reveal, useLocalList } from "../../ui/listModel";
import { ColumnTitles } from "../cost/ColumnTitles";
import { CostCells } from "../cost/cells";
import { useLineCosts } from "../cost/SourceCosts";
import { NoteMark, useNoteMarks } from "../notes/marks";
import { instructionsByLine, loopSign, loopsByLine } from "./lineFacts";
import type { LinesProps } from "./SourceText";

/** Stands in for a file that was not found: its lines with code can still be selected. */
export function MissingLines({ source, marks, wanted, onPick }: LinesProps) {
  const { instructions, loops, lines, most } = useMemo(() => {
    const instructions = instructionsByLine(source);
    const loops = loopsByLine(source);
    const lines = [...new Set([...instructions.keys(), ...loops.keys()])].sort((a, b) => a - b);
    return { instructions, loops, lines, most: source.instructions.reduce((a, b) => Math.max(a, b), 1) };
  }, [source]);
  const list = useLocalList(lines);
  const notes = useNoteMarks(source.file);
  const all = useLineCosts(source.file);

  const [revealed, setRevealed] = useState<number[] | null>(null);
  if (wanted !== null && wanted !== revealed) {
    setRevealed(wanted);
    const inSight = lines.slice(Math.ceil(list.top), endOfSight(list));
    const index = lines.findIndex((line) => line >= (wanted[0] ?? Infinity));
    if (index >= 0 && !inSight.some((line) => wanted.includes(line))) reveal(list, index);
  }

  return (
    <>
      {all && (
        <div className="cost-head missing-head">
          <ColumnTitles costs={all.costs} />
        </div>
      )}
      <List
        list={list}
        role="grid"
        label={`Lines of ${source.file} that have code`}
        selected={marks}
        attributes={(line) => ({
          onMouseEnter: () => preview({ over: "line", places: [{ file: source.file, line }] }),
          onMouseLeave: () => preview(null),
        })}
        focusOf={(line) => linesFocus(source.file, line)}
        onPick={(line) => onPick(line, line)}
        onPickRange={onPick}
        render={(line) => {
          const loop = loops.get(line);
          const sign = loop && loopSign(loop);
          return (
            <>
              {all && <CostCells spent={all.byLine.get(line)} costs={all.costs} peaks={all.peaks} />}
              <span className="missing-line">line {line}</span>
              <Bar share={(instructions.get(line) ?? 0) / most} />
              <span className="number missing-count">{plural(instructions.get(line) ?? 0, "instruction")}</span>
              <NoteMark notes={notes.get(line)} />
              {sign && <span className={sign.className} />}
              {sign && <span className="muted clip">{sign.title}</span>}
            </>
          );
        }}
        empty={<Empty title="No line of this file has code" />}
      />
    </>
  );
}
