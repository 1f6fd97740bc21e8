import type { DockviewApi } from "dockview-react";
import { create } from "zustand";
import { viewById } from "../views/registry";
import { formatGrid, parseLayout, prune, toGrid, viewsOf } from "./layout";

type LayoutState = {
  layout: string;
  /** Changes when the layout is replaced as a whole, by a preset or a link, and not when the user adjusts it. */
  arrangement: string;
};

export const useLayout = create<LayoutState>(() => ({ layout: "()", arrangement: "" }));

let dock: DockviewApi | null = null;

export const arrange = (layout: string) => useLayout.setState({ layout, arrangement: String(Math.random()) });

/** Ties the dock to the store in both directions, and returns what unties it. */
export function attachDock(api: DockviewApi): () => void {
  dock = api;
  build(api);
  const unsubscribe = useLayout.subscribe((now, before) => now.arrangement !== before.arrangement && build(api));
  let timer = 0;
  const changes = api.onDidLayoutChange(() => {
    clearTimeout(timer); // Browsers limit how often the address may change, and a dragged sash reports every pixel.
    timer = window.setTimeout(() => {
      if (!api.hasMaximizedGroup()) useLayout.setState({ layout: formatGrid(api.toJSON().grid) });
    }, 100);
  });
  return () => {
    clearTimeout(timer);
    changes.dispose();
    unsubscribe();
    dock = null;
  };
}

const panelOf = (id: string) => ({ id, title: viewById(id)?.title ?? id });

function build(api: DockviewApi) {
  const parsed = parseLayout(useLayout.getState().layout);
  const root = parsed && prune(parsed, (id) => viewById(id) !== undefined);
  if (root === null) return api.clear();
  const panels = Object.fromEntries(viewsOf(root).map((id) => [id, { ...panelOf(id), contentComponent: "view" }]));
  const grid = toGrid(root, api.width || innerWidth, api.height || innerHeight);
  api.fromJSON({ grid, panels }, { reuseExistingPanels: true });
}

/** Brings a view to the front, opening it if need be, and gives it the keyboard. */
export function openView(id: string) {
  const view = viewById(id);
  if (dock === null || view === undefined) return;
  const neighbour = view.beside?.find((other) => dock?.getPanel(other));
  const position = neighbour === undefined ? { direction: "right" as const } : { referencePanel: neighbour };
  (dock.getPanel(id) ?? dock.addPanel({ ...panelOf(id), component: "view", position })).api.setActive();
  requestAnimationFrame(() => {
    const root = document.querySelector<HTMLElement>(`[data-view="${id}"]`);
    (root?.querySelector<HTMLElement>("[data-main], .cm-content") ?? root)?.focus({ preventScroll: true });
  });
}

export const closeView = (id: string) => dock?.getPanel(id)?.api.close();

export const visibleViews = () => dock?.panels.filter(({ api }) => api.isVisible).map(({ id }) => id) ?? [];

export const activeView = () => dock?.activePanel?.id;

export function cycleViews(step: 1 | -1) {
  const ids = dock?.panels.map((panel) => panel.id) ?? [];
  const next = ids.at((ids.indexOf(activeView() ?? "") + step) % ids.length);
  if (next !== undefined) openView(next);
}

export function toggleMaximized() {
  if (dock?.hasMaximizedGroup()) dock.exitMaximizedGroup();
  else dock?.activePanel?.api.maximize();
}
