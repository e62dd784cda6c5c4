// One ball against the closed forms, through heptagon-sim.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, assertWithin, BOX, FLOOR, G, outcome, speed, watch } from "./support.js";

test("free flight is exact, with gravity at an angle and with drag", async (t) => {
  for (const air_drag of [0, 0.3, 5]) {
    const start = [{ vx: 3, vy: 4, spin: 2 }];
    const [ball] = await outcome(t, { ...BOX, air_drag, gravity_angle: 0.5, start }, 60);
    const kept = Math.exp(-air_drag);
    const glide = air_drag ? (1 - kept) / air_drag : 1;
    const drop = air_drag ? (1 - glide) / air_drag : 0.5;
    assertNear(ball.x, 3 * glide + G * Math.sin(0.5) * drop, 1e-4, "x");
    assertNear(ball.y, 4 * glide - G * Math.cos(0.5) * drop, 1e-4, "y");
    assertNear(ball.vy, 4 * kept - G * Math.cos(0.5) * glide, 1e-4, "vy");
    assertNear(ball.spin, 2 * kept, 1e-4, "spin");
    assertNear(ball.angle, 2 * glide, 1e-4, "angle");
  }
});

test("a dropped ball rises to e²h", async (t) => {
  const cases = [
    { e: 0.8, height: 2, radius: 0.18, gravity: G },
    { e: 0.1, height: 5, radius: 0.5, gravity: G },
    { e: 0.5, height: 0.05, radius: 0.18, gravity: G },
    { e: 1, height: 15, radius: 0.001, gravity: 50 },
    { e: 0.95, height: 0.3, radius: 0.01, gravity: 0.5 },
  ];
  for (const { e, height, radius, gravity } of cases) {
    const start = [{ y: FLOOR + radius + height }];
    const scene = { ...BOX, wall_restitution: e, ball_radius: radius, gravity, start };
    const [rising] = (await watch(t, scene, 120)).find(([ball]) => ball.vy > 0);
    const peak = rising.y - FLOOR - radius + rising.vy ** 2 / (2 * gravity);
    assertWithin(peak, e * e * height, 0.0005, `the peak at e = ${e}`);
  }
});

test("bounces end when their series does, and the ball then lies still", async (t) => {
  const frames = await watch(t, { ...BOX, start: [{ y: FLOOR + 1.18 }] }, 300);
  const lastMoving = frames.findLastIndex(([ball]) => speed(ball) > 1e-6);
  assertNear(lastMoving / 60, Math.sqrt(2 / G) * (1.8 / 0.2), 0.05, "the time to rest");
  assertNear(frames.at(-1)[0].y, FLOOR + 0.18, 1e-6, "the resting height");
});

test("a sliding disc slows at μg, then rolls at 2/3 of its speed", async (t) => {
  for (const [vx, mu, radius] of [
    [3, 0.15, 0.18],
    [0.1, 0.02, 1],
    [12, 2, 0.001],
  ]) {
    const start = [{ x: -8, y: FLOOR + radius, vx }];
    const frames = await watch(t, { ...BOX, wall_friction: mu, ball_radius: radius, start }, 60);
    assertWithin(frames[6][0].vx, vx - mu * G * 0.1, 0.0005, "the sliding speed");
    assertWithin(frames[60][0].vx, (2 / 3) * vx, 0.0005, "the rolling speed");
    assertWithin(frames[60][0].spin, (-2 / 3) * (vx / radius), 0.0005, "the spin");
  }
});

test("a disc rolls down a slope at 2/3 g sin θ, or slips when friction is too weak", async (t) => {
  const slope = { ...BOX, gravity_angle: 0.5, start: [{ y: FLOOR + 0.18 }] };
  const [rolling] = await outcome(t, { ...slope, wall_friction: 0.5 }, 60);
  assertWithin(rolling.x, (G * Math.sin(0.5)) / 3, 0.0005, "the distance rolled");
  const [slipping] = await outcome(t, { ...slope, wall_friction: 0.1 }, 60);
  assertWithin(
    slipping.vx,
    G * (Math.sin(0.5) - 0.1 * Math.cos(0.5)),
    0.0005,
    "the slipping speed",
  );
});

test("an oblique bounce trades speed for spin, up to the limit of friction", async (t) => {
  for (const wall_friction of [0.05, 1]) {
    const start = [{ y: FLOOR + 0.5, vx: 6, vy: -4, spin: 5 }];
    const [ball] = await outcome(t, { ...BOX, gravity: 0, wall_friction, start }, 30);
    const grip = Math.min(wall_friction * 1.8 * 4, (6 + 5 * 0.18) / 3);
    assertWithin(ball.vx, 6 - grip, 0.0005, "vx");
    assertWithin(ball.spin, 5 - (2 * grip) / 0.18, 0.0005, "spin");
  }
});

test("a turning wall throws a resting ball at (1 + e) times its own speed", async (t) => {
  const scene = { ...BOX, spin: 2, gravity: 0, wall_friction: 0, start: [{ x: 6, y: -9.7 }] };
  const [ball] = (await watch(t, scene, 10)).find(([thrown]) => speed(thrown) > 0);
  const along = Math.sqrt(6 ** 2 + 9.7 ** 2 - 9.82 ** 2);
  assertWithin(speed(ball), 1.8 * 2 * along, 0.0005, "the speed");
});

test("a ball slides out along a smooth turning wall as cosh ωt", async (t) => {
  // It starts at rest on the wall, 1 m from the wall's middle.
  const start = [{ x: 1, y: -9.82, vx: 9.82 * 2, vy: 2 }];
  const [ball] = await outcome(t, { ...BOX, spin: 2, gravity: 0, wall_friction: 0, start }, 60);
  assertWithin(ball.x * Math.cos(2) + ball.y * Math.sin(2), Math.cosh(2), 0.002, "the distance");
});

test("a creeping ball far from the centre keeps its speed", async (t) => {
  const start = [{ x: 40, vx: 0.0001 }];
  const [ball] = await outcome(
    t,
    { radius: 50, spin: 0, gravity: 0, ball_radius: 0.001, start },
    600,
  );
  assert.equal(ball.vx, 0.0001);
  assertNear(ball.x, 40.001, 1e-8, "x");
});
