// A few balls against the closed forms, through heptagon-sim.
import { test } from "node:test";
import {
  assertNear,
  assertWithin,
  BOX,
  ELASTIC,
  energy,
  FLOOR,
  outcome,
  watch,
} from "./support.js";

const SPACE = { ...BOX, gravity: 0 };

/** A ball at `v` along x strikes a resting one, off centre by `offset` diameters. */
function closedForm({ v, offset, radius, spin, e, mu }) {
  const [nx, ny] = [Math.sqrt(1 - offset ** 2), offset];
  const push = ((1 + e) * v * nx) / 2;
  const slip = -v * ny + spin * radius;
  const grip = Math.sign(slip) * Math.min(mu * push, Math.abs(slip) / 6);
  const [vx, vy] = [push * nx - grip * ny, push * ny + grip * nx];
  const turn = (-2 * grip) / radius;
  return [
    { vx: v - vx, vy: -vy, spin: spin + turn },
    { vx, vy, spin: turn },
  ];
}

for (const [size, radius] of Object.entries({ large: 1.5, usual: 0.18, tiny: 0.001 })) {
  test(`two ${size} balls part as theory says, slow or fast, head-on or glancing`, async (t) => {
    for (const v of [0.01, 2, 40]) {
      for (const [offset, e, mu] of [
        [0, 0.85, 0.15],
        [0.5, 0, 2],
        [0.7, 1, 0],
        [0.98, 0.5, 0.3],
      ]) {
        const spin = (0.3 * v) / radius;
        const x = -2 * radius * Math.sqrt(1 - offset ** 2) - v * 0.041;
        const start = [{ x, vx: v, spin }, { y: 2 * radius * offset }];
        const scene = {
          ...SPACE,
          ball_radius: radius,
          ball_restitution: e,
          ball_friction: mu,
          start,
        };
        const balls = await outcome(t, scene, 6);
        closedForm({ v, offset, radius, spin, e, mu }).forEach((expected, i) => {
          const what = `ball ${i + 1} at ${v} m/s, offset ${offset}:`;
          assertNear(balls[i].vx, expected.vx, 0.0005 * v, `${what} vx`);
          assertNear(balls[i].vy, expected.vy, 0.0005 * v, `${what} vy`);
          assertNear(balls[i].spin * radius, expected.spin * radius, 0.0005 * v, `${what} rim`);
        });
      }
    }
  });
}

test("a near miss at full speed is a miss", async (t) => {
  const start = [{ x: -1, vx: 60 }, { y: 0.00201 }];
  const [passing, resting] = await outcome(t, { ...SPACE, ball_radius: 0.001, start }, 3);
  assertNear(passing.vx, 60, 1e-9);
  assertNear(resting.vy, 0, 0);
});

test("two falling balls meet as they would in space, however slowly", async (t) => {
  const start = [{ y: 5, vy: 0.01 }, { y: 5.362 }];
  const [lower, upper] = await outcome(t, { ...BOX, start }, 30);
  assertWithin(upper.vy - lower.vy, 0.85 * 0.01, 0.0005, "the parting speed");
});

function row({ count, radius, gap, v, y = 0 }) {
  const resting = Array.from({ length: count - 1 }, (_, i) => ({ x: i * (2 * radius + gap), y }));
  return [{ x: -2 * radius - v * 0.03, y, vx: v }, ...resting];
}

test("a struck row hands the blow along, and only the last ball leaves", async (t) => {
  const cases = [
    { count: 5, radius: 0.18, gap: 0.001, v: 2 },
    { count: 12, radius: 0.18, gap: 0.00001, v: 40 },
    { count: 8, radius: 0.002, gap: 0.0001, v: 25 },
    { count: 6, radius: 0.3, gap: 0, v: 0.05 },
    { count: 5, radius: 0.18, gap: 0.001, v: 0.5, y: FLOOR + 0.18 },
  ];
  for (const each of cases) {
    const place = each.y ? BOX : SPACE;
    const scene = { ...place, ...ELASTIC, ball_radius: each.radius, start: row(each) };
    for (const ball of await outcome(t, scene, 6)) {
      const expected = ball.ball === each.count ? each.v : 0;
      assertNear(ball.vx, expected, 0.0005 * each.v, `ball ${ball.ball} of ${each.count}`);
    }
  }
});

/** The final speeds of a row, with every impact taken in order. */
function handOn(start, radius, e) {
  const balls = start.map(({ x, vx = 0 }) => ({ x, vx }));
  for (;;) {
    const waits = balls.slice(1).map((ahead, i) => {
      const closing = balls[i].vx - ahead.vx;
      return closing > 1e-9 ? (ahead.x - balls[i].x - 2 * radius) / closing : Infinity;
    });
    const wait = Math.min(...waits);
    if (wait === Infinity) return balls.map((ball) => ball.vx);
    for (const ball of balls) ball.x += ball.vx * wait;
    const [behind, ahead] = balls.slice(waits.indexOf(wait));
    const given = ((1 + e) / 2) * (behind.vx - ahead.vx);
    behind.vx -= given;
    ahead.vx += given;
  }
}

test("an inelastic row ends as its impacts, taken one by one, say it must", async (t) => {
  for (const [count, gap, v, e] of [
    [6, 0.0005, 10, 0.9],
    [5, 0.001, 1, 0.85],
    [8, 0.0001, 0.3, 0.7],
  ]) {
    const start = row({ count, radius: 0.18, gap, v });
    const balls = await outcome(t, { ...SPACE, ball_restitution: e, start }, 40);
    handOn(start, 0.18, e).forEach((expected, i) => {
      assertNear(balls[i].vx, expected, 0.001 * v, `ball ${i + 1} of ${count}`);
    });
  }
});

test("a row with no restitution moves off as one", async (t) => {
  const start = row({ count: 5, radius: 0.18, gap: 0.001, v: 5 });
  for (const ball of await outcome(t, { ...SPACE, ball_restitution: 0, start }, 30)) {
    assertWithin(ball.vx, 1, 0.005, `ball ${ball.ball}`);
  }
});

test("an elastic ball dropped on a resting one comes back up", async (t) => {
  const start = [{ y: FLOOR + 0.18 }, { y: FLOOR + 2 }];
  const scene = { ...BOX, ...ELASTIC, ball_radius: 0.18, start };
  const frames = await watch(t, scene, 600);
  assertWithin(energy(frames.at(-1), scene), energy(frames[0], scene), 0.0003, "the energy");
  assertNear(
    Math.max(...frames.slice(500).map((balls) => balls[1].y)),
    FLOOR + 2,
    0.01,
    "the peak",
  );
});
