// The presets behave as their notes say, and each lesson gives the values that it predicts.
import assert from "node:assert/strict";
import { test } from "node:test";
import { readCsv, run, simulate } from "../support/programs.js";

async function framesOf(preset, ticks, every = 1) {
  const args = ["--preset", preset, "--ticks", ticks, "--every", every, "--format", "jsonl"];
  const lines = (await run("heptagon-sim", args)).stdout.trim().split("\n").map(JSON.parse);
  return lines.filter((line) => line.type === "frame");
}

const near = (actual, expected, tolerance) =>
  assert.ok(
    Math.abs(actual - expected) <= tolerance,
    `${actual} is not ${expected} ± ${tolerance}`,
  );
const speedOf = (ball) => Math.hypot(ball[2], ball[3]);
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

test("the bounce peaks at y = 0.26 m, then -0.66 m", async () => {
  const heights = (await framesOf("bounce", 220)).map((frame) => frame.balls[0][1]);
  const peaks = heights.filter((y, i) => y > heights[i - 1] && y >= heights[i + 1]);
  near(peaks[0], 0.26, 0.005);
  near(peaks[1], -0.66, 0.005);
});

test("the sliding disc rolls at 2 m/s after 1.02 s, having lost a third of its energy", async () => {
  const frames = await framesOf("rolling", 90);
  assert.ok(frames[58].balls[0][2] > 2.03);
  for (const { balls, stats } of [frames[62], frames[90]]) {
    near(balls[0][2], 2, 0.01);
    near(balls[0][5], -5, 0.025);
    near(stats.energy.friction_loss, 1.5, 0.01);
  }
});

test("only the last ball leaves the cradle", async () => {
  const { balls } = (await framesOf("cradle", 60, 60)).at(-1);
  balls.forEach((ball, i) => near(speedOf(ball), i === 4 ? 2 : 0, 0.001));
});

test("the weightless ball crosses the centre at 1 m/s", async () => {
  const [x, y, vx] = (await framesOf("coriolis", 150, 150)).at(-1).balls[0];
  near(Math.hypot(x, y), 0, 0.001);
  near(vx, 1, 0.001);
});

test("the gas keeps 800 J and settles to a mean speed of 1.77 m/s", async () => {
  const frames = (await framesOf("gas", 1200, 60)).slice(5);
  near(mean(frames.flatMap((frame) => frame.balls.map(speedOf))), 1.77, 0.02);
  near(frames.at(-1).stats.energy.kinetic, 800, 0.8);
});

test("the centrifuge holds every ball to the wall, the outer ones at about 11.3 m/s", async () => {
  const { balls } = (await framesOf("centrifuge", 1200, 1200)).at(-1);
  assert.ok(balls.every(([x, y]) => Math.hypot(x, y) > 2));
  near(mean(balls.filter(([x, y]) => Math.hypot(x, y) > 2.75).map(speedOf)), 11.3, 0.3);
});

test("a default ball bounces higher than its radius, and lower than the heptagon's", async (t) => {
  const rows = readCsv(await simulate(t, { balls: 1 }, { ticks: 180, format: "csv" }));
  const bounce = rows.findIndex((row) => row.vy > 0);
  const peak = rows.findIndex((row, i) => i > bounce && row.vy <= 0);
  const rise = rows[peak].y - rows[bounce].y;
  assert.ok(rise > 0.18 && rise < 3, `it rose ${rise} m`);
});
