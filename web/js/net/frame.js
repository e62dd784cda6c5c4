// Turns a frame message, plain or packed, into typed arrays.
/** @import { Frame, Setting } from "../types.js" */
import { VALUES_A_BALL } from "./message.js";

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const DIGIT_VALUES = new Uint8Array(128);
for (let value = 0; value < DIGITS.length; value++) DIGIT_VALUES[DIGITS.charCodeAt(value)] = value;

/**
 * @param {any} message A parsed `frame`, live or from a recording.
 * @param {Setting} setting The last `scene` notice before it.
 * @returns {Frame}
 */
export function decodeFrame(message, setting) {
  const { tick, epoch, time, radius, bend, kicks = [], pulls = [], goals = [] } = message;
  /** @type {number[][]} */
  const impacts = message.impacts ?? [];
  return {
    tick,
    epoch,
    time,
    clock: message.clock ?? (tick * 1000) / 60,
    lag: message.lag ?? null,
    wallAngle: message.angle,
    scene: setting.scene,
    ballRadius: setting.ball_radius,
    ...(message.balls ? readPlain(message.balls) : readPacked(message.packed, radius)),
    bend: typeof bend === "string" ? readBend(bend, radius) : bend ? new Float32Array(bend) : null,
    stats: message.stats ?? null,
    events: {
      kicks,
      pulls,
      goals,
      impacts: impacts.map(([at, x, y, speed, wall]) => ({ tick: at, x, y, speed, wall })),
    },
  };
}

/**
 * Arrays of `length` numbers that share one allocation.
 * @param {number} count
 * @param {number} length
 */
export function columns(count, length) {
  const all = new Float32Array(count * length);
  return Array.from({ length: count }, (_, i) => all.subarray(i * length, (i + 1) * length));
}

/** @param {number[][] | Float32Array} balls A row for each, or flat from `parseMessage`. */
function readPlain(balls) {
  const flat = balls instanceof Float32Array;
  const count = flat ? balls.length / VALUES_A_BALL : balls.length;
  const [x, y, vx, vy, angle, spin] = columns(VALUES_A_BALL, count);
  for (let i = 0; i < count; i++) {
    const row = flat ? balls : balls[i];
    const at = flat ? VALUES_A_BALL * i : 0;
    x[i] = row[at];
    y[i] = row[at + 1];
    vx[i] = row[at + 2];
    vy[i] = row[at + 3];
    angle[i] = row[at + 4];
    spin[i] = row[at + 5];
  }
  return { count, x, y, angle, motion: { vx, vy, spin } };
}

/** @param {string} text @param {number} at */
const twelveBits = (text, at) =>
  DIGIT_VALUES[text.charCodeAt(at)] * 64 + DIGIT_VALUES[text.charCodeAt(at + 1)];

/** @param {string} text @param {number} radius */
function readPacked(text, radius) {
  const count = Math.floor(text.length / 6);
  const [x, y, angle] = columns(3, count);
  for (let i = 0; i < count; i++) {
    x[i] = ((twelveBits(text, 6 * i) + 0.5) / 2048 - 1) * radius;
    y[i] = ((twelveBits(text, 6 * i + 2) + 0.5) / 2048 - 1) * radius;
    angle[i] = (twelveBits(text, 6 * i + 4) / 2048) * Math.PI;
  }
  return { count, x, y, angle, motion: null };
}

/** @param {string} text @param {number} radius */
function readBend(text, radius) {
  const length = text.length / 2;
  return Float32Array.from({ length }, (_, i) => (twelveBits(text, 2 * i) / 2048 - 1) * radius);
}
