import { useStore } from "zustand";
import type { FlowChange } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { useSelection } from "../../state/selection";
import { useSyntax } from "../../state/settings";
import { classes } from "../../ui/format";
import { type CameraStore, overlap, sight } from "../../ui/graph/camera";
import { useIsDrawn } from "../../ui/graph/drawnArea";
import { useFunctionCosts } from "../cost/useFunctionCosts";
import { useInstructionHelp } from "../disassembly/InstructionHelp";
import { Edges } from "./Edges";
import type { FlowItem } from "./flowScene";
import { Block, FoldedLoop, Hull, HullLabel } from "./Nodes";
import type { LaidOut } from "./useLayout";

/** From each zoom on, instructions are drawn at one over this scale, so that more of them fit as one zooms in. */
const DETAILS = [
  { zoom: 4.2, scale: 5 },
  { zoom: 2.8, scale: 3.2 },
  { zoom: 1.55, scale: 2 },
];
const ROWS_PER_SCALE = 6;

type FlowDrawingProps = LaidOut & { items: FlowItem[]; camera: CameraStore; onChange(change: FlowChange): void };

export function FlowDrawing({ graph, layout, items, camera, onChange }: FlowDrawingProps) {
  const selection = useSelection();
  const syntax = useSyntax();
  const scale = useStore(camera, ({ zoom }) => DETAILS.find((detail) => zoom >= detail.zoom)?.scale);
  const inSight = useStore(camera, (now) =>
    JSON.stringify(
      items.flatMap(({ box, node, loop }) => (scale && node && !loop && overlap(box, sight(now)) ? node.id : [])),
    ),
  );
  const limit = Math.ceil((scale ?? 0) * ROWS_PER_SCALE);
  const { answer, asked } = useQuery(
    "block-instructions",
    scale ? { selection, function: graph.function, blocks: JSON.parse(inSight), limit, syntax } : null,
  );
  const texts = asked?.function === graph.function ? answer?.blocks : undefined;

  const depths = new Map<number | null, number>();
  for (const { id, parent } of graph.loops) depths.set(id, (depths.get(parent) ?? 0) + 1);
  const all = useFunctionCosts(graph.function);
  const help = useInstructionHelp();
  const isDrawn = useIsDrawn();
  const draw = ({ id, box, node, loop }: FlowItem, position: number) => {
    const spent = loop ? all?.loops.get(loop.id) : all?.blocks.get(node?.id ?? -1);
    const common = { id, box, onChange, cost: { spent, costs: all?.costs } };
    if (node && loop) return <FoldedLoop key={position} {...common} node={node} loop={loop} />;
    if (loop) return <HullLabel key={position} {...common} loop={loop} depth={depths.get(loop.id) ?? 1} />;
    const rows = texts?.find(({ block }) => block === node?.id)?.rows;
    const detail = rows && scale ? { rows, scale } : undefined;
    return node && <Block key={position} {...common} node={node} detail={detail} />;
  };

  return (
    <div className={classes("flow-drawing", scale !== undefined && "close")} {...help.handlers}>
      {help.card}
      {graph.loops.map((loop) => {
        const box = layout.hulls.get(loop.id);
        return box && isDrawn(box) && <Hull key={loop.id} loop={loop} box={box} depth={depths.get(loop.id) ?? 1} />;
      })}
      <Edges graph={graph} layout={layout} />
      {items.filter(({ box }) => isDrawn(box)).map(draw)}
    </div>
  );
}
