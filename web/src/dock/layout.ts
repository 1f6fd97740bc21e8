import type { Orientation, SerializedDockview } from "dockview-react";

/**
 * A layout as text, short enough for a link: `(60_source,40_(50_loops.*inlining,50_sizes))`. Brackets split their
 * space by the weights, the outermost into columns, the next into rows, and so on. Dots join the tabs of one panel,
 * and a star marks the tab in front if it is not the first.
 */
export type Pane = { weight: number } & ({ children: Pane[] } | { views: string[]; front: string });

type GridNode = SerializedDockview["grid"]["root"];

const MAX_DEPTH = 24;

export function parseLayout(text: string): Pane | null {
  const tokens = text.match(/\d{1,4}_|[a-z*][a-z.*-]*|./gs) ?? [];
  let at = 0;
  const take = (token: string) => tokens[at] === token && ++at > 0;
  const pane = (weight: number, depth: number): Pane | null => {
    if (!take("(")) {
      const tabs = (tokens[at++] ?? "").split(".");
      if (depth === 0 || !tabs.every((tab) => /^\*?[a-z][a-z-]*$/.test(tab))) return null;
      const views = tabs.map((tab) => tab.replace("*", ""));
      return { weight, views, front: views[tabs.findIndex((tab) => tab.startsWith("*"))] ?? views[0] ?? "" };
    }
    const children: Pane[] = [];
    if (take(")")) return { weight, children };
    do {
      const share = Number.parseInt(tokens[at++] ?? "", 10);
      const child = share > 0 && depth < MAX_DEPTH ? pane(share, depth + 1) : null;
      if (child === null) return null;
      children.push(child);
    } while (take(","));
    return take(")") ? { weight, children } : null;
  };
  const root = pane(100, 0);
  return at === tokens.length ? root : null;
}

export const viewsOf = (pane: Pane | null): string[] =>
  pane === null ? [] : "views" in pane ? pane.views : pane.children.flatMap(viewsOf);

/** Drops repeated views, those that `known` refuses, and the panes that this leaves empty. */
export function prune(pane: Pane, known: (view: string) => boolean, seen = new Set<string>()): Pane | null {
  if ("children" in pane) {
    const children = pane.children.flatMap((child) => prune(child, known, seen) ?? []);
    return children.length === 0 ? null : { ...pane, children };
  }
  const views = pane.views.filter((view) => known(view) && !seen.has(view) && seen.add(view));
  const front = views.includes(pane.front) ? pane.front : views[0];
  return front === undefined ? null : { ...pane, views, front };
}

export function toGrid(root: Pane, width: number, height: number): SerializedDockview["grid"] {
  const node = (pane: Pane, size: number, across: number): GridNode => {
    if ("views" in pane) {
      return { type: "leaf", size, data: { id: `of-${pane.front}`, views: pane.views, activeView: pane.front } };
    }
    const total = pane.children.reduce((sum, child) => sum + child.weight, 0);
    const data = pane.children.map((child) => node(child, (across * child.weight) / total, size));
    return { type: "branch", size, data };
  };
  return { root: node(root, height, width), width, height, orientation: "HORIZONTAL" as Orientation };
}

export function formatGrid({ root, orientation }: SerializedDockview["grid"]): string {
  const text = ({ data }: GridNode): string => {
    if (!Array.isArray(data)) {
      return data.views.map((view, i) => (i > 0 && view === data.activeView ? `*${view}` : view)).join(".");
    }
    const children = data.filter((child) => !["", "()"].includes(text(child)));
    const total = children.reduce((sum, child) => sum + (child.size ?? 0), 0) || 1;
    const percent = (child: GridNode) => Math.max(1, Math.round((100 * (child.size ?? 0)) / total));
    return `(${children.map((child) => `${percent(child)}_${text(child)}`).join(",")})`;
  };
  return orientation === "HORIZONTAL" ? text(root) : `(100_${text(root)})`;
}
