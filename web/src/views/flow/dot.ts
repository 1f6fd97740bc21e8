import type { FlowEdge, FlowGraph, FlowLoop, FlowNode } from "../../api/generated";
import { around, type Box, clamp, type Point, type Size } from "../../ui/graph/camera";

// Graphviz gets numbers only: sizes and ids. All text is drawn by the page, so none can be taken for markup.

export type Layout = {
  bounds: Box;
  nodes: Map<number, Box>;
  hulls: Map<number, Box>;
  /** In the order of the graph's edges: the points of a cubic spline, the tip of its arrow, and any label's middle. */
  edges: { points: Point[]; tip: Point; label?: Point; box: Box }[];
};

const NODE_WIDTH = 168;
export const HULL_LABEL_HEIGHT = 18;
/** More successors than this are staggered over several ranks, which makes a switch much narrower. */
const ABREAST = 5;

/** A longer block is taller, which shows where the work is and leaves room for its instructions. */
const nodeSize = (node: FlowNode): Size => ({
  width: node.folded === null ? NODE_WIDTH : NODE_WIDTH + 24,
  height: node.folded === null ? clamp(12 + 7 * node.instructions, 34, 82) : 40,
});

const labelWidth = (loop: FlowLoop) =>
  NODE_WIDTH + Math.min(loop.label.length, 20) * 4 + (loop.vectorBits !== 0 ? 60 : 0) + (loop.irreducible ? 60 : 0);

export function toDot({ nodes, loops, edges }: FlowGraph): string {
  const inside = (loop: number | null): string[] => [
    ...nodes
      .filter((node) => node.loop === loop)
      .map((node) => `n${node.id}[width=${nodeSize(node).width / 72},height=${nodeSize(node).height / 72}]`),
    ...loops
      .filter((inner) => inner.parent === loop && !inner.folded)
      .flatMap((inner) => [
        `subgraph cluster${inner.id}{margin=10;labeljust=l`,
        `label=<<table border="0" fixedsize="true" width="${labelWidth(inner)}" height="${HULL_LABEL_HEIGHT - 6}"><tr><td></td></tr></table>>`,
        ...inside(inner.id),
        "}",
      ]),
  ];
  const edge = ({ from, to, kind, back }: FlowEdge, index: number) => {
    // Turned around, so that a loop's header ranks above its latch.
    if (back) return `n${to}->n${from}[id=${index},dir=back]`;
    const fan = edges.filter((other) => other.from === from && !other.back);
    const ranks = Math.min(Math.ceil(fan.length / ABREAST), 6);
    const length = 1 + (fan.findIndex((other) => other.to === to) % ranks);
    return `n${from}->n${to}[id=${index},minlen=${length},weight=${kind === "fall-through" ? 4 : 1}]`;
  };
  return [
    "digraph{newrank=true;nodesep=0.22;ranksep=0.34;nslimit=8;mclimit=0.6",
    'node[shape=box,fixedsize=true,label=""];edge[arrowsize=0.6]',
    ...inside(null),
    ...edges.map(edge),
    "}",
  ].join("\n");
}

type GraphvizJson = {
  bb: string;
  objects: { name: string; bb?: string; pos?: string; width?: string; height?: string }[];
  edges?: { id: string; pos?: string; lp?: string }[];
};

/** Graphviz's y axis points up, and its node sizes are in inches. */
export function readLayout(json: string): Layout {
  const { bb, objects, edges = [] } = JSON.parse(json) as GraphvizJson;
  const point = (text: string): Point => {
    const [x = 0, y = 0] = text.split(",").slice(-2).map(Number);
    return { x, y: -y };
  };
  const box = (text: string): Box => {
    const [left = 0, bottom = 0, right = 0, top = 0] = text.split(",").map(Number);
    return { x: left, y: -top, width: right - left, height: top - bottom };
  };
  const layout: Layout = { bounds: box(bb), nodes: new Map(), hulls: new Map(), edges: [] };
  for (const object of objects) {
    const id = Number(object.name.replace(/\D+/, ""));
    if (object.bb) layout.hulls.set(id, box(object.bb));
    else if (object.pos) {
      const { x, y } = point(object.pos);
      const [width, height] = [Math.round(Number(object.width) * 72), Math.round(Number(object.height) * 72)];
      layout.nodes.set(id, { x: x - width / 2, y: y - height / 2, width, height });
    }
  }
  for (const { id, pos, lp } of edges) {
    const [tip, ...points] = pos?.split(" ").map(point) ?? [];
    const label = lp === undefined ? undefined : point(lp);
    if (tip === undefined) continue;
    const box = around([tip, ...points].map((at) => ({ ...at, width: 0, height: 0 })));
    layout.edges[Number(id)] = { tip, label, box, points: pos?.startsWith("s") ? points.reverse() : points };
  }
  return layout;
}
