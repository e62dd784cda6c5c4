// The quantities that the views and instruments derive from a picture, in the world's axes.
/** @import { Picture, Point, Scene } from "../types.js" */

const PEAKS_KEPT = 4;
const LEAST_PEAK = 0.005; // m; a ball at rest has none

/** The direction of gravity. @param {Scene} scene @returns {Point} */
export const downward = ({ gravity_angle: turn }) => ({ x: Math.sin(turn), y: -Math.cos(turn) });

/** The selected ball, or the first. @param {Picture} picture @param {number | null} selected */
export function ballOf({ count, x, y, motion }, selected) {
  const i = selected && selected <= count ? selected - 1 : 0;
  const [vx, vy, spin] = [motion?.vx[i] ?? NaN, motion?.vy[i] ?? NaN, motion?.spin[i] ?? NaN];
  return { number: i + 1, x: x[i], y: y[i], vx, vy, spin };
}

/**
 * How far a ball could fall before it touched a wall.
 * @param {Picture} picture
 * @param {Point} ball
 */
export function heightOf({ scene, wallAngle, ballRadius }, { x, y }) {
  const down = downward(scene);
  const reach = scene.radius * Math.cos(Math.PI / scene.sides) - ballRadius;
  let height = Infinity;
  for (let wall = 0; wall < scene.sides; wall++) {
    const normal = wallAngle + ((2 * wall + 1) * Math.PI) / scene.sides;
    const [nx, ny] = [Math.cos(normal), Math.sin(normal)];
    const slope = nx * down.x + ny * down.y;
    if (slope > 0.01) height = Math.min(height, (reach - nx * x - ny * y) / slope);
  }
  return height;
}

/**
 * What accelerates a free ball as seen from the walls.
 * @param {Scene} scene
 * @param {Point & {vx: number, vy: number}} ball
 */
export function apparentForces(scene, { x, y, vx, vy }) {
  const { spin, gravity } = scene;
  const down = downward(scene);
  return {
    gravity: { x: gravity * down.x, y: gravity * down.y },
    centrifugal: { x: spin * spin * x, y: spin * spin * y },
    Coriolis: { x: 2 * spin * (vy - spin * x), y: -2 * spin * (vx + spin * y) },
  };
}

/** @param {Picture} picture */
export function speedsOf({ motion }) {
  const speeds =
    motion?.vx.map((vx, i) => Math.sqrt(vx * vx + motion.vy[i] ** 2)) ?? new Float32Array(0);
  let [sum, squares] = [0, 0];
  for (const speed of speeds) {
    sum += speed;
    squares += speed * speed;
  }
  return { speeds, mean: sum / speeds.length, rms: Math.sqrt(squares / speeds.length) };
}

/** The heights at which one ball has stopped rising. */
export class Peaks {
  /** Oldest first. @type {number[]} */
  heights = [];
  #subject = "";
  /** Its height in the last frame, if it was rising then. @type {number | null} */
  #rising = null;

  /** @param {Picture} frame @param {number | null} selected */
  note(frame, selected) {
    const ball = ballOf(frame, selected);
    const subject = `${frame.epoch} ${ball.number}`;
    if (subject !== this.#subject)
      [this.#subject, this.heights, this.#rising] = [subject, [], null];
    const down = downward(frame.scene);
    const falling = ball.vx * down.x + ball.vy * down.y;
    const height = heightOf(frame, ball);
    const peak = this.#rising !== null && falling >= 0 ? Math.max(this.#rising, height) : 0;
    if (peak > LEAST_PEAK) this.heights = [...this.heights, peak].slice(-PEAKS_KEPT);
    this.#rising = falling < 0 ? height : null;
  }
}
