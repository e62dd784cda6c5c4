import assert from "node:assert/strict";
import { test } from "node:test";
import { apparentForces, heightOf } from "../../../web/js/lab/mechanics.js";
import { History, indexAt } from "../../../web/js/lab/replay/timeline.js";
import { histogram, niceSteps, stopsOf } from "../../../web/js/lab/scales.js";
import { MAX_VOICES, noteFor, SCALES, Voices } from "../../../web/js/lab/sound/notes.js";

const ticksOf = (history) => history.entries.map(({ tick }) => tick);
const near = (actual, expected) =>
  assert.ok(Math.abs(actual - expected) < 1e-3, `${actual} is not ${expected}`);

test("the history keeps a minute", () => {
  const history = new History();
  for (let tick = 0; tick <= 10_000; tick += 2) history.add({ tick, text: "{}" });
  assert.deepEqual([ticksOf(history)[0], history.entries.length], [6400, 1801]);
  assert.deepEqual(
    [0, 6403, 1e9].map((tick) => indexAt(history.entries, tick)),
    [0, 1, 1800],
  );
});

test("the history keeps less where a minute would pass its memory bound", () => {
  const history = new History(1e6);
  for (let tick = 0; tick < 100; tick++) history.add({ tick, text: "a".repeat(99_000) });
  assert.equal(history.entries.length, 10);
  for (let tick = 100; tick < 200; tick++) history.add({ tick, text: "李".padEnd(99_000) });
  assert.deepEqual(ticksOf(history), [195, 196, 197, 198, 199]);
});

test("the history keeps a tick's newest state, and starts again when the server does", () => {
  const history = new History();
  for (const [tick, text] of [
    [5, "a"],
    [6, "b"],
    [6, "c"],
  ])
    history.add({ tick, text });
  assert.deepEqual(
    history.entries.map(({ text }) => text),
    ["a", "c"],
  );
  history.add({ tick: 0, text: "d" });
  assert.deepEqual(ticksOf(history), [0]);
});

test("sliders, axes and bins keep to round numbers", () => {
  assert.deepEqual(stopsOf({ min: -0.2, max: 0.2, step: 0.1 }), [-0.2, -0.1, 0, 0.1, 0.2]);
  const balls = stopsOf({ min: 1, max: 20_000, step: 1, log: true });
  assert.deepEqual(
    [balls.slice(0, 3), balls.slice(98, 101)],
    [
      [1, 2, 3],
      [99, 100, 110],
    ],
  );
  assert.deepEqual(balls.slice(-2), [19_000, 20_000]);
  assert.deepEqual(niceSteps(-3, 47), [-20, 0, 20, 40, 60]);
  assert.deepEqual(niceSteps(0, 0), [0, 0.5]);
  assert.deepEqual(histogram([0, 0.9, 1, 3.9, 50], 4, 4), [2, 1, 0, 2]);
});

test("the apparent forces add up to a free ball's acceleration as seen from the walls", () => {
  const scene = { spin: -1.7, gravity: 9, gravity_angle: Math.PI / 2 }; // gravity points along x
  const ball = { x: 1, y: -0.5, vx: 2, vy: 3 };
  const seen = (t) => {
    const [x, y] = [ball.x + ball.vx * t + 4.5 * t * t, ball.y + ball.vy * t];
    const [cos, sin] = [Math.cos(scene.spin * t), Math.sin(scene.spin * t)];
    return { x: x * cos + y * sin, y: y * cos - x * sin };
  };
  const forces = Object.values(apparentForces(scene, ball));
  for (const axis of ["x", "y"]) {
    const acceleration = (seen(1e-4)[axis] - 2 * seen(0)[axis] + seen(-1e-4)[axis]) / 1e-8;
    near(
      forces.reduce((sum, force) => sum + force[axis], 0),
      acceleration,
    );
  }
});

test("height is the fall to the wall that gravity points at", () => {
  const scene = { sides: 4, radius: 2 * Math.SQRT2, gravity_angle: 0 };
  const square = { scene, wallAngle: Math.PI / 4, ballRadius: 0.5 };
  near(heightOf(square, { x: 1.4, y: 1 }), 2.5);
  near(
    heightOf({ ...square, scene: { ...scene, gravity_angle: Math.PI / 2 } }, { x: 1.4, y: 1 }),
    0.1,
  );
});

test("pitch follows the place on the walls and stays in the scale; loudness follows speed", () => {
  const at = (turn, { speed = 3, wall = 0, wallAngle = 0, scale = SCALES.Pentatonic } = {}) =>
    noteFor(
      { x: Math.cos(turn), y: Math.sin(turn), speed, wall },
      { scene: { radius: 1 }, wallAngle },
      scale,
    );
  for (const scale of Object.values(SCALES)) {
    const keys = Array.from({ length: 62 }, (_, i) => at(i / 10, { scale }).key - 57);
    assert.deepEqual([...new Set(keys)], [...scale, ...scale.map((key) => key + 12)]);
  }
  assert.equal(at(3, { wallAngle: 2 + 20 * Math.PI }).key, at(1).key);
  assert.equal(at(1, { wall: -1 }).key, at(1).key + 12);
  assert.deepEqual(
    [3, 12, 60].map((speed) => at(1, { speed }).loudness),
    [0.5, 1, 1],
  );
  assert.equal(at(1, { speed: 0.2 }), null);
});

test("voices are limited, and quiet notes leave some for loud ones", () => {
  const voices = new Voices();
  const claimed = (loudness, now) =>
    Array.from({ length: 50 }, () => voices.claim({ loudness }, now)).filter((voice) => voice >= 0)
      .length;
  assert.deepEqual(
    [claimed(0.2, 0), claimed(1, 0.1), claimed(1, 1)],
    [4, MAX_VOICES - 4, MAX_VOICES],
  );
});
