// Gases and piles against conservation laws and kinetic theory, through heptagon-sim.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  angularMomentum,
  assertNear,
  assertWithin,
  BOX,
  ELASTIC,
  energy,
  FLOOR,
  speed,
  stir,
  sum,
  watch,
} from "./support.js";

test("elastic balls under gravity keep their energy for a minute", async (t) => {
  const cases = [
    { balls: 20, ball_radius: 0.18 },
    { balls: 20, ball_radius: 0.38, gravity: 50, sides: 5 },
    { balls: 20, ball_radius: 0.001, radius: 50 },
    { balls: 300, ball_radius: 0.08 },
  ];
  for (const each of cases) {
    const scene = { ...ELASTIC, spin: 0, ...each };
    const [first, ...later] = await watch(t, scene, 3600, { every: 120 });
    for (const balls of later) assertWithin(energy(balls, scene), energy(first, scene), 0.0003);
  }
});

test("weightless elastic balls in turning walls keep E - ωL for a minute", async (t) => {
  // The fastest walls are small, so that no ball reaches the speed cap.
  for (const [spin, radius] of [
    [1.2566, 3],
    [-4, 3],
    [12, 1.5],
  ]) {
    const scene = { ...ELASTIC, gravity: 0, spin, radius, ball_radius: 0.06 * radius };
    const [, first, ...later] = await watch(t, scene, 3600, { every: 20, commands: stir(20, 5) });
    const jacobi = (balls) => energy(balls, scene) - spin * angularMomentum(balls, scene);
    for (const balls of later) assertWithin(jacobi(balls), jacobi(first), 0.001, `at spin ${spin}`);
    assert.ok(energy(later.at(-1), scene) > 1.1 * 20 * 12.5, "the walls did no work");
  }
});

test("a gas of a thousand equal speeds relaxes to Maxwell's", async (t) => {
  const scene = { ...ELASTIC, gravity: 0, spin: 0, balls: 1000, ball_radius: 0.03 };
  const frames = await watch(t, scene, 600, { every: 30, commands: stir(1000, 3) });
  const speeds = frames.slice(6).flat().map(speed);
  assertWithin(energy(frames.at(-1), scene), 4500, 0.0001, "the energy");
  for (const below of [1, 2, 3, 4, 6]) {
    const share = speeds.filter((each) => each < below).length / speeds.length;
    assertNear(share, 1 - Math.exp(-((below / 3) ** 2)), 0.015, `the share under ${below} m/s`);
  }
});

test("a thin gas under gravity has a scale height of kT/mg", async (t) => {
  const start = Array.from({ length: 500 }, (_, i) => ({
    x: -9.5 + 0.038 * i,
    y: -9 + (i % 7) * 0.4,
    vx: 3 * Math.cos(2.4 * i),
    vy: 3 * Math.sin(2.4 * i),
  }));
  const frames = await watch(t, { ...BOX, ...ELASTIC, ball_radius: 0.02, start }, 3600, {
    every: 60,
  });
  const balls = frames.slice(15).flat();
  const temperature = sum(balls, (ball) => speed(ball) ** 2 / 2) / balls.length;
  const height = sum(balls, (ball) => ball.y - FLOOR - 0.02) / balls.length;
  assertWithin(9.81 * height, temperature, 0.04, "mg × the mean height");
});

test("an inelastic gas cools by Haff's law, at Enskog's rate", async (t) => {
  const [count, radius, e] = [1024, 0.06, 0.95];
  const start = Array.from({ length: count }, (_, i) => ({
    x: ((i % 32) - 15.5) * 0.625,
    y: (Math.floor(i / 32) - 15.5) * 0.625,
    vx: 8 * Math.cos(2.4 * i),
    vy: 8 * Math.sin(2.4 * i),
  }));
  const scene = { ...BOX, ...ELASTIC, gravity: 0, ball_restitution: e, ball_radius: radius, start };
  const frames = await watch(t, scene, 720, { every: 120 });
  const thermalSpeed = (balls) => Math.sqrt(energy(balls, scene) / count);

  // Each ball has 4√π n r g √T impacts a second, and each impact loses (1 - e²) T.
  const density = count / 20 ** 2;
  const fill = density * Math.PI * radius ** 2;
  const crowding = (1 - (7 * fill) / 16) / (1 - fill) ** 2;
  const slope = Math.sqrt(Math.PI) * density * radius * crowding * (1 - e * e);
  assertWithin((1 / thermalSpeed(frames[6]) - 1 / thermalSpeed(frames[1])) / 10, slope, 0.05);
});

test("a pile of 200 stops, with friction or without", async (t) => {
  const cases = [
    {},
    { sides: 4, ball_friction: 1, wall_friction: 1 },
    { sides: 3, ball_friction: 0, gravity: 30 },
    { ball_friction: 0, wall_friction: 0 },
    { ...ELASTIC, air_drag: 1 },
  ];
  for (const each of cases) {
    const frames = await watch(t, { balls: 200, spin: 0, ...each }, 1860, { every: 60 });
    const [before, after] = frames.slice(-2);
    after.forEach((ball, i) => {
      assertNear(speed(ball), 0, 0.001, "a speed");
      assertNear(
        Math.hypot(ball.x - before[i].x, ball.y - before[i].y),
        0,
        0.001,
        "a second's creep",
      );
    });
  }
});

test("a centrifuge's load turns with it as one body", async (t) => {
  const scene = { balls: 100, gravity: 0, spin: 6, wall_friction: 0.5, ball_friction: 0.5 };
  const [, balls] = await watch(t, scene, 900, { every: 900, commands: stir(100, 3) });
  for (const ball of balls) {
    assertNear(
      Math.hypot(ball.vx + 6 * ball.y, ball.vy - 6 * ball.x),
      0,
      0.005 * 6 * 3,
      "the drift",
    );
  }
});

test("kicks of 40 m/s in walls at 12 rad/s leave 60 balls within a quarter radius", async (t) => {
  const commands = stir(300, 40 - 1e-9).map((kick, i) => ({
    ...kick,
    tick: 2 * i,
    ball: 1 + ((7 * i) % 60),
  }));
  const frames = await watch(t, { balls: 60, ball_radius: 0.18, spin: 12 }, 600, { commands });
  for (const balls of frames) {
    const apart = balls.flatMap((a, i) =>
      balls.slice(0, i).map((b) => Math.hypot(a.x - b.x, a.y - b.y)),
    );
    assert.ok(Math.min(...apart) >= 1.75 * 0.18, `overlap at tick ${balls[0].tick}`);
  }
});
