// A first pass notes the cell under each pixel. A second colours it, once for each tile, and finds the outlines by
// comparing pixels. So small multiples cost one pass over the cells, and picking reads one pixel.

/** Columns are textures of this width. */
export const ROW = 2048;

const HEAD = `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
uniform vec2 centre; // In degrees.
uniform vec2 scale; // Of a degree of the map, or of the globe's radius, in clip space.
uniform float globe;
`;

export const CELLS_VERTEX = `${HEAD}
layout(location = 0) in vec3 corner;
flat out int cell;
out float inSight;
void main() {
  vec2 p = corner.xy - centre;
  inSight = corner.x;
  if (globe > 0.) {
    float x = radians(p.x), y = radians(corner.y), tilt = radians(centre.y);
    p = vec2(cos(y) * sin(x), cos(tilt) * sin(y) - sin(tilt) * cos(y) * cos(x));
    inSight = 180. - (sin(tilt) * sin(y) + cos(tilt) * cos(y) * cos(x));
  }
  cell = int(corner.z) + 1;
  gl_Position = vec4(p * scale, 0, 1);
}`;

export const CELLS_FRAGMENT = `${HEAD}
flat in int cell;
in float inSight;
out vec4 colour;
void main() {
  if (abs(inSight) > 180.) discard; // Past the date line, or on the far side.
  colour = vec4(cell & 255, (cell >> 8) & 255, cell >> 16, 255) / 255.;
}`;

export const SCREEN_VERTEX = `${HEAD}
out vec2 clip;
void main() {
  clip = vec2(gl_VertexID == 1 ? 3. : -1., gl_VertexID == 2 ? 3. : -1.);
  gl_Position = vec4(clip, 0, 1);
}`;

/** Stands in for the first pass while a large mesh moves: it looks the cells up in a map that was drawn once. */
export const ATLAS_FRAGMENT = `${HEAD}
uniform sampler2D cells;
in vec2 clip;
out vec4 colour;
void main() {
  vec2 p = clip / scale, place = p + centre;
  if (globe > 0.) {
    if (dot(p, p) >= 1.) discard;
    float z = sqrt(1. - dot(p, p)), tilt = radians(centre.y);
    place = degrees(vec2(atan(p.x, z * cos(tilt) - p.y * sin(tilt)), asin(z * sin(tilt) + p.y * cos(tilt))));
    place.x = mod(place.x + centre.x + 180., 360.) - 180.;
  }
  if (abs(place.x) > 180. || abs(place.y) > 90.) discard;
  colour = texture(cells, place / vec2(360, 180) + .5);
}`;

export const TILE_FRAGMENT = `${HEAD}
uniform sampler2D cells, owners, values, marks;
uniform vec2 size, range;
uniform vec3 low, middle, high, land, ink, accent;
uniform float sphere, byCell, unordered, outlines, cellEdges;
in vec2 clip;
out vec4 colour;

int cellAt(ivec2 pixel) {
  ivec3 bytes = ivec3(texelFetch(cells, min(pixel, ivec2(size) - 1), 0).rgb * 255. + .5);
  return (bytes.r | bytes.g << 8 | bytes.b << 16) - 1;
}
float at(sampler2D column, int i) {
  return i < 0 ? -1. : texelFetch(column, ivec2(i % ${ROW}, i / ${ROW}), 0).r;
}
void main() {
  ivec2 pixel = ivec2((clip * .5 + .5) * size);
  int cell = cellAt(pixel), right = cellAt(pixel + ivec2(1, 0)), above = cellAt(pixel + ivec2(0, 1));
  vec2 p = clip / scale, place = abs(p + centre);
  float light = globe > 0. ? .82 + .18 * sqrt(max(0., 1. - dot(p, p))) : 1.;
  if (cell < 0) {
    if (sphere == 0. || (globe > 0. ? dot(p, p) > 1. : place.x > 180. || place.y > 90.)) discard;
    colour = vec4(mix(land, ink, outlines > 0. && max(right, above) >= 0 ? .5 : 0.) * light, 1);
    return;
  }
  float block = at(owners, cell), value = at(values, byCell > 0. ? cell : int(block));
  float level = 2. * clamp((value - range.x) / range.y, 0., 1.);
  vec3 paint = level < 1. ? mix(low, middle, level) : mix(middle, high, level - 1.);
  if (unordered > 0.) paint = .7 + .2 * cos(block * vec3(2.4, 2.4, 2.4) + vec3(0, 2.1, 4.2)) + .07 * sin(block);
  // What is missing comes as a huge number, since a shader need not know NaN. It is hatched.
  if (value > 1e38) paint = mix(land, ink, (pixel.x + pixel.y) % 6 < 2 ? .45 : .1);

  float mark = at(marks, cell);
  if (mark == 1.) paint = mix(paint, accent, .55);
  if (cell != right || cell != above) {
    if (mark != at(marks, right) && right >= 0 || mark != at(marks, above) && above >= 0) paint = accent;
    else if (outlines > 0. && (block != at(owners, right) || block != at(owners, above))) paint = mix(paint, ink, .5);
    else paint = mix(paint, ink, cellEdges);
  }
  colour = vec4(paint * light, 1);
}`;
