// Thousands of balls with no GPU: their pixels are written straight into an image.
/** @import { Placement } from "./balls.js" */
/** @import { Sheet } from "./sprites.js" */
import { contextOf } from "../shapes.js";

export class PixelCrowd {
  /** The cost grows with the area, so a larger picture is this one stretched. */
  largestSide = 1080;
  usable = true;
  #context = contextOf(document.createElement("canvas"));
  #image = new ImageData(1, 1);
  /** @type {ReturnType<typeof makeStamps> | undefined} */
  #stamps;

  /** @param {Placement} placement @param {number} side */
  paint({ count, places, spheres }, side) {
    const { canvas } = this.#context;
    if (this.#image.width !== side) {
      canvas.width = canvas.height = side;
      this.#image = new ImageData(side, side);
      this.#stamps = undefined;
    }
    if (this.#stamps?.spheres !== spheres) this.#stamps = makeStamps(spheres, side);
    const { offsets, colors } = this.#stamps;
    const pixels = new Uint32Array(this.#image.data.buffer).fill(0);
    const half = spheres.cell / 2;
    const last = side - spheres.cell;
    for (let i = 0; i < count; i++) {
      const left = Math.round(places[3 * i] - half);
      const top = Math.round(places[3 * i + 1] - half);
      if (left < 0 || top < 0 || left > last || top > last) continue;
      const corner = top * side + left;
      const first = (places[3 * i + 2] | 0) * offsets.length;
      for (let j = 0; j < offsets.length; j++) {
        // Alpha is the high byte, so where two rims meet the more solid pixel stays.
        const at = corner + offsets[j];
        if (colors[first + j] > pixels[at]) pixels[at] = colors[first + j];
      }
    }
    this.#context.putImageData(this.#image, 0, 0);
    return canvas;
  }
}

/**
 * The pixels that a sphere covers, as offsets into the image, and their colours in each cell.
 * @param {Sheet} spheres @param {number} side
 */
function makeStamps(spheres, side) {
  const { canvas, cell, count } = spheres;
  const { width } = canvas;
  const sheet = new Uint32Array(contextOf(canvas).getImageData(0, 0, width, width).data.buffer);
  const covered = Array.from({ length: cell * cell }, (_, i) => [
    i % cell,
    Math.floor(i / cell),
  ]).filter(([x, y]) => sheet[y * width + x] !== 0);
  const colorsOf = (/** @type {number} */ index) =>
    covered.map(([x, y]) => sheet[(spheres.top(index) + y) * width + spheres.left(index) + x]);
  return {
    spheres,
    offsets: Int32Array.from(covered, ([x, y]) => y * side + x),
    colors: new Uint32Array(Array.from({ length: count }, (_, index) => colorsOf(index)).flat()),
  };
}
