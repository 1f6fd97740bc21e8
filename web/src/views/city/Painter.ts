import { themeChannels } from "../../ui/colours";
import { activate, isInSoftware, link } from "../../ui/webgl";
import type { Lens } from "./camera";
import type { Building } from "./scene";

/** Three faces of a box are all that can be seen. They are a fan around the top corner that is nearest, (1, 1, 1). */
const CORNERS = [1, 1, 1, 1, 0, 1, 0, 0, 1, 0, 1, 1, 0, 1, 0, 1, 1, 0, 1, 0, 0, 1, 0, 1];
/** Floats for each building: its ground, its colour and rise, and what is unknown of it. */
const FIELDS = 10;
/** Without a GPU, only so many buildings, the largest in sight, cast shadows or are drawn while the camera moves. */
const MOST_SOFTWARE_BUILDINGS = 2500;
const SHADOW = 0.13;

const VERTEX = `#version 300 es
layout(location = 0) in vec3 corner;
layout(location = 1) in vec4 ground;
layout(location = 2) in vec4 look;
layout(location = 3) in vec2 lacks;
uniform vec4 across, down, near;
uniform vec2 size;
uniform float scale, shadow;
out vec3 inside;
flat out vec3 pixels, colour;
flat out vec2 unknown;
const vec2 FALL = vec2(0.42, -0.2);

void main() {
  vec2 facing = step(0.0, shadow > 0.0 ? -FALL : down.xy);
  vec4 place = vec4(ground.xy + ground.zw * mix(1.0 - corner.xy, corner.xy, facing), look.w * corner.z, 1.0);
  if (shadow > 0.0) place = vec4(place.xy + FALL * place.z, 0.0, 1.0);
  vec2 pixel = vec2(dot(across, place), dot(down, place));
  // All shadows have one depth, so that the depth test keeps them from adding up.
  gl_Position = vec4((2.0 * pixel / size - 1.0) * vec2(1.0, -1.0), shadow > 0.0 ? 0.99 : -0.4 * dot(near, place), 1.0);
  inside = corner;
  pixels = scale * vec3(ground.zw, look.w);
  colour = look.rgb;
  unknown = lacks;
}`;

const FRAGMENT = `#version 300 es
precision highp float;
uniform vec4 near;
uniform vec3 blank, hatch;
uniform float shadow;
in vec3 inside;
flat in vec3 pixels, colour;
flat in vec2 unknown;
out vec4 painted;

void main() {
  if (shadow > 0.0) {
    painted = vec4(0.0, 0.01, 0.04, 1.0) * shadow;
    return;
  }
  vec3 face = step(max(inside.x, max(inside.y, inside.z)), inside);
  vec3 toEdge = min(inside, 1.0 - inside) * pixels + 1e4 * face;
  float edge = 1.0 - smoothstep(0.3, 1.5, min(toEdge.x, min(toEdge.y, toEdge.z)));
  float large = smoothstep(3.0, 14.0, min(pixels.x, pixels.y));
  vec3 base = colour;
  if (unknown.x > 0.0) base = mix(blank, hatch, step(0.68, fract((gl_FragCoord.x + gl_FragCoord.y) / 6.0)));
  if (face.z == 0.0) {
    float lit = (face.x > 0.0) == (near.x * near.y >= 0.0) ? 0.68 : 0.85;
    base *= lit * mix(0.86, 1.0, smoothstep(0.0, 0.6, inside.z));
  }
  vec3 along = inside * pixels;
  float dash = step(0.45, fract((along.x + along.y) / 6.0));
  base = unknown.y > 0.0 ? mix(base, hatch, edge * dash) : base * (1.0 - 0.2 * edge * large);
  painted = vec4(base, 1.0);
}`;

/** Draws all buildings as instances of one box, in one call, and their shadows in another. */
export class Painter {
  private readonly inSoftware: boolean;
  private readonly program: WebGLProgram;
  private given: Building[] = [];
  private largestFirst: Building[] = [];

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.inSoftware = isInSoftware(gl);
    this.program = link(gl, VERTEX, FRAGMENT);
    gl.enable(gl.DEPTH_TEST);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(CORNERS), gl.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    for (const [i, floats] of [4, 4, 2].entries()) {
      gl.enableVertexAttribArray(i + 1);
      gl.vertexAttribPointer(i + 1, floats, gl.FLOAT, false, 4 * FIELDS, 16 * i);
      gl.vertexAttribDivisor(i + 1, 1);
    }
  }

  paint(buildings: Building[], { across, down, near, scale, size, touches }: Lens, moving: boolean) {
    const { gl } = this;
    const { canvas } = gl;
    const coarse = moving && this.inSoftware;
    const fresh = buildings !== this.given;
    if (fresh) [this.given, this.largestFirst] = [buildings, buildings.toSorted((a, b) => bulk(b) - bulk(a))];
    // A GPU keeps the whole city. Without one, an instance out of sight costs more than it does to leave it out.
    const inSight = this.inSoftware ? this.largestFirst.filter(touches) : this.largestFirst;
    const largest = this.inSoftware ? inSight.slice(0, MOST_SOFTWARE_BUILDINGS) : inSight;
    const drawn = coarse ? largest : inSight;
    if (fresh || this.inSoftware) this.load(drawn);

    const density = coarse ? 0.6 : devicePixelRatio;
    const [width = 1, height = 1] = [size.width, size.height].map((it) => Math.max(1, Math.round(it * density)));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    gl.viewport(0, 0, width, height);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    const colours = { blank: themeChannels("--city-ground"), hatch: themeChannels("--text-faint") };
    const draw = (shadow: number, { length }: Building[]) => {
      activate(gl, this.program, { across, down, near, scale, size: [size.width, size.height], shadow, ...colours });
      gl.drawArraysInstanced(gl.TRIANGLE_FAN, 0, CORNERS.length / 3, length);
    };
    draw(0, drawn);
    if (!coarse) draw(SHADOW, largest);
  }

  private load(buildings: Building[]) {
    const floats = new Float32Array(FIELDS * buildings.length);
    buildings.forEach(({ x, y, width, height, rise, colour, unsized }, i) => {
      floats.set([x, y, width, height, ...(colour ?? [0, 0, 0]), rise, +(colour === null), +unsized], FIELDS * i);
    });
    this.gl.bufferData(this.gl.ARRAY_BUFFER, floats, this.gl.STATIC_DRAW);
  }
}

const bulk = ({ width, height, rise }: Building) => width * height + (width + height) * rise;
