import { around, type Box, clamp, middle, type Point, type Size } from "../../ui/graph/camera";
import { WORLD } from "./layout";

/** The point of the ground in the middle, a zoom of 1 where the whole fits, and two angles in radians. */
export type Camera = Point & { zoom: number; turn: number; tilt: number };

/** A box of the ground, and how far it rises. */
export type Block = Box & { rise: number };

export type Position = Point & { z: number };

export const HOME: Camera = { ...middle(WORLD), zoom: 1, turn: 0.5, tilt: 0.72 };

const ZOOMS = [0.5, 600] as const;
const TILTS = [0.2, Math.PI / 2] as const;
/** The side of a building that the camera has flown to. */
const NEAR_PIXELS = 64;
/** Room for the towers at the far side. */
const HEADROOM = 0.1;

/**
 * A camera in a window. It has no perspective, so that heights can be compared all over the city. The flat one looks
 * straight down, and stretches the world to the window's shape.
 */
export class Lens {
  /** A pixel's column and row, and how near a point is, each as factors of x, y, z and 1. */
  readonly across: [number, number, number, number];
  readonly down: [number, number, number, number];
  readonly near: [number, number, number, number];
  /** Pixels for each unit of the world. */
  readonly scale: number;

  constructor(
    readonly camera: Camera,
    readonly size: Size,
    readonly flat: boolean,
  ) {
    const { x, y, zoom } = camera;
    const [sin, cos] = flat ? [0, 1] : [Math.sin(camera.turn), Math.cos(camera.turn)];
    const [depth, rise] = flat ? [1, 0] : [Math.sin(camera.tilt), Math.cos(camera.tilt)];
    const wide = WORLD.width * Math.cos(HOME.turn) + WORLD.height * Math.sin(HOME.turn);
    const deep = (WORLD.width * Math.sin(HOME.turn) + WORLD.height * Math.cos(HOME.turn)) * Math.sin(HOME.tilt);
    const fit = zoom * Math.min(size.width / (0.97 * wide), size.height / (deep + HEADROOM / 2));
    const [h, v] = flat ? [(zoom * size.width) / WORLD.width, (zoom * size.height) / WORLD.height] : [fit, fit];
    const centre = size.height / 2 + (HEADROOM / 2) * rise * (fit / zoom);
    this.scale = Math.sqrt(h * v);
    this.across = [h * cos, -h * sin, 0, size.width / 2 - h * (cos * x - sin * y)];
    this.down = [v * depth * sin, v * depth * cos, -v * rise, centre - v * depth * (sin * x + cos * y)];
    this.near = [rise * sin, rise * cos, depth, 0];
  }

  project(x: number, y: number, z = 0): Point {
    const { across, down } = this;
    return { x: across[0] * x + across[1] * y + across[3], y: down[0] * x + down[1] * y + down[2] * z + down[3] };
  }

  /** The point under a pixel, at some height. */
  unproject(pixel: Point, z = 0): Point {
    const [[a, b, , c], [d, e, f, g]] = [this.across, this.down];
    const [u, v] = [pixel.x - c, pixel.y - g - f * z];
    return { x: (u * e - v * b) / (a * e - b * d), y: (v * a - u * d) / (a * e - b * d) };
  }

  roofOf = (block: Block) => this.project(block.x + block.width / 2, block.y + block.height / 2, block.rise);

  /** Whether a pixel is in the window, by a margin. */
  shows = ({ x, y }: Point, margin = 0) =>
    x >= margin && y >= margin && x <= this.size.width - margin && y <= this.size.height - margin;

  /** Whether any of a block may be in the window. */
  touches = (block: Block) => {
    const foot = this.project(block.x, block.y);
    const reach = (block.width + block.height) * this.scale;
    const top = foot.y + this.down[2] * block.rise;
    return foot.x > -reach && foot.x < this.size.width + reach && foot.y > -reach && top < this.size.height + reach;
  };

  /** The corners of a block's outline, in turn. */
  outlineOf({ x, y, width, height, rise }: Block): Point[] {
    const [farX, nearX] = this.down[0] >= 0 ? [x, x + width] : [x + width, x];
    const [farY, nearY] = this.down[1] >= 0 ? [y, y + height] : [y + height, y];
    return [
      this.project(nearX, farY, rise),
      this.project(farX, farY, rise),
      this.project(farX, nearY, rise),
      this.project(farX, nearY),
      this.project(nearX, nearY),
      this.project(nearX, farY),
    ];
  }

