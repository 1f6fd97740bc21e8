import type { CodeRange, Focus, LoopSheet, Place, SharedFunction, SharedFunctionLine } from "../api/generated";

/** What a focus reaches in one function: instructions and lines by their indexes. */
export type Reach = { instructions: Set<number>; lines: Map<number, "whole" | "part"> };

/** The ways between one function's lines, instructions and loops. */
export class Links {
  constructor(
    readonly code: SharedFunction,
    private readonly files: { name: string }[],
  ) {}

  placeOf = ({ file, line }: SharedFunctionLine): Place => ({ file: this.files[file]?.name ?? "", line });

  /** A machine loop and those around it, from the inside. */
  nest(loop: number): number[] {
    const loops = [];
    for (let at = loop; at >= 0; at = this.code.loopParents[at] ?? -1) loops.push(at);
    return loops;
  }

  /** The instructions of some machine loops, or where none is left, the loop's line. */
  focusOfLoops(loops: number[], place: Place | null): Focus | null {
    const ranges: CodeRange[] = [];
    let open: CodeRange | null = null;
    for (const { address, loop } of this.code.instructions) {
      if (!this.nest(loop).some((it) => loops.includes(it))) open = null;
      else if (open) open.last = address;
      else {
        open = { first: address, last: address };
        ranges.push(open);
      }
    }
    if (ranges.length > 0) return { kind: "code", ranges };
    return place && { kind: "lines", file: place.file, first: place.line, last: place.line };
  }

  reach(focus: Focus | null): Reach {
    const { instructions, lines } = this.code;
    const reach: Reach = { instructions: new Set(), lines: new Map() };
    if (focus?.kind === "lines") {
      for (const [index, line] of lines.entries()) {
        const { file } = this.placeOf(line);
        if (file === focus.file && line.line >= focus.first && line.line <= focus.last) reach.lines.set(index, "whole");
      }
      for (const [index, it] of instructions.entries()) {
        if (it.lines.some((line) => reach.lines.has(line))) reach.instructions.add(index);
      }
    } else if (focus?.kind === "code") {
      const indexes = new Map(instructions.map(({ address }, index) => [address, index]));
      for (const { first, last } of focus.ranges) {
        const from = indexes.get(first) ?? instructions.length;
        for (let index = from; index <= (indexes.get(last) ?? from) && index < instructions.length; index++) {
          reach.instructions.add(index);
          for (const [depth, line] of instructions[index]?.lines.entries() ?? []) {
            if (depth === 0 || !reach.lines.has(line)) reach.lines.set(line, depth === 0 ? "whole" : "part");
          }
        }
      }
    }
    return reach;
  }

  sheetOf = (loop: number) => this.code.loops.find(({ parts }) => parts.some((part) => part.loop === loop));

  /** The loop that starts on a selected line, or else the innermost that holds selected code, the costliest first. */
  loopAt(focus: Focus | null, { instructions }: Reach): LoopSheet | undefined {
    const starts = ({ place }: LoopSheet) =>
      focus?.kind === "lines" && place?.file === focus.file && place.line === focus.first;
    const loops = new Set([...instructions].map((index) => this.code.instructions[index]?.loop));
    return (
      this.code.loops.find(starts) ?? this.code.loops.find(({ parts }) => parts.some(({ loop }) => loops.has(loop)))
    );
  }
}
