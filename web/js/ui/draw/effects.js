// What people do, drawn over the balls: aims, kicks, pulls and goals.
/** @import { App } from "../../app.js" */
/** @import { Kicker } from "../../kicker.js" */
/** @import { Events, Layer, Picture, Point } from "../../types.js" */
/** @import { Camera } from "../../view/camera.js" */
import { HARDEST_KICK, lengthOf, withLength } from "../../view/aim.js";
import { reducedMotion } from "../dom.js";
import { drawArrow, drawRing, drawTag } from "../shapes.js";

const MOST_EFFECTS = 48;
const LIFE_MS = { kick: 1100, pull: 450, goal: 1500 };

/**
 * It follows `ball`, or stays `at` a place in the world. `size` is a pull's strength.
 * @typedef {{kind: keyof LIFE_MS, color: string, name?: string, ball?: number, at?: Point,
 *   size?: number}} Effect
 */

/** The size of lines and text, which grows with the screen. @param {Camera} camera */
export const unitOf = (camera) => Math.max(Math.min(camera.width, camera.height) / 600, 0.85);

/** @param {Picture} picture @param {Camera} camera @param {number} ball */
export const ballOnScreen = ({ x, y }, camera, ball) => camera.toScreen(x[ball - 1], y[ball - 1]);

export class Effects {
  /** @type {Map<string, Effect & {born: number}>} Oldest first. A key's newest replaces its last. */
  showing = new Map();

  /** @param {App} app @param {Kicker} kicker */
  constructor(app, kicker) {
    this.app = app;
    this.kicker = kicker;
    app.on("picture", (_picture, events) => this.#addEvents(events));
    kicker.on("kick", (ball) => this.#add(`kick ${ball}`, { ...this.#you, kind: "kick", ball }));
    kicker.on("pull", (at, size) => this.#add("own pull", { ...this.#you, kind: "pull", at, size }));
  }

  get #you() {
    return { name: this.app.room?.you.name, color: this.app.room?.you.color ?? "#fff" };
  }

  /** @param {Events} events */
  #addEvents({ kicks, pulls, goals }) {
    // Our own were shown as they left.
    const shown = this.app.source ? null : this.app.room?.you.id;
    for (const { player, ball, name, color } of kicks) {
      if (player !== shown) this.#add(`kick ${ball}`, { kind: "kick", ball, name, color });
    }
    for (const { player, x, y, strength: size, name, color } of pulls) {
      if (player !== shown) this.#add(`pull ${player}`, { kind: "pull", at: { x, y }, size, name, color });
    }
    for (const { ball, team, color } of goals) {
      const teamColor = this.app.room?.match?.teams[team].color ?? color;
      this.#add(`goal ${team}`, { kind: "goal", ball, name: "GOAL!", color: teamColor });
    }
  }

  /** @param {string} key @param {Effect} effect */
  #add(key, effect) {
    this.showing.delete(key);
    this.showing.set(key, { ...effect, born: performance.now() });
    const [oldest] = this.showing.keys();
    if (this.showing.size > MOST_EFFECTS) this.showing.delete(oldest);
  }

  /** @type {Layer} */
  layer = (context, picture, camera) => {
    const now = performance.now();
    for (const [key, effect] of this.showing) {
      const age = (now - effect.born) / LIFE_MS[effect.kind];
      if (age >= 1 || (effect.ball ?? 0) > picture.count) this.showing.delete(key);
      else drawEffect(context, picture, camera, effect, age);
    }
    context.globalAlpha = 1;
    this.#drawAims(context, picture, camera);
  };

  /** @type {Layer} */
  #drawAims = (context, picture, camera) => {
    const unit = unitOf(camera);
    const radius = picture.ballRadius * camera.scale + 3 * unit;
    const { selected, markSelected } = this.app.options;
    const byKeyboard = context.canvas.matches(":focus-visible");
    if (selected && selected <= picture.count && (markSelected || byKeyboard)) {
      drawRing(context, ballOnScreen(picture, camera, selected), radius, "#fff", 2 * unit);
    }
    const { color } = this.#you;
    for (const { ball, impulse, drag } of this.kicker.aims) {
      if (ball > picture.count) continue;
      const at = ballOnScreen(picture, camera, ball);
      const power = lengthOf(this.kicker.affordable(impulse)) / HARDEST_KICK;
      const beyond = (/** @type {number} */ distance) => {
        const { x, y } = withLength(drag, -distance);
        return { x: at.x + x, y: at.y + y };
      };
      drawRing(context, at, radius, color, 3 * unit);
      if (power === 0) continue;
      drawArrow(context, beyond(radius), beyond(radius + (20 + 190 * power) * unit), color, (4 + 4 * power) * unit);
      context.setLineDash([2 * unit, 6 * unit]);
      context.beginPath();
      for (const { x, y } of [beyond(-radius), beyond(-radius - lengthOf(drag))]) context.lineTo(x, y);
      context.stroke();
      context.setLineDash([]);
    }
  };
}

/**
 * @param {CanvasRenderingContext2D} context @param {Picture} picture @param {Camera} camera
 * @param {Effect} effect @param {number} age From 0 to 1.
 */
function drawEffect(context, picture, camera, { kind, color, name, ball, at, size = 0 }, age) {
  const unit = unitOf(camera);
  const place = at ? camera.toScreen(at.x, at.y) : ballOnScreen(picture, camera, ball ?? 1);
  const radius = at ? 0 : picture.ballRadius * camera.scale;
  const still = reducedMotion.matches;
  const spread = still ? 0.2 : 1 - (1 - age) ** 3;
  context.globalAlpha = 1 - age;
  if (kind === "pull") {
    // The rings run on one clock, so that a held pull flows steadily.
    const flow = still ? 0 : (performance.now() / 600) % 1;
    for (const ring of [0, 1, 2]) {
      const share = (ring + (size < 0 ? flow : 1 - flow)) / 3;
      context.globalAlpha = (1 - age) * (1 - share);
      drawRing(context, place, (4 + 60 * share) * unit, color, 3 * unit);
    }
  } else {
    const [reach, width] = kind === "goal" ? [110, 9] : [22, 4];
    drawRing(context, place, radius + reach * spread * unit, color, width * (1 - age / 2) * unit);
  }
  if (!name) return;
  context.globalAlpha = Math.min(3 * (1 - age), 1);
  const top = { x: place.x, y: place.y - radius - (at ? 24 : 6) * unit };
  drawTag(context, top, name, color, (kind === "goal" ? 22 : 13) * unit);
}
