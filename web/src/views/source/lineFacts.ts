import type { Focus, SourceAnswer, SourceLoopMark, SourceMarksAnswer } from "../../api/generated";
import { plural } from "../../ui/format";

export const instructionsByLine = ({ codeLines, instructions }: SourceAnswer) =>
  new Map(codeLines.map((line, i) => [line, instructions[i] ?? 0]));

export const loopsByLine = ({ loops }: SourceAnswer) => new Map(loops.map((loop) => [loop.line, loop]));

/** "whole" for a line that was picked or has selected code, "part" for a call through which such code was inlined. */
export type LineMarks = (line: number) => "whole" | "part" | "none";

export function lineMarks(file: string, focus: Focus | null, marks: SourceMarksAnswer | undefined): LineMarks {
  const lines = new Set(marks?.lines);
  const callLines = new Set(marks?.callLines);
  const picked = focus?.kind === "lines" && focus.file === file ? focus : null;
  return (line) => {
    if (lines.has(line) || (picked && line >= picked.first && line <= picked.last)) return "whole";
    return callLines.has(line) ? "part" : "none";
  };
}

/** The shape tells the verdict as well as the colour does. */
export function loopSign({ machineLoops, vectorizedLoops }: SourceLoopMark) {
  if (machineLoops === 0) return { className: "loop-sign gone", title: "No machine loop is left of this loop" };
  const loops = plural(machineLoops, "machine loop");
  if (vectorizedLoops === 0) return { className: "loop-sign", title: `${loops}, scalar` };
  return { className: "loop-sign vector", title: `${loops}, ${vectorizedLoops} vectorized` };
}