  /** The index of the nearest block under a pixel, or -1. */
  hit(blocks: Block[], pixel: Point): number {
    const foot = this.unproject(pixel);
    const above = this.unproject(pixel, 1);
    // A ray that leans by nothing would need a division by zero.
    const [dx, dy] = [above.x - foot.x || 1e-12, above.y - foot.y || 1e-12];
    let [found, highest] = [-1, -1];
    blocks.forEach(({ x, y, width, height, rise }, index) => {
      const left = (x - foot.x) / dx;
      const back = (y - foot.y) / dy;
      const leaves = Math.min(rise, Math.max(left, left + width / dx), Math.max(back, back + height / dy));
      const enters = Math.max(0, Math.min(left, left + width / dx), Math.min(back, back + height / dy));
      if (enters <= leaves && leaves > highest) [found, highest] = [index, leaves];
    });
    return found;
  }

  /** After a drag by so many pixels. */
  dragged(right: number, down: number): Camera {
    const [from, to] = [this.unproject({ x: 0, y: 0 }), this.unproject({ x: right, y: down })];
    const { x, y } = this.camera;
    return { ...this.camera, x: clamp(x + from.x - to.x, -1, 2), y: clamp(y + from.y - to.y, -1, 2) };
  }

  turned(right: number, down: number): Camera {
    const { turn, tilt } = this.camera;
    return this.flat
      ? this.camera
      : { ...this.camera, turn: turn - right / 200, tilt: clamp(tilt + down / 200, ...TILTS) };
  }

  /** What is under a pixel stays there. */
  zoomed(factor: number, at = middle({ x: 0, y: 0, ...this.size })): Camera {
    const lens = this.with({ ...this.camera, zoom: clamp(this.camera.zoom * factor, ...ZOOMS) });
    const { x, y } = this.unproject(at);
    const moved = lens.project(x, y);
    return lens.dragged(at.x - moved.x, at.y - moved.y);
  }

  /** With a block in the middle. Given a share of the window, it zooms until the block fills that. */
  framing(block: Block, share?: number): Camera {
    const bounds = around(this.outlineOf(block).map((corner) => ({ ...corner, width: 0, height: 0 })));
    const fills = Math.max(bounds.width / this.size.width, bounds.height / this.size.height);
    const zoom = share === undefined ? this.camera.zoom : clamp((this.camera.zoom * share) / fills, 1, ZOOMS[1]);
    const lens = this.with({ ...this.camera, ...middle(block), zoom });
    const centre = lens.roofOf({ ...block, rise: block.rise / 2 });
    const roof = lens.roofOf(block);
    const down = Math.max(this.size.height / 2 - centre.y, this.size.height / 6 - roof.y);
    return lens.dragged(0, down);
  }

  /** Near enough to read a building's neighbourhood, and from so far above that no other hides its roof. */
  approaching(block: Block, blocks: Block[]): Camera {
    let lens: Lens = this;
    while (lens.camera.tilt < TILTS[1] && (blocks[lens.hit(blocks, lens.roofOf(block))] ?? block) !== block) {
      lens = this.with({ ...this.camera, tilt: Math.min(TILTS[1], lens.camera.tilt + 0.15) });
    }
    const side = (Math.sqrt(block.width * block.height) * this.scale) / this.camera.zoom;
    const zoom = clamp(NEAR_PIXELS / side, 1, lens.framing(block, 0.6).zoom);
    return this.with({ ...lens.camera, zoom }).framing(block);
  }

  private with = (camera: Camera) => new Lens(camera, this.size, this.flat);
}

/** A moment of a flight, from 0 to 1. Between far places it draws back on the way. */
export function between(from: Camera, to: Camera, moment: number): Camera {
  const t = moment * moment * (3 - 2 * moment);
  const mix = (a: number, b: number) => a + (b - a) * t;
  const reach = Math.hypot(to.x - from.x, to.y - from.y);
  return {
    x: mix(from.x, to.x),
    y: mix(from.y, to.y),
    zoom: 1 / (mix(1 / from.zoom, 1 / to.zoom) + reach * t * (1 - t)),
    turn: mix(from.turn, to.turn),
    tilt: mix(from.tilt, to.tilt),
  };
}
