/** @import { Picture, Point } from "../types.js" */

// The share of the shorter side that the polygon's circle takes; the rest is for walls and goals.
const FILL = 0.93;

/** Maps the world (metres, y up) to the canvas (CSS pixels, y down). */
export class Camera {
  width = 1;
  height = 1;
  /** CSS pixels to a metre. */
  scale = 1;
  /** How far the world is turned on the screen, counter-clockwise. */
  turn = 0;
  #cos = 1;
  #sin = 0;

  /** @param {Picture} picture @param {boolean} rotating Whether to turn with the walls. */
  frame({ scene, wallAngle }, rotating) {
    this.scale = (FILL * Math.min(this.width, this.height)) / (2 * scene.radius);
    this.turn = rotating ? (scene.angle ?? Math.PI / 2) - wallAngle : 0;
    this.#cos = Math.cos(this.turn);
    this.#sin = Math.sin(this.turn);
  }

  /** A measure for lines and text, which grows with the screen: about a pixel on a laptop. */
  get unit() {
    return Math.max(Math.min(this.width, this.height) / 600, 0.85);
  }

  /**
   * For `context.transform(...camera.matrix)`, after which one draws in metres.
   * @returns {[number, number, number, number, number, number]}
   */
  get matrix() {
    const [cos, sin] = [this.#cos * this.scale, this.#sin * this.scale];
    return [cos, -sin, -sin, -cos, this.width / 2, this.height / 2];
  }

  /** @param {number} x @param {number} y @returns {Point} */
  toScreen(x, y) {
    return {
      x: this.width / 2 + this.scale * (x * this.#cos - y * this.#sin),
      y: this.height / 2 - this.scale * (x * this.#sin + y * this.#cos),
    };
  }

  /** @param {Picture} picture @param {number} ball */
  ballOnScreen({ x, y }, ball) {
    return this.toScreen(x[ball - 1], y[ball - 1]);
  }

  /** @param {number} x @param {number} y @returns {Point} */
  toWorld(x, y) {
    return this.unturn((x - this.width / 2) / this.scale, (this.height / 2 - y) / this.scale);
  }

  /**
   * The world's vector for one that the viewer sees.
   * @param {number} right
   * @param {number} up
   */
  unturn(right, up) {
    return { x: right * this.#cos + up * this.#sin, y: up * this.#cos - right * this.#sin };
  }
}
