// Thousands of balls in one WebGL call, each a point that shows a cell of the sheet.
/** @import { Placement } from "./balls.js" */

const SOFTWARE = /swiftshader|llvmpipe|software|basic render/i;

const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec3 place;
uniform vec3 sizes; // of the canvas, of a cell, and of the sheet in cells
flat out vec3 corner;
void main() {
  gl_Position = vec4((place.xy / sizes.x * 2.0 - 1.0) * vec2(1, -1), 0, 1);
  gl_PointSize = sizes.y;
  int cell = int(place.z), columns = int(sizes.z);
  corner = vec3(cell % columns, cell / columns, columns);
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
uniform sampler2D sheet;
flat in vec3 corner;
out vec4 color;
void main() {
  color = texture(sheet, (corner.xy + gl_PointCoord) / corner.z);
}`;

export class GpuCrowd {
  largestSide = 4096;
  /** @type {Placement["spheres"] | undefined} */
  #uploaded;

  /** Null where WebGL is absent or done in software, which is slower than writing the pixels. */
  static create() {
    const settings = { failIfMajorPerformanceCaveat: true, antialias: false, depth: false };
    const canvas = document.createElement("canvas");
    const gl = /** @type {WebGL2RenderingContext | null} */ (canvas.getContext("webgl2", settings));
    // Chromium can pass a software renderer despite that setting.
    const name = gl?.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL;
    return gl && !(name && SOFTWARE.test(gl.getParameter(name))) ? new GpuCrowd(gl) : null;
  }

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    const program = gl.createProgram();
    const sources = { [gl.VERTEX_SHADER]: VERTEX_SHADER, [gl.FRAGMENT_SHADER]: FRAGMENT_SHADER };
    for (const [kind, source] of Object.entries(sources)) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(Number(kind)));
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    this.sizes = gl.getUniformLocation(program, "sizes");
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /** A phone takes the context away when it sleeps. */
  get usable() {
    return !this.gl.isContextLost();
  }

  /** @param {Placement} placement @param {number} side */
  paint({ count, places, spheres }, side) {
    const { gl } = this;
    if (gl.canvas.width !== side || gl.canvas.height !== side) {
      gl.canvas.width = gl.canvas.height = side;
      gl.viewport(0, 0, side, side);
    }
    if (this.#uploaded !== spheres) {
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, spheres.canvas);
      this.#uploaded = spheres;
    }
    gl.uniform3f(this.sizes, side, spheres.cell, spheres.columns);
    gl.bufferData(gl.ARRAY_BUFFER, places, gl.STREAM_DRAW);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.drawArrays(gl.POINTS, 0, count);
    return gl.canvas;
  }
}
