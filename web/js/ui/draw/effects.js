// What people did a moment ago, drawn in their colour and name: kicks, pulls and goals.
/** @import { App } from "../../app.js" */
/** @import { Kicker } from "../../kicker.js" */
/** @import { Events, Layer, Picture, Point } from "../../types.js" */
/** @import { Camera } from "../../view/camera.js" */
import { reducedMotion } from "../dom.js";
import { drawCaption, drawRing, drawTag } from "../shapes.js";

const MOST_EFFECTS = 32;
// Past this many, new ones are quiet: their names go behind the balls, which stay readable.
const MOST_LOUD = 5;
const LIFE_MS = { kick: 1100, pull: 450, goal: 1300 };

/**
 * It follows `ball`, or stays `at` a place in the world.
 * @typedef {{kind: keyof LIFE_MS, color: string, name: string, ball?: number, at?: Point,
 *   strength?: number, own?: boolean}} Effect
 * @typedef {Effect & {born: number, loud: boolean}} Showing
 */

export class Effects {
  /** @type {Map<string, Showing>} Oldest first. A key's newest replaces its last. */
  showing = new Map();

  /** @param {App} app @param {Kicker} kicker */
  constructor(app, kicker) {
    this.app = app;
    const own = () => ({ name: "", color: "#fff", ...app.room?.you, ball: undefined, own: true });
    kicker.on("kick", (ball) => this.#add(`own kick ${ball}`, { ...own(), kind: "kick", ball }));
    kicker.on("pull", (at, strength) =>
      this.#add("own pull", { ...own(), kind: "pull", at, strength }),
    );
    app.on("picture", (picture, events) => this.#addEvents(picture, events));
  }

  /** @param {Picture} picture @param {Events} events */
  #addEvents(picture, { kicks, pulls, goals }) {
    // Our own were shown as they left.
    const shown = this.app.source ? null : this.app.room?.you.id;
    for (const { player, ball, name, color } of kicks) {
      if (player !== shown) this.#add(`kick ${ball}`, { kind: "kick", ball, name, color });
    }
    for (const { player, x, y, strength, name, color } of pulls) {
      if (player !== shown)
        this.#add(`pull ${player}`, { kind: "pull", at: { x, y }, strength, name, color });
    }
    for (const goal of goals) {
      const { color, symbol = "" } = this.app.room?.match?.teams[goal.team] ?? {
        color: goal.color,
      };
      const at = { x: picture.x[goal.ball - 1], y: picture.y[goal.ball - 1] };
      this.#add(`goal ${goal.team}`, { kind: "goal", at, name: `${symbol} GOAL!`, color });
    }
  }

  /** @param {string} key @param {Effect} effect */
  #add(key, effect) {
    const { showing } = this;
    showing.delete(key);
    const loudOnes = [...showing.values()].filter(({ loud }) => loud).length;
    const loud = effect.own || effect.kind === "goal" || loudOnes < MOST_LOUD;
    showing.set(key, { ...effect, loud, born: performance.now() });
    const stalest = [...showing].find(([, other]) => !other.loud);
    if (showing.size > MOST_EFFECTS && stalest) showing.delete(stalest[0]);
  }

  /** @param {boolean} loud Which of the two kinds to draw. @returns {Layer} */
  layer(loud) {
    return (context, picture, camera) => {
      const now = performance.now();
      for (const [key, effect] of this.showing) {
        const age = (now - effect.born) / LIFE_MS[effect.kind];
        if (age >= 1 || (effect.ball ?? 0) > picture.count) this.showing.delete(key);
        else if (effect.loud === loud) drawEffect(context, picture, camera, effect, age);
      }
    };
  }
}

/**
 * @param {CanvasRenderingContext2D} context @param {Picture} picture @param {Camera} camera
 * @param {Showing} effect @param {number} age From 0 to 1.
 */
function drawEffect(
  context,
  picture,
  camera,
  { kind, color, name, ball = 1, at, strength = 0, loud },
  age,
) {
  const { unit } = camera;
  const place = at ? camera.toScreen(at.x, at.y) : camera.ballOnScreen(picture, ball);
  const radius = at ? 20 * unit : picture.ballRadius * camera.scale;
  const still = reducedMotion.matches;
  if (kind === "pull") {
    // The rings run on one clock, so that a held pull flows steadily.
    const flow = still ? 0 : (performance.now() / 600) % 1;
    for (const ring of [0, 1, 2]) {
      const share = (ring + (strength < 0 ? flow : 1 - flow)) / 3;
      context.globalAlpha = (1 - age) * (1 - share);
      drawRing(context, place, (4 + 60 * share) * unit, color, 3 * unit);
    }
  } else {
    const spread = still ? 0.2 : 1 - (1 - age) ** 3;
    const [reach, width] = kind === "goal" ? [70, 7] : loud ? [22, 4] : [8, 2.5];
    context.globalAlpha = 1 - age;
    drawRing(context, place, radius + reach * spread * unit, color, width * (1 - age / 2) * unit);
  }
  context.globalAlpha = Math.min(3 * (1 - age), 1);
  const top = { x: place.x, y: place.y - radius - 6 * unit };
  if (loud) drawTag(context, top, name, color, (kind === "goal" ? 20 : 13) * unit);
  else drawCaption(context, top, name, color, 11 * unit);
}
