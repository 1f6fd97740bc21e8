import type { FlowLoop, FlowNode } from "../../api/generated";
import type { Item, Scene } from "../../ui/graph/scene";
import { HULL_LABEL_HEIGHT } from "./dot";
import type { LaidOut } from "./useLayout";

/** A block has a node, a hull's label has a loop, and a folded loop has both. */
export type FlowItem = Item & { node?: FlowNode; loop?: FlowLoop };

export function flowScene({ graph, layout }: LaidOut): Scene<FlowItem> {
  const nodes = graph.nodes.flatMap((node): FlowItem[] => {
    const box = layout.nodes.get(node.id);
    const loop = graph.loops.find(({ id }) => id === node.folded);
    return box ? [{ id: loop ? `loop${loop.id}` : node.label, box, node, loop }] : [];
  });
  const labels = graph.loops.flatMap((loop): FlowItem[] => {
    const hull = layout.hulls.get(loop.id);
    return hull ? [{ id: `loop${loop.id}`, box: { ...hull, height: HULL_LABEL_HEIGHT }, loop }] : [];
  });
  const main = nodes.filter(({ node }) => node?.id === graph.main);
  return {
    subject: String(graph.function),
    bounds: layout.bounds,
    items: [...labels, ...nodes],
    marked: [...main, ...nodes.filter(({ node }) => node && node.selected > 0 && node.id !== graph.main)],
  };
}
