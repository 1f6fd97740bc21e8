import { createStore, type StoreApi } from "zustand";

export type Point = { x: number; y: number };
export type Size = { width: number; height: number };
export type Box = Point & Size;

/** A point of the drawing appears at `point * zoom + (x, y)` in a window of this size. */
export type Camera = Box & { zoom: number };
export type CameraStore = StoreApi<Camera>;

const LEAST_ZOOM = 0.04;
const MOST_ZOOM = 6;
const MARGIN = 14;

export const createCamera = (): CameraStore => createStore(() => ({ x: 0, y: 0, width: 0, height: 0, zoom: 1 }));

export const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));

export const middle = (box: Box): Point => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });

export const overlap = (a: Box, b: Box) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

export const holds = (box: Box, { x, y }: Point) => overlap(box, { x, y, width: 0, height: 0 });

export function around(boxes: Box[]): Box {
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height));
  return { x, y, width: right - x, height: bottom - y };
}

/** The part of the drawing that is in sight. */
export const sight = ({ x, y, width, height, zoom }: Camera): Box => ({
  x: -x / zoom,
  y: -y / zoom,
  width: width / zoom,
  height: height / zoom,
});

/** Keeps what is under a point of the window there. */
export function zoomed(camera: Camera, factor: number, at = middle({ ...camera, x: 0, y: 0 })): Camera {
  const zoom = clamp(camera.zoom * factor, LEAST_ZOOM, MOST_ZOOM);
  const change = zoom / camera.zoom;
  return { ...camera, zoom, x: at.x - (at.x - camera.x) * change, y: at.y - (at.y - camera.y) * change };
}

/** Centres on the targets, or on the first if not all fit, without showing more empty space than it must. */
export function centred(camera: Camera, drawing: Box, targets: Box[]): Camera {
  const all = targets.length > 0 ? around(targets) : drawing;
  const along = (start: "x" | "y", size: "width" | "height") => {
    const room = camera[size] - 2 * MARGIN;
    const fits = (box: Box) => box[size] * camera.zoom <= room;
    const target = [drawing, all].find(fits) ?? targets[0] ?? drawing;
    const offset = camera[size] / 2 - middle(target)[start] * camera.zoom;
    const first = MARGIN - drawing[start] * camera.zoom;
    return fits(drawing) ? offset : clamp(offset, first + room - drawing[size] * camera.zoom, first);
  };
  return { ...camera, x: along("x", "width"), y: along("y", "height") };
}

export function fitted(camera: Camera, drawing: Box, targets: Box[], leastZoom = LEAST_ZOOM): Camera {
  const room = (size: "width" | "height") => (camera[size] - 2 * MARGIN - 1) / drawing[size];
  return centred({ ...camera, zoom: clamp(Math.min(room("width"), room("height")), leastZoom, 1) }, drawing, targets);
}

/** Pans as little as brings a box into sight. */
export function showing(camera: Camera, box: Box): Camera {
  const along = (start: "x" | "y", size: "width" | "height") => {
    const first = MARGIN - box[start] * camera.zoom;
    return clamp(camera[start], first, first + camera[size] - 2 * MARGIN - box[size] * camera.zoom);
  };
  return { ...camera, x: along("x", "width"), y: along("y", "height") };
}
