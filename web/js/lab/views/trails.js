// Where balls have been. In a crowd only some leave a trail: more would be a smear, and slow.
/** @import { Layer, Picture } from "../../types.js" */
import { BALL_COLORS } from "../../view/palette.js";

export const MOST_TRAILS = 100;
const SAMPLE_SECONDS = 0.015;
const LONGEST_GAP_SECONDS = 0.5;
const SHADES = 4;

const trailSeconds = (/** @type {number} */ balls) => Math.max(0.6, 5 / balls);

export class Trails {
  /** Oldest first. @type {{time: number, wallAngle: number, points: Float32Array}[]} */
  #samples = [];
  /** The indexes of the balls that are followed. @type {number[]} */
  #balls = [];
  #world = "";

  /** @param {Picture} picture @param {number | null} selected */
  note({ epoch, time, wallAngle, count, x, y }, selected) {
    const stride = Math.ceil(count / MOST_TRAILS);
    const extra = stride > 1 && selected && selected <= count ? [selected - 1] : [];
    const world = `${epoch} ${count} ${extra}`;
    const elapsed = time - (this.#samples.at(-1)?.time ?? -Infinity);
    if (world !== this.#world || elapsed < 0 || elapsed > LONGEST_GAP_SECONDS) {
      this.#world = world;
      this.#samples = [];
      this.#balls = Array.from({ length: Math.ceil(count / stride) }, (_, i) => i * stride).concat(
        extra,
      );
    } else if (elapsed < SAMPLE_SECONDS) return;

    const balls = this.#balls;
    const points = new Float32Array(2 * balls.length);
    balls.forEach((ball, i) => points.set([x[ball], y[ball]], 2 * i));
    const since = time - trailSeconds(count);
    this.#samples = this.#samples.filter((sample) => sample.time > since);
    this.#samples.push({ time, wallAngle, points });
  }

  /**
   * In the rotating frame each point is carried round with the walls, which curves the trail.
   * @param {boolean} rotating
   * @param {Parameters<Layer>} layer
   */
  draw(rotating, ...[pen, picture, camera]) {
    const samples = this.#samples;
    const turns = samples.map((sample) => (rotating ? picture.wallAngle - sample.wallAngle : 0));
    const [cos, sin] = [turns.map(Math.cos), turns.map(Math.sin)];
    pen.transform(...camera.matrix);
    pen.lineWidth = Math.max(
      1.2 / camera.scale,
      Math.min(picture.ballRadius / 4, picture.scene.radius / 120),
    );
    pen.lineJoin = "bevel";
    pen.strokeStyle = picture.count > MOST_TRAILS ? "#fff" : BALL_COLORS[0];
    for (let shade = 0; shade < SHADES; shade++) {
      const [first, last] = [shade, shade + 1].map((n) =>
        Math.floor((n * (samples.length - 1)) / SHADES),
      );
      pen.globalAlpha = (0.7 * (shade + 1)) / SHADES;
      pen.beginPath();
      for (let at = 0; at < 2 * this.#balls.length; at += 2) {
        for (let i = first; i <= last; i++) {
          const x = samples[i].points[at];
          const y = samples[i].points[at + 1];
          if (i === first) pen.moveTo(x * cos[i] - y * sin[i], x * sin[i] + y * cos[i]);
          else pen.lineTo(x * cos[i] - y * sin[i], x * sin[i] + y * cos[i]);
        }
      }
      pen.stroke();
    }
  }
}
