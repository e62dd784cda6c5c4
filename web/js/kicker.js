// This player's kicks and pulls, on their way from any kind of input to the server.
/** @import { App } from "./app.js" */
/** @import { Point } from "./types.js" */
import { Emitter } from "./emitter.js";
import { HARDEST_KICK, lengthOf, withLength } from "./view/aim.js";

// Keeps a kick of the greatest size from being rounded past it.
const SAFE_SHARE = 0.999;

/**
 * A kick being lined up. `drag` is how far the pointer has pulled back, in CSS pixels.
 * @typedef {{ball: number, impulse: Point, drag: Point}} Aim
 */

/**
 * Its events fire as a command leaves, so that feedback does not wait for the server.
 * @extends {Emitter<{kick: [ball: number, impulse: Point], pull: [at: Point, strength: number]}>}
 */
export class Kicker extends Emitter {
  /** @type {Set<Aim>} */
  aims = new Set();
  #app;
  /** `pace` is the match's seconds for each of ours, since `at`. */
  #known = { energy: 0, at: 0, pace: 1 };
  /** @type {string | undefined} */
  #phase;

  /** @param {App} app */
  constructor(app) {
    super();
    this.#app = app;
    app.on("room", ({ match }) => {
      // Settled first, as the notice may change the rate of recharging.
      if (match?.phase === this.#phase) return this.#setEnergy(this.energy);
      const full = this.#phase === "countdown" || match?.phase === "countdown";
      this.#setEnergy(full ? Infinity : 0);
      this.#phase = match?.phase;
    });
  }

  /** What the server last said, and the recharge since. Infinite outside a match. */
  get energy() {
    const limits = this.#app.room?.match?.energy;
    if (!limits) return Infinity;
    const { energy, at, pace } = this.#known;
    const seconds = (pace * (performance.now() - at)) / 1000;
    return Math.min(energy + limits.recharge * seconds, limits.max);
  }

  get #mayKick() {
    const { room, status } = this.#app;
    if (status !== "online" || (this.#phase ?? "playing") !== "playing") return false;
    return room?.you.host || (!room?.paused && room?.rules.guests !== "watch");
  }

  get mayPull() {
    const room = this.#app.room;
    return room?.mode !== "match" && (room?.you.host || room?.rules.guests === "pull");
  }

  get #leastCost() {
    return this.#app.room?.match?.energy.least ?? 0;
  }

  /**
   * As much of an impulse as the server would take.
   * @param {Point} impulse
   */
  affordable(impulse) {
    const most = Math.min(HARDEST_KICK, Math.max(this.energy, this.#leastCost)) * SAFE_SHARE;
    return lengthOf(impulse) > most ? withLength(impulse, most) : impulse;
  }

  /** @param {number} ball @param {Point} wanted */
  async kick(ball, wanted) {
    const impulse = this.affordable(wanted);
    const left = this.energy - Math.max(lengthOf(impulse), this.#leastCost);
    // The server decides, but a kick that it will likely refuse should not look as if it landed.
    const likely = this.#mayKick && left >= 0;
    if (likely) {
      this.#setEnergy(left);
      this.emit("kick", ball, impulse);
    }
    const answer = await this.#app.command({ type: "kick", ball, impulse: [impulse.x, impulse.y] });
    if (answer.energy !== undefined) this.#setEnergy(answer.energy);
    if (answer.type === "ok" && !likely) this.emit("kick", ball, impulse);
  }

  /** @param {Point} point @param {number} strength */
  pull(point, strength) {
    const reach = 2 * (this.#app.room?.scene.radius ?? 0) * SAFE_SHARE;
    const at = lengthOf(point) > reach ? withLength(point, reach) : point;
    this.emit("pull", at, strength);
    this.#app.command({ type: "pull", ...at, strength });
  }

  /** @param {number} energy */
  #setEnergy(energy) {
    const { paused, speed = 1 } = this.#app.room ?? {};
    this.#known = { energy, at: performance.now(), pace: paused ? 0 : speed };
  }
}
