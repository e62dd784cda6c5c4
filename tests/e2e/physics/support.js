import assert from "node:assert/strict";
import { readCsv, simulate } from "../support/programs.js";

export const G = 9.81;

/** A still square with a level floor, 20 m across. */
export const BOX = { sides: 4, radius: 10 * Math.SQRT2, angle: Math.PI / 4, spin: 0 };
export const FLOOR = -10;

export const ELASTIC = {
  wall_restitution: 1,
  ball_restitution: 1,
  wall_friction: 0,
  ball_friction: 0,
};

/** Resolves to one array of balls for tick 0 and for every `every`th tick. */
export async function watch(t, scene, ticks, { every = 1, commands } = {}) {
  const rows = readCsv(await simulate(t, scene, { ticks, every, format: "csv", commands }));
  const frames = [];
  for (const row of rows) (frames[row.tick / every] ??= []).push(row);
  return frames;
}

/** Resolves to the balls after `ticks`. */
export const outcome = async (t, scene, ticks) =>
  (await watch(t, scene, ticks, { every: ticks }))[1];

export function assertNear(actual, expected, tolerance, what = "value") {
  const message = `${what} is ${actual}, not ${expected} within ${tolerance}`;
  assert.ok(Math.abs(actual - expected) <= tolerance, message);
}

export const assertWithin = (actual, expected, share, what) =>
  assertNear(actual, expected, Math.abs(expected) * share, what);

export const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);
export const speed = (ball) => Math.hypot(ball.vx, ball.vy);

export const energy = (balls, { gravity = G, radius = 3, ball_radius }) =>
  sum(balls, (b) => speed(b) ** 2 / 2 + (ball_radius * b.spin) ** 2 / 4 + gravity * (b.y + radius));

export const angularMomentum = (balls, { ball_radius }) =>
  sum(balls, (b) => b.x * b.vy - b.y * b.vx + (ball_radius ** 2 / 2) * b.spin);

/** Kicks that send each ball off at `size` m/s, in directions spread round the circle. */
export const stir = (count, size) =>
  Array.from({ length: count }, (_, i) => ({
    tick: 0,
    type: "kick",
    ball: i + 1,
    impulse: [size * Math.cos(2.4 * i), size * Math.sin(2.4 * i)],
  }));
