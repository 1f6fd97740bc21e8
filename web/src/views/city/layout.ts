import type { Box } from "../../ui/graph/camera";
import { divide } from "./divide";

/** A file is a city. The files of one folder share an island, and a folder that has folders is the shelf under theirs. */
export type Ground = Box & {
  kind: "shelf" | "island" | "city";
  path: string;
  /** The part of the path that the ground around it doesn't tell. */
  name: string;
  around: Ground | null;
};

export type Layout = {
  /** Each after the one that it lies on. */
  grounds: Ground[];
  /** By file. */
  cities: Ground[];
  /** By building. */
  lots: Box[];
};

/** What the layout depends on. All but `files` are by building. */
export type Plan = { files: string[]; names: string[]; fileOf: Float32Array; lines: Float32Array };

export const WORLD: Box = { x: 0, y: 0, width: 1.3, height: 1 };

/** Of the mean footprint, about the share that even the smallest building gets. */
const LEAST_LOT = 1 / 6;
/** The gap around each kind of ground, and the rim inside it, as shares of the side of a square of its size. */
const MARGINS = { shelf: [0.012, 0.012], island: [0.045, 0.035], city: [0.04, 0.035] } as const;

type Node = {
  kind: Ground["kind"];
  path: string;
  weight: number;
  children: Map<string, Node>;
  file: number;
};

/** Depends on nothing but the names, the order of the functions in their files, and the footprints. */
export function layOut({ files, names, fileOf, lines }: Plan, footprints: Float32Array): Layout {
  const sizes = footprints.map((value) => (Number.isFinite(value) ? Math.abs(value) : 0));
  const mean = sizes.reduce((sum, size) => sum + size, 0) / sizes.length;
  const least = mean > 0 ? 2 ** Math.round(Math.log2(mean * LEAST_LOT)) : 1;
  const members = files.map(() => [] as { building: number; name: string; weight: number; line: number }[]);
  for (const [building, name] of names.entries()) {
    const weight = Math.max(least, sizes[building] ?? 0);
    members[fileOf[building] ?? 0]?.push({ building, name, weight, line: lines[building] ?? 0 });
  }
  const weights = members.map((all) => all.reduce((sum, { weight }) => sum + weight, 0) || 4 * least);

  const layout: Layout = { grounds: [], cities: new Array(files.length), lots: new Array(names.length) };
  const work = [{ node: treeOf(files, weights), room: WORLD, around: null as Ground | null }];
  for (const { node: outer, room, around } of work) {
    let node = outer;
    while (node.kind === "shelf" && node.children.size === 1) node = [...node.children.values()][0] ?? node;
    const { kind, path } = node;
    const [gap, rim] = MARGINS[kind];
    const ground = { ...inset(room, gap), kind, path, name: nameOf(path, around), around };
    const inside = inset(ground, rim);
    layout.grounds.push(ground);
    if (kind === "city") {
      layout.cities[node.file] = ground;
      const own = members[node.file]?.sort((a, b) => a.line - b.line || compare(a.name, b.name)) ?? [];
      for (const [i, box] of divide(inside, own).entries()) layout.lots[own[i]?.building ?? 0] = box;
    } else {
      const claims = [...node.children].sort(([a], [b]) => compare(a, b)).map(([name, it]) => ({ name, ...it }));
      const rooms = divide(inside, claims);
      for (const [i, child] of claims.entries()) work.push({ node: child, room: rooms[i] ?? inside, around: ground });
    }
  }
  return layout;
}

/** Unlike `localeCompare`, it is the same for every user. */
const compare = (a: string, b: string) => (a < b ? -1 : +(a > b));

function nameOf(path: string, around: Ground | null): string {
  const parts = (around === null ? path : path.slice(around.path.length)).split("/").filter(Boolean);
  if (around === null || parts.length === 0) return path.split("/").findLast(Boolean) ?? "./";
  return parts.length > 3 ? `…/${parts.slice(-2).join("/")}` : parts.join("/");
}

function treeOf(files: string[], weights: number[]): Node {
  const fresh = (kind: Node["kind"], path: string): Node => ({ kind, path, weight: 0, children: new Map(), file: -1 });
  const root = fresh("shelf", "");
  for (const [file, path] of files.entries()) {
    let node = root;
    const enter = (name: string, kind: Node["kind"], own: string) => {
      const child = node.children.get(name) ?? fresh(kind, own);
      node.children.set(name, child);
      child.weight += weights[file] ?? 0;
      node = child;
    };
    for (const folder of path.match(/[^/]*\//g) ?? []) enter(folder, "shelf", node.path + folder);
    enter("", "island", node.path);
    enter(path.slice(node.path.length), "city", path);
    node.file = file;
  }
  return root;
}

function inset({ x, y, width, height }: Box, share: number): Box {
  const margin = Math.min(share * Math.sqrt(width * height), Math.min(width, height) / 6);
  return { x: x + margin, y: y + margin, width: width - 2 * margin, height: height - 2 * margin };
}

/** A building covers the same share of every lot, and is as near to a square as the lot allows. */
export function footprintOf({ x, y, width, height }: Box): Box {
  const area = 0.44 * width * height;
  const short = Math.min(Math.sqrt(area), 0.82 * Math.min(width, height));
  const [across, down] = width < height ? [short, area / short] : [area / short, short];
  return { x: x + (width - across) / 2, y: y + (height - down) / 2, width: across, height: down };
}
