import type { SourceBlock } from "../../api/generated";
import { clamp } from "../../ui/graph/camera";

/** As in slice.css. */
const LINE_HEIGHT = 15;
const CHARACTER_WIDTH = 6.7;
const PADDING = 8;
const NUMBER_WIDTH = 30;
const MOST_STATEMENTS = 6;

export type BlockGraph = {
  blocks: SourceBlock[];
  edges: {
    from: number;
    to: number;
    when: string | null;
    kind: "fall-through" | "branch" | "exception";
    back: boolean;
  }[];
};

export function blockGraph(blocks: SourceBlock[]): BlockGraph {
  const edges = blocks.flatMap(({ block: from, successors }) =>
    successors.map(({ block: to, when }): BlockGraph["edges"][number] => {
      const isThrown = /^(exception|throw|uncaught|catch )/.test(when ?? "");
      return { from, to, when, kind: isThrown ? "exception" : when ? "branch" : "fall-through", back: false };
    }),
  );
  // An edge leads back if its target is on the way to it.
  const waiting = blocks.map(({ block }) => edges.filter(({ from }) => from === block).reverse());
  const seen = new Set([0]);
  const path = [0];
  for (let at = path.at(-1); at !== undefined; at = path.at(-1)) {
    const edge = waiting[at]?.pop();
    if (edge === undefined) path.pop();
    else if (seen.has(edge.to)) edge.back = path.includes(edge.to);
    else path.push(edge.to);
    if (edge) seen.add(edge.to);
  }
  return { blocks, edges };
}

export function shownLines({ role, statements }: SourceBlock): string[] {
  if (statements.length === 0) return [role === "code" ? "…" : role];
  const more = statements.length - MOST_STATEMENTS + 1;
  return more > 1 ? [...statements.slice(0, MOST_STATEMENTS - 1), `… ${more} more`] : statements;
}

export const labelWidth = (when: string) => clamp(when.length * 5.5, 20, 90);

/** Graphviz gets numbers only, as for machine code. */
export function blockDot({ blocks, edges }: BlockGraph): string {
  const nodes = blocks.map((block) => {
    const lines = shownLines(block);
    const characters = Math.min(44, Math.max(...lines.map(({ length }) => length)));
    const width = characters * CHARACTER_WIDTH + 2 * PADDING + (block.line === null ? 0 : NUMBER_WIDTH);
    return `n${block.block}[width=${width / 72},height=${(lines.length * LINE_HEIGHT + PADDING) / 72}]`;
  });
  const arrows = edges.map(({ from, to, back, when }, id) => {
    const room = `<<table border="0" fixedsize="true" width="${Math.round(labelWidth(when ?? ""))}" height="12"><tr><td></td></tr></table>>`;
    const label = when === null ? "" : `,label=${room}`;
    return back ? `n${to}->n${from}[id=${id},dir=back${label}]` : `n${from}->n${to}[id=${id}${label}]`;
  });
  const head = 'digraph{nodesep=0.25;ranksep=0.2;nslimit=8;mclimit=0.6;node[shape=box,fixedsize=true,label=""]';
  return [head, "edge[arrowsize=0.6]", ...nodes, ...arrows, "}"].join("\n");
}
