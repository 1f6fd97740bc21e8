import { memo } from "react";
import type { FlowEdge } from "../../api/generated";
import type { Point } from "../../ui/graph/camera";
import { useIsDrawn } from "../../ui/graph/drawnArea";
import type { LaidOut } from "./useLayout";

type Drawn = Pick<FlowEdge, "from" | "to" | "kind" | "back">;

const kinds: Record<FlowEdge["kind"], string> = {
  "fall-through": "fall-through",
  branch: "taken",
  jump: "jump",
  table: "table",
  exception: "exception",
  guessed: "guessed",
};

/** A back edge keeps the dashes of its kind. */
const styleOf = ({ kind, back }: Drawn) => `flow-${kinds[kind]}${back ? " flow-back" : ""}`;

/** The legend's entries for the kinds that occur. */
export function edgeLegend(edges: FlowEdge[]) {
  const forward = Object.entries(kinds).filter(([kind]) => edges.some((edge) => edge.kind === kind));
  const entries = forward.map(([, text]) => ({ style: `flow-${text}`, text }));
  return edges.some(({ back }) => back) ? [...entries, { style: "flow-back", text: "back edge" }] : entries;
}

const coordinates = (points: Point[]) => points.map(({ x, y }) => `${x},${y}`).join(" ");

function arrowHead(base: Point, tip: Point): string {
  const [dx, dy] = [(tip.y - base.y) * 0.42, (base.x - tip.x) * 0.42];
  return coordinates([tip, { x: base.x + dx, y: base.y + dy }, { x: base.x - dx, y: base.y - dy }]);
}

export const Edges = memo(({ graph, layout }: LaidOut<{ edges: Drawn[] }>) => {
  const isDrawn = useIsDrawn();
  const drawn = layout.edges.flatMap(({ points, tip, box }, index) => {
    const edge = graph.edges[index];
    return edge && isDrawn(box) ? { edge, points, tip } : [];
  });
  return (
    <svg className="graph-edges" aria-hidden="true">
      {drawn.map(({ edge, points, tip }, position) => (
        <g key={position} className={`edge ${styleOf(edge)}`}>
          <path d={`M${coordinates(points.slice(0, 1))}C${coordinates(points.slice(1))}`} />
          <polygon className="head" points={arrowHead(points.at(-1) ?? tip, tip)} />
        </g>
      ))}
    </svg>
  );
});
