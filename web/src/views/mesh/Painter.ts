import { themeChannels } from "../../ui/colours";
import { activate, isInSoftware, link, type Uniforms } from "../../ui/webgl";
import { type Outlook, pixelsPerDegree, type Size, unitOf } from "./camera";
import { ATLAS_FRAGMENT, CELLS_FRAGMENT, CELLS_VERTEX, ROW, SCREEN_VERTEX, TILE_FRAGMENT } from "./shaders";
import type { Triangles } from "./triangles";

/** The columns of one tile. A mark is 2 for a picked block's cell and 1 for one of its halo. */
export type TileColumns = { owners: Float32Array; values: Float32Array; marks: Float32Array };

export type Picture = {
  tiles: TileColumns[];
  low: number;
  high: number;
  byCell: boolean;
  unordered: boolean;
  outlines: boolean;
};

type Target = Size & { texture: WebGLTexture; buffer: WebGLFramebuffer };

const ATLAS: Size = { width: 2048, height: 1024 };
/** Without a GPU, more triangles than this take too long for each frame of a drag. */
const MOST_MOVING_TRIANGLES = 40_000;
const MISSING = 3e38;
const COLOURS = {
  low: "--heat-low",
  middle: "--heat-mid",
  high: "--heat-high",
  land: "--line",
  ink: "--text",
  accent: "--accent",
};

/** Draws the cells of one mesh in WebGL, in tiles that share a camera. */
export class Painter {
  readonly inSoftware: boolean;
  private readonly programs: Record<"cells" | "atlas" | "tile", WebGLProgram>;
  private readonly geometry: WebGLVertexArrayObject;
  private readonly textures = new Map<Float32Array, WebGLTexture>();
  private readonly screen: Target;
  private atlas: Target | null = null;
  /** The outlook whose cells the screen target holds exactly. */
  private exact = "";

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly shape: Triangles,
    private readonly sphere: boolean,
    private readonly cells: number,
  ) {
    this.inSoftware = isInSoftware(gl);
    this.programs = {
      cells: link(gl, CELLS_VERTEX, CELLS_FRAGMENT),
      atlas: link(gl, SCREEN_VERTEX, ATLAS_FRAGMENT),
      tile: link(gl, SCREEN_VERTEX, TILE_FRAGMENT),
    };
    this.geometry = gl.createVertexArray();
    gl.bindVertexArray(this.geometry);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, shape.corners, gl.STATIC_DRAW);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, shape.indexes, gl.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
    this.screen = this.target();
    if (shape.indexes.length > 3 * MOST_MOVING_TRIANGLES) {
      this.atlas = this.target();
      this.drawCells(this.atlas, ATLAS, { centre: [0, 0], scale: [1 / 180, 1 / 90], globe: 0 });
    }
  }

  /** The tile's size is in the canvas's own pixels. */
  paint(picture: Picture, outlook: Outlook, columns: number, moving: boolean) {
    const { gl, shape } = this;
    const { camera, tile } = outlook;
    const unit = 2 * unitOf(shape, outlook);
    const view = {
      centre: [camera.x, camera.y],
      scale: [unit / tile.width, unit / tile.height],
      globe: +outlook.globe,
    };
    const degree = pixelsPerDegree(shape, outlook);
    if (moving && this.atlas && degree < (4 * ATLAS.width) / 360) {
      this.aim(this.screen, tile);
      this.use("atlas", view, { cells: this.atlas.texture });
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      this.exact = "";
    } else if (this.exact !== JSON.stringify(outlook)) {
      this.drawCells(this.screen, tile, view);
      this.exact = JSON.stringify(outlook);
    }

    const cellPixels =
      degree * Math.sqrt(((shape.high[0] - shape.low[0]) * (shape.high[1] - shape.low[1])) / this.cells);
    const look = {
      ...view,
      ...themeColours(),
      size: [tile.width, tile.height],
      range: [picture.low, picture.high - picture.low || 1],
      sphere: +this.sphere,
      byCell: +picture.byCell,
      unordered: +picture.unordered,
      outlines: +picture.outlines,
      cellEdges: Math.max(0, Math.min(0.14, (cellPixels - 10) / 100)),
    };
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.clear(gl.COLOR_BUFFER_BIT);
    this.forgetAllBut(new Set(picture.tiles.flatMap((it) => Object.values(it))));
    picture.tiles.forEach(({ owners, values, marks }, i) => {
      const top = gl.canvas.height - (Math.floor(i / columns) + 1) * tile.height;
      gl.viewport((i % columns) * tile.width, top, tile.width, tile.height);
      const textures = { owners: this.column(owners), values: this.column(values), marks: this.column(marks) };
      this.use("tile", look, { cells: this.screen.texture, ...textures });
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    });
  }

  /** The cell at a place of any tile, in shares of its size from its top left, or -1. */
  cellAt(x: number, y: number): number {
    const { gl, screen } = this;
    const bytes = new Uint8Array(4);
    gl.bindFramebuffer(gl.FRAMEBUFFER, screen.buffer);
    gl.readPixels(
      Math.floor(x * screen.width),
      screen.height - 1 - Math.floor(y * screen.height),
      1,
      1,
      gl.RGBA,
      gl.UNSIGNED_BYTE,
      bytes,
    );
    return (new DataView(bytes.buffer).getUint32(0, true) & 0xffffff) - 1;
  }

  private drawCells(target: Target, size: Size, view: Uniforms) {
    const { gl } = this;
    this.aim(target, size);
    this.use("cells", view, {});
    gl.bindVertexArray(this.geometry);
    gl.drawElements(gl.TRIANGLES, this.shape.indexes.length, gl.UNSIGNED_INT, 0);
    gl.bindVertexArray(null);
  }

  private aim(target: Target, { width, height }: Size) {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, target.buffer);
    if (target.width !== width || target.height !== height) {
      Object.assign(target, { width, height });
      gl.bindTexture(gl.TEXTURE_2D, target.texture);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, target.texture, 0);
    }
    gl.viewport(0, 0, width, height);
    gl.clear(gl.COLOR_BUFFER_BIT);
  }

  private use(name: keyof Painter["programs"], uniforms: Uniforms, textures: Record<string, WebGLTexture>) {
    const { gl } = this;
    const program = this.programs[name];
    activate(gl, program, uniforms);
    Object.entries(textures).forEach(([key, texture], unit) => {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.uniform1i(gl.getUniformLocation(program, key), unit);
    });
  }

  private column(values: Float32Array): WebGLTexture {
    const { gl } = this;
    let texture = this.textures.get(values);
    if (texture === undefined) {
      const rows = Math.ceil(values.length / ROW);
      const padded = new Float32Array(rows * ROW);
      padded.set(values.map((value) => (Number.isFinite(value) ? value : MISSING)));
      texture = this.texture();
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.R32F, ROW, rows, 0, gl.RED, gl.FLOAT, padded);
      this.textures.set(values, texture);
    }
    return texture;
  }

  private forgetAllBut(used: Set<Float32Array>) {
    for (const [values, texture] of this.textures) {
      if (!used.has(values) && this.textures.delete(values)) this.gl.deleteTexture(texture);
    }
  }

  private target = (): Target => ({
    width: 0,
    height: 0,
    texture: this.texture(),
    buffer: this.gl.createFramebuffer(),
  });

  private texture(): WebGLTexture {
    const { gl } = this;
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    return texture;
  }
}

const themeColours = (): Uniforms =>
  Object.fromEntries(Object.entries(COLOURS).map(([key, name]) => [key, themeChannels(name)]));
