// Draws the balls: one by one with their numbers, or as a crowd when they are too many for that.
/** @import { Picture, ViewOptions } from "../../types.js" */
/** @import { Camera } from "../../view/camera.js" */
/** @import { Sheet } from "./sprites.js" */
import { BALL_COLORS, SPEED_COLORS } from "../../view/palette.js";
import { GpuCrowd } from "./crowd-gpu.js";
import { PixelCrowd } from "./crowd-pixels.js";
import { numberSheet, sphereSheet } from "./sprites.js";

const MOST_NUMBERED = 500;
// In device pixels.
const SMALLEST_NUMBERED_RADIUS = 6;
const SMALLEST_RADIUS = 0.75;

/**
 * Where each ball goes on a canvas, in its pixels, and which cell of `spheres` shows it.
 * @typedef {{count: number, places: Float32Array, spheres: Sheet}} Placement
 *   `places` holds x, y and cell for each ball.
 */

export class BallPainter {
  #places = new Float32Array(0);
  #spheres = remember(sphereSheet);
  #numbers = remember(numberSheet);
  /** @type {GpuCrowd | PixelCrowd | undefined} */
  #crowd;

  /**
   * @param {CanvasRenderingContext2D} context @param {Picture} picture @param {Camera} camera
   * @param {ViewOptions} options
   */
  draw(context, picture, camera, options) {
    const { width, height } = context.canvas;
    context.resetTransform();
    if (picture.count <= MOST_NUMBERED) {
      const ratio = width / camera.width;
      const placement = this.#place(picture, camera, options, ratio, width, height);
      const radius = picture.ballRadius * camera.scale * ratio;
      this.#drawEach(context, placement, picture.angle, camera.turn, radius);
      return;
    }
    if (!this.#crowd?.usable) this.#crowd = GpuCrowd.create() ?? new PixelCrowd();
    const shown = Math.min(width, height);
    const side = Math.min(shown, this.#crowd.largestSide);
    const ratio = ((width / camera.width) * side) / shown;
    const layer = this.#crowd.paint(this.#place(picture, camera, options, ratio, side, side), side);
    context.drawImage(layer, (width - shown) >> 1, (height - shown) >> 1, shown, shown);
  }

  /**
   * @param {Picture} picture @param {Camera} camera @param {ViewOptions} options
   * @param {number} ratio Of the target canvas's pixels to CSS pixels.
   * @param {number} width @param {number} height
   * @returns {Placement}
   */
  #place({ count, x, y, motion, ballRadius }, camera, options, ratio, width, height) {
    if (this.#places.length !== 3 * count) this.#places = new Float32Array(3 * count);
    const places = this.#places;
    const [xx, xy, yx, yy] = camera.matrix.map((value) => value * ratio);
    const speeds = options.colorBySpeed ? motion : null;
    const colors = speeds ? SPEED_COLORS : BALL_COLORS;
    const cellsPerSpeed = colors.length / options.topSpeed;
    for (let i = 0; i < count; i++) {
      places[3 * i] = width / 2 + xx * x[i] + yx * y[i];
      places[3 * i + 1] = height / 2 + xy * x[i] + yy * y[i];
      places[3 * i + 2] = speeds
        ? Math.min(
            Math.sqrt(speeds.vx[i] ** 2 + speeds.vy[i] ** 2) * cellsPerSpeed,
            colors.length - 1,
          ) | 0
        : i % colors.length;
    }
    const radius = Math.max(ballRadius * camera.scale * ratio, SMALLEST_RADIUS);
    // Rounded, so that dragging a slider does not draw a new sheet for each frame.
    const spheres = this.#spheres(colors, Math.round(4 * radius) / 4);
    return { count, places, spheres };
  }

  /**
   * @param {CanvasRenderingContext2D} context @param {Placement} placement
   * @param {Float32Array} angles @param {number} turn @param {number} radius
   */
  #drawEach(context, { count, places, spheres }, angles, turn, radius) {
    for (let i = 0; i < count; i++) {
      spheres.copy(context, places[3 * i + 2], places[3 * i], places[3 * i + 1]);
    }
    if (radius < SMALLEST_NUMBERED_RADIUS) return;
    // Turning an image blurs it, so numbers are drawn larger and shrunk.
    const drawnRadius = 2 ** (Math.ceil(2 * Math.log2(radius)) / 2);
    const numbers = this.#numbers(2 ** Math.ceil(Math.log2(count)), drawnRadius);
    const scale = radius / drawnRadius;
    for (let i = 0; i < count; i++) {
      const [cos, sin] = [scale * Math.cos(angles[i] + turn), scale * Math.sin(angles[i] + turn)];
      context.setTransform(cos, -sin, sin, cos, places[3 * i], places[3 * i + 1]);
      numbers.copy(context, i, 0, 0);
    }
  }
}

/**
 * Wraps `make` so that it runs only when its arguments change.
 * @template {unknown[]} Args
 * @param {(...args: Args) => Sheet} make
 */
function remember(make) {
  /** @type {{args: Args, sheet: Sheet} | undefined} */
  let last;
  return (/** @type {Args} */ ...args) => {
    if (!last?.args.every((arg, i) => arg === args[i])) last = { args, sheet: make(...args) };
    return last.sheet;
  };
}
