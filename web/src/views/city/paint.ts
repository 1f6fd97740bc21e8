import { themeChannels } from "../../ui/colours";
import { type Box, overlap } from "../../ui/graph/camera";
import type { Paint } from "../../ui/useCanvas";
import { type Arc, STEPS } from "./bundles";
import type { Lens } from "./camera";
import type { Ground } from "./layout";
import type { Building } from "./scene";

const css = (channels: number[]) => `rgb(${channels.map((channel) => Math.round(255 * channel)).join()})`;

/** The part of the ground that the window may show. */
function sightOf(lens: Lens): Box {
  const { width, height } = lens.size;
  const corners = [0, width].flatMap((x) => [0, height].map((y) => lens.unproject({ x, y })));
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

/** Shelves, islands and the ground of cities. */
export const paintGround =
  (lens: Lens, grounds: Ground[]): Paint =>
  (context, colour) => {
    const { across, down, scale, flat } = lens;
    const sight = sightOf(lens);
    const fills = { shelf: colour("--city-shelf"), island: colour("--city-island"), city: colour("--city-ground") };
    const cliff = colour("--city-cliff");
    const fill = ({ x, y, width, height, kind }: Ground, style: string, sunk: number) => {
      const side = Math.min(width, height);
      const radius = flat ? 0 : Math.min(side / 4, Math.sqrt(width * height) * (kind === "city" ? 0.04 : 0.08));
      context.save();
      context.transform(across[0], down[0], across[1], down[1], across[3], down[3] - down[2] * sunk);
      context.fillStyle = style;
      context.beginPath();
      context.roundRect(x, y, width, height, radius * scale > 1.5 ? radius : 0);
      context.fill();
      context.restore();
    };
    const seen = grounds.filter((it) => overlap(it, sight) && Math.max(it.width, it.height) * scale > 1.5);
    for (const ground of seen) if (ground.kind === "shelf" && ground.around) fill(ground, fills.shelf, 0);
    for (const ground of seen) {
      if (ground.kind === "island" && !flat)
        fill(ground, cliff, Math.min(0.012, ground.width / 25, ground.height / 25));
    }
    for (const ground of seen) if (ground.kind !== "shelf") fill(ground, fills[ground.kind], 0);
  };

/** The treemap's rectangles. */
export const paintLots =
  (lens: Lens, buildings: Building[]): Paint =>
  (context, colour) => {
    const sight = sightOf(lens);
    const hatch = hatching(context, colour("--text-faint"));
    context.strokeStyle = colour("--text-faint");
    context.setLineDash([3, 3]);
    for (const building of buildings) {
      if (!overlap(building, sight)) continue;
      const { x, y } = lens.project(building.x, building.y);
      const [width, height] = [building.width * lens.across[0], building.height * lens.down[1]];
      const gap = Math.min(0.6, width / 10, height / 10);
      const box = [x + gap, y + gap, width - 2 * gap, height - 2 * gap] as const;
      context.fillStyle = building.colour ? css(building.colour) : hatch;
      context.fillRect(...box);
      if (building.unsized && width > 4 && height > 4) context.strokeRect(...box);
    }
  };

function hatching(context: CanvasRenderingContext2D, ink: string): CanvasPattern | string {
  const tile = new OffscreenCanvas(6, 6);
  const pen = tile.getContext("2d");
  if (pen === null) return ink;
  pen.fillStyle = ink;
  for (let i = 0; i < 6; i++) pen.fillRect(i, i, 1, 1);
  return context.createPattern(tile, "repeat") ?? ink;
}

/** Red at the caller and dark at the callee, on a pale edge that sets the dark end off from a dark theme. */
export const paintCalls =
  (lens: Lens, arcs: Arc[]): Paint =>
  (context, colour) => {
    const [red, dark] = [themeChannels("--city-caller"), themeChannels("--city-callee")];
    const most = arcs.reduce((top, { count }) => Math.max(top, count), 1);
    // A stroke costs far more than a line in it, so lines of one width share their strokes.
    const widths = [1, 1.8, 3].map((width) => ({ width, curves: [] as { x: number; y: number }[][] }));
    for (const { count, points } of arcs) {
      const curve = points.map(({ x, y, z }) => lens.project(x, y, z));
      widths[Math.min(2, Math.floor(3 * Math.sqrt(count / Math.max(most, 12))))]?.curves.push(curve);
    }
    const stroke = (
      curves: { x: number; y: number }[][],
      first: number,
      last: number,
      style: string,
      width: number,
    ) => {
      context.beginPath();
      for (const curve of curves) {
        for (const [i, { x, y }] of curve.slice(first, last + 1).entries()) context[i ? "lineTo" : "moveTo"](x, y);
      }
      Object.assign(context, { strokeStyle: style, lineWidth: width });
      context.stroke();
    };
    for (const { width, curves } of widths) stroke(curves, STEPS / 2, STEPS, colour("--city-casing"), width + 2.2);
    for (const { width, curves } of widths) {
      for (let step = 0; step < STEPS; step += 4) {
        const along = Math.min(1, Math.max(0, (1.8 * step) / STEPS - 0.55));
        stroke(curves, step, step + 4, css(red.map((it, i) => it + ((dark[i] ?? 0) - it) * along)), width);
      }
    }
    Object.assign(context, { strokeStyle: colour("--city-casing"), lineWidth: 1, fillStyle: css(dark) });
    for (const end of new Map(arcs.map(({ to, points }) => [to, points[STEPS]])).values()) {
      const { x, y } = lens.project(end?.x ?? 0, end?.y ?? 0);
      context.beginPath();
      context.arc(x, y, 3, 0, 2 * Math.PI);
      context.fill();
      context.stroke();
    }
  };
