export type Uniforms = Record<string, number | number[]>;

const SETTERS = ["uniform2fv", "uniform3fv", "uniform4fv"] as const;

/** Whether the browser draws without a GPU. */
export function isInSoftware(gl: WebGL2RenderingContext): boolean {
  const renderer = gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER;
  return /swiftshader|llvmpipe|software|basic render/i.test(gl.getParameter(renderer));
}

export function link(gl: WebGL2RenderingContext, vertex: string, fragment: string): WebGLProgram {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ] as const) {
    const shader = gl.createShader(type);
    if (shader === null) throw new Error("WebGL has stopped working.");
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(`WebGL: ${gl.getShaderInfoLog(shader)}`);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  return program;
}

/** Draws with a program from now on. Its uniforms are floats, and vectors of them. */
export function activate(gl: WebGL2RenderingContext, program: WebGLProgram, uniforms: Uniforms) {
  gl.useProgram(program);
  for (const [key, value] of Object.entries(uniforms)) {
    const place = gl.getUniformLocation(program, key);
    if (typeof value === "number") gl.uniform1f(place, value);
    else gl[SETTERS[value.length - 2] ?? "uniform1fv"](place, value);
  }
}
