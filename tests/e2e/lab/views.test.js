import assert from "node:assert/strict";
import { test } from "node:test";
import { pausedLab, reading, turn, untilReading } from "../support/lab.js";
import { until } from "../support/programs.js";
import { inApp, pixelAt, untilApp, worldOnScreen } from "../support/viewer.js";

// A weightless ball that will reach the centre in 2 s, and one that stays put.
const SCENE = {
  sides: 12,
  spin: 1,
  gravity: 0,
  ball_radius: 0.1,
  start: [{ x: -2, vx: 1 }, { y: -2 }],
};

/** The lightest pixel within two of a point of the world, as [r, g, b]. */
const lightestNear = (page, point) =>
  inApp(
    page,
    ({ camera }, { x, y }) => {
      const at = camera.toScreen(x, y);
      const { data } = document
        .querySelector("#canvas")
        .getContext("2d")
        .getImageData(at.x - 2, at.y - 2, 5, 5);
      const pixels = Array.from({ length: 25 }, (_, i) =>
        [0, 1, 2].map((c) => (data[4 * i + c] * data[4 * i + 3]) / 255),
      );
      return pixels.sort((a, b) => b[0] + b[1] + b[2] - a[0] - a[1] - a[2])[0];
    },
    point,
  );
const isInked = async (page, point) => Math.max(...(await lightestNear(page, point))) > 95;

/** Checks that a switch inks a point of the world, and clears it again. */
async function assertDraws(page, name, point) {
  await until(async () => !(await isInked(page, point)), `no ${name} yet`);
  await turn(page, name);
  await until(() => isInked(page, point), name);
  await turn(page, name, false);
  await until(async () => !(await isInked(page, point)), `${name} to go`);
}

test("the views", async (t) => {
  const { host, page } = await pausedLab(t, SCENE, "Views");
  async function stepSlowly(steps) {
    for (let step = 0; step < steps; step++) {
      const { tick } = await host.must({ type: "step", ticks: 10 });
      await untilApp(page, ({ picture }, wanted) => picture.tick >= wanted, tick);
    }
  }

  await t.test("a velocity arrow reaches 0.15 s ahead", async () => {
    await host.must({ type: "kick", ball: 2, impulse: [0, 6] });
    await assertDraws(page, "Velocity arrows", { x: 0, y: -1.15 });
  });

  await t.test("colour by speed goes from blue to yellow", async () => {
    await host.must({
      type: "load",
      scene: { ...SCENE, ball_radius: 0.4, start: [{ x: -1 }, { x: 1, vx: 30 }] },
    });
    await turn(page, "Colour by speed");
    const blueness = async (x) => {
      const [red, , blue] = await pixelAt(page, await worldOnScreen(page, { x: x - 0.3, y: 0 }));
      return blue - red;
    };
    await until(async () => (await blueness(-1)) > 40 && (await blueness(1)) < -40);
    await page.locator(".lab-scale", { hasText: "32 m/s" }).waitFor();
    await turn(page, "Colour by speed", false);
    await host.must({ type: "load", scene: SCENE });
  });

  await t.test("the walls' velocity grid, and the vertices and spin", async () => {
    await assertDraws(page, "Wall velocity grid", { x: 15 / 7, y: 0.12 });
    await assertDraws(page, "Vertices and spin", { x: 0, y: 0.42 });
  });

  await t.test("a trail is straight, and curves in the rotating frame", async () => {
    // Where the ball was after 1 s, and that point of the turning floor half a second later.
    const passed = { x: -1, y: 0 };
    const carried = { x: -Math.cos(0.5), y: -Math.sin(0.5) };
    await turn(page, "Trails");
    await stepSlowly(9);
    await until(() => isInked(page, passed));
    assert.equal(await isInked(page, carried), false);
    await turn(page, "Rotating frame");
    await until(() => isInked(page, carried));
    assert.equal(await isInked(page, passed), false);
    const vertex = await inApp(page, ({ camera, picture }) => camera.turn + picture.wallAngle);
    assert.ok(Math.abs(vertex - Math.PI / 2) < 1e-6);
  });

  await t.test("a selected ball shows its gravity, centrifugal and Coriolis arrows", async () => {
    await page.evaluate(() => {
      const { fillText } = CanvasRenderingContext2D.prototype;
      window.labels = new Set();
      CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
        window.labels.add(text);
        fillText.call(this, text, ...place);
      };
    });
    await host.must({ type: "set", values: { gravity: 3 } });
    await page.locator("#canvas").press("]");
    // At x = -0.5, moving at (1, 0) past a floor that moves at (0, -0.5).
    const expected = ["gravity 3.0 m/s²", "centrifugal 0.5 m/s²", "Coriolis 2.2 m/s²"];
    await page.waitForFunction((all) => all.every((label) => window.labels.has(label)), expected);
    const [red, green] = await lightestNear(page, { x: -0.5, y: -0.8 });
    assert.ok(green > red + 40, "gravity's arrow points down");
  });

  await t.test("the diagnostics and the network graph", async () => {
    await turn(page, "Diagnostics");
    await untilReading(page, "Top speed", 1);
    await untilReading(page, "Wall angle", Math.PI / 2 + 1.5, 0.01);
    assert.equal(await reading(page, "Balls outside"), "0");
    await turn(page, "Network graph");
    await host.must({ type: "resume" });
    await until(async () => Number(await reading(page, "Received")) > 1);
    await host.must({ type: "pause" });
  });

  await t.test(
    "a large world is sent plain frames only while a view needs velocities",
    async () => {
      await turn(page, "Rotating frame", false);
      await host.must({ type: "load", scene: { balls: 10_000 } });
      await untilApp(page, ({ picture }) => picture.count === 10_000 && !picture.motion);
      await turn(page, "Velocity arrows");
      await untilApp(page, ({ picture }) => picture.motion !== null);
      await turn(page, "Velocity arrows", false);
      await untilApp(page, ({ picture }) => !picture.motion);
    },
  );
});
