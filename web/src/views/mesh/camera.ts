import type { Triangles } from "./triangles";

/** What is in the middle, in degrees, and 1 where the whole fits. */
export type Camera = { x: number; y: number; zoom: number };
export type Size = { width: number; height: number };
export type Outlook = { camera: Camera; globe: boolean; tile: Size };

const FILL = 0.96;
const MOST_ZOOM = 2000;

export const homeOf = ({ low, high }: Triangles, globe: boolean): Camera => {
  const [x, y] = [(low[0] + high[0]) / 2, (low[1] + high[1]) / 2];
  // A regional mesh fills the globe's window as it does the map's.
  const zoom = globe ? Math.max(1, 100 / Math.max(high[0] - low[0], high[1] - low[1])) : 1;
  return { x, y, zoom };
};

/** In pixels: the globe's radius, or a degree of the map. */
export function unitOf({ low, high }: Triangles, { camera, globe, tile }: Outlook): number {
  const fitting = globe
    ? Math.min(tile.width, tile.height) / 2
    : Math.min(tile.width / (high[0] - low[0]), tile.height / (high[1] - low[1]));
  return FILL * fitting * camera.zoom;
}

export const pixelsPerDegree = (shape: Triangles, outlook: Outlook) =>
  unitOf(shape, outlook) * (outlook.globe ? Math.PI / 180 : 1);

const within = (value: number, limit: number) => Math.max(-limit, Math.min(limit, value));

/** After a drag by so many pixels to the right and down. */
export function dragged(shape: Triangles, outlook: Outlook, right: number, down: number): Camera {
  const { x, y, zoom } = outlook.camera;
  const step = 1 / pixelsPerDegree(shape, outlook);
  return { x: outlook.globe ? x - right * step : within(x - right * step, 180), y: within(y + down * step, 90), zoom };
}

/** What is at a point, in pixels from the middle of a tile, stays there. */
export function zoomed(shape: Triangles, outlook: Outlook, factor: number, right = 0, down = 0): Camera {
  const zoom = Math.max(0.5, Math.min(MOST_ZOOM, outlook.camera.zoom * factor));
  const share = outlook.camera.zoom / zoom - 1;
  return { ...dragged(shape, outlook, right * share, down * share), zoom };
}

/** The number of columns in which so many tiles come out largest. */
export function columnsFor(tiles: number, { width, height }: Size, aspect: number): number {
  const size = (columns: number) => Math.min(width / columns / aspect, height / Math.ceil(tiles / columns));
  return Array.from({ length: tiles }, (_, i) => i + 1).reduce(
    (best, columns) => (size(columns) > size(best) ? columns : best),
    1,
  );
}
