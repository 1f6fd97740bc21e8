import type { CallGraphAnswer, CallNode } from "../../api/generated";
import { around, type Box, clamp } from "../../ui/graph/camera";
import { innerName } from "../../ui/graph/names";
import type { Item, Scene } from "../../ui/graph/scene";

type CallBranch = CallNode["branch"];

/** A node, or the "+N more" that ends the list of `of`, which is a node's key, a side or the centre. */
export type CallItem = Item & { from?: Box } & (
    | { node: CallNode }
    | { node?: undefined; of: string; branch: CallBranch }
  );

const HEIGHT = 22;
const PITCH = 26;
const CENTRE_PITCH = 38;
const COLUMN_GAP = 52;
const CHARACTER = 6.65;
const MOST_WIDTH = 250;

export const isPossible = ({ link }: CallNode) => link === "virtual" || link === "indirect" || link === "dependent";

export function badgeOf(node: CallNode): string | null {
  if (node.link === "include") return node.recursive ? "cycle" : node.kind === "external" ? "system" : null;
  if (node.recursive) return "recursive";
  if (isPossible(node) && node.kind !== "indirect") return node.link;
  return node.kind === "outlined" ? "OpenMP" : node.kind === "external" ? "external" : null;
}

/** The width that a node needs besides its name. */
const trimOf = (node: CallNode) => 18 + (badgeOf(node) ? 58 : 0) + (node.branch.expandable ? 16 : 0);

export const labelOf = (node: CallNode) => innerName(node.name.brief, (MOST_WIDTH - trimOf(node)) / CHARACTER);

const widthOf = (node: CallNode) => clamp(Math.ceil(labelOf(node).length * CHARACTER) + trimOf(node), 64, MOST_WIDTH);

const widest = (nodes: CallNode[]) => Math.max(...nodes.map(widthOf));

/** The centre is a column. Callers branch out to the left of its top, and callees to the right of its bottom. */
export function callScene(answer: CallGraphAnswer): Scene<CallItem> {
  const centre = answer.nodes.filter(({ side }) => side === "centre");
  const width = Math.max(widest(centre), answer.levelsLeftOut > 0 ? 140 : 0);
  const boxAt = (level: number): Box => ({ x: 0, y: level * CENTRE_PITCH, width, height: HEIGHT });
  const more = answer.levelsLeftOut;
  const middle = centre.map((node, i): CallItem => {
    const level = i > 0 && more > 0 ? i + 1 : i;
    return { id: node.key, box: boxAt(level), node, from: level > 0 ? boxAt(level - 1) : undefined };
  });
  const branch = { expandable: true, shown: centre.length, more };
  const items: CallItem[] = [
    ...middle,
    ...(more > 0 ? [{ id: "centre more", box: boxAt(1), of: "centre", branch, anchor: centre[0]?.key }] : []),
    ...tree(answer.nodes, "callers", answer.callers, boxAt(0)),
    ...tree(answer.nodes, "callees", answer.callees, middle.at(-1)?.box ?? boxAt(0)),
  ];
  return {
    subject: JSON.stringify(centre.at(-1)?.focus),
    bounds: around(items.map(({ box }) => box)),
    items,
    marked: middle.slice(-1),
  };
}

/** Each leaf has a row of its own, and each other node is level with the middle of its children. */
function tree(nodes: CallNode[], side: "callers" | "callees", rootBranch: CallBranch, root: Box): CallItem[] {
  const items: CallItem[] = [];
  let rows = 0;
  /** Places the children of a node and returns its own y. */
  const place = (key: string, branch: CallBranch, from: Box): number => {
    const children = nodes.filter(({ parent }) => parent === key);
    if (children.length === 0 && branch.more === 0) return rows++ * PITCH;
    const width = Math.max(widest(children), branch.more > 0 ? 96 : 0);
    const x = side === "callees" ? from.x + from.width + COLUMN_GAP : from.x - COLUMN_GAP - width;
    const boxes = children.map((node) => {
      const box = { x, y: 0, width, height: HEIGHT };
      items.push({ id: node.key, box, node, from });
      box.y = place(node.key, node.branch, box);
      return box;
    });
    if (branch.more > 0) {
      const box = { x, y: rows++ * PITCH, width, height: HEIGHT };
      items.push({ id: `${key} more`, box, of: key, branch, anchor: children.at(-1)?.key });
    }
    return boxes.length === 0 ? (rows - 1) * PITCH : ((boxes[0]?.y ?? 0) + (boxes.at(-1)?.y ?? 0)) / 2;
  };
  const shift = root.y - place(side, rootBranch, root);
  for (const { box } of items) box.y += shift;
  return items;
}
