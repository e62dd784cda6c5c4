import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "../support/programs.js";
import { join } from "../support/socket.js";
import {
  ballOnScreen,
  inApp,
  openViewer,
  PHONE,
  pixelAt,
  untilApp,
  worldOnScreen,
} from "../support/viewer.js";
import { assertNear, countPixels, nextEvent, startWorld, STILL } from "./support.js";

const brightness = ([red, green, blue]) => red + green + blue;
const isBall = ([red, , blue, alpha]) => alpha > 200 && red > blue + 30;
const isWall = ([red, , blue, alpha]) => alpha > 200 && blue > red;

/** Loads a scene in a paused room, and waits until the page shows it. */
async function show(host, page, scene, ticks) {
  await host.must({ type: "load", scene });
  if (ticks) await host.must({ type: "step", ticks });
  const { epoch, tick } = host.last("frame");
  await untilApp(
    page,
    ({ picture }, at) => picture.epoch === at.epoch && picture.tick === at.tick,
    { epoch, tick },
  );
}

/** The pixel of a ball that is this many radii right of and below its centre. */
async function pixelOfBall(page, ball, right, down) {
  const { x, y, radius } = await ballOnScreen(page, ball);
  return pixelAt(page, { x: x + right * radius, y: y + down * radius });
}

test("the picture", async (t) => {
  const { server, host } = await startWorld(t, STILL, { paused: true });
  const page = await openViewer(t, server.url);

  await t.test("a ball has its colour, and its number turns while its light stays", async () => {
    for (const angle of [0, Math.PI / 2]) {
      await show(host, page, { ...STILL, ball_radius: 0.9, start: [{ angle }] });
      const at = (right, down) => pixelOfBall(page, 1, right, down);
      const lit = await at(-0.45, -0.5);
      assert.ok(brightness(lit) > brightness(await at(0.55, 0.6)) + 150);
      const color = await at(-0.7, 0.1);
      [0xf8, 0xb8, 0x62].forEach((part, i) => assertNear(color[i], part, 12));
      // The stem of the 1 stands upright, or lies level.
      const stem = angle ? await at(-0.2, 0) : await at(0, -0.2);
      const beside = angle ? await at(0, -0.3) : await at(0.3, 0);
      assert.ok(brightness(stem) < 100 && brightness(beside) > 400, `${stem} and ${beside}`);
    }
  });

  await t.test("a soft wall is drawn where it has bent to", async () => {
    const scene = {
      ...STILL,
      sides: 4,
      angle: Math.PI / 4,
      wall_softness: 1,
      start: [{ x: 1.7, vx: 15 }],
    };
    await show(host, page, scene);
    const middleOfRightWall = 3 * 7 + 3;
    while (!(host.last("frame").bend[middleOfRightWall] > 0.1)) {
      assert.ok(
        (await host.must({ type: "step" })) && host.last("frame").time < 1,
        "it never bent",
      );
    }
    const { tick, bend } = host.last("frame");
    await untilApp(page, ({ picture }, wanted) => picture.tick === wanted, tick);
    const straight = 3 / Math.SQRT2 + 0.015;
    const wallAt = async (x) => isWall(await pixelAt(page, await worldOnScreen(page, { x, y: 0 })));
    assert.deepEqual(
      [await wallAt(straight), await wallAt(straight + bend[middleOfRightWall])],
      [false, true],
    );
  });

  await t.test("a large world comes packed, unless a view needs speeds", async () => {
    await show(host, page, { gravity: 0, balls: 3000 });
    await untilApp(page, ({ picture }) => picture.motion === null);
    await inApp(page, (app) => app.setOptions({ colorBySpeed: true }));
    await untilApp(page, ({ picture }) => picture.motion);
    const [red, , blue] = await pixelOfBall(page, 1, 0, 0);
    assert.ok(blue > red, "a ball at rest is blue");
    await inApp(page, (app) => app.setOptions({ colorBySpeed: false }));
    await untilApp(page, ({ picture }) => picture.motion === null);
    await show(host, page, STILL);
    await untilApp(page, ({ picture }) => picture.motion);
  });
});

const GRAPHICS = {
  "with no WebGL": () => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind) {
      return kind === "2d" ? getContext.call(this, kind) : null;
    };
  },
  // The browser's software WebGL stands in for a GPU.
  "with WebGL, even after losing its context": () => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind) {
      const context = getContext.call(this, kind);
      if (kind !== "2d") window.gl = context;
      return context;
    };
    WebGL2RenderingContext.prototype.getParameter = () => "A graphics card";
  },
};

for (const [name, script] of Object.entries(GRAPHICS)) {
  test(`a crowd of balls is drawn in place ${name}`, async (t) => {
    const start = Array.from({ length: 600 }, (_, i) => ({
      x: (i % 25) * 0.12 - 1.8,
      y: Math.floor(i / 25) * 0.12 - 1,
    }));
    const { server } = await startWorld(t, { ball_radius: 0.04, start }, { paused: true });
    const page = await openViewer(t, server.url, {
      prepare: (opening) => opening.addInitScript(script),
    });
    async function check() {
      for (const ball of [1, 25, 600]) {
        await until(async () => isBall(await pixelOfBall(page, ball, 0, 0)));
        assert.ok(!isBall(await pixelOfBall(page, ball, 1.5, 1.5)));
      }
    }
    await check();
    assert.equal(await page.evaluate(() => Boolean(window.gl)), name.includes("with WebGL"));
    await page.evaluate(() => {
      window.gl?.getExtension("WEBGL_lose_context").loseContext();
      return new Promise(requestAnimationFrame);
    });
    await check();
  });
}

test("at any pixel ratio, zoom and rotation, the picture is sharp and a tap hits the ball under it", async (t) => {
  const scene = {
    ...STILL,
    start: [
      { x: 1.5, y: 1 },
      { x: 1.5, y: 0.6 },
      { x: 1.9, y: 1 },
    ],
  };
  const { server, host } = await startWorld(t, scene, { paused: true });
  const page = await openViewer(t, server.hostUrl, PHONE);
  const session = await page.context().newCDPSession(page);
  const screens = [
    [360, 640, 2.625],
    [640, 360, 2.625],
    [640, 360, 1.25],
    [427, 240, 1.875],
  ];
  for (const [index, [width, height, deviceScaleFactor]] of screens.entries()) {
    await session.send("Emulation.setDeviceMetricsOverride", {
      width,
      height,
      deviceScaleFactor,
      mobile: true,
    });
    const wanted = String([width, height].map((side) => Math.round(side * deviceScaleFactor)));
    await until(
      async () => (await page.$eval("#canvas", (c) => `${c.width},${c.height}`)) === wanted,
    );
    const ball = (index % 3) + 1;
    // The name on the last kick may cover it for a moment.
    await until(async () => isBall(await pixelOfBall(page, ball, -0.6, -0.4)));
    const { x, y } = await ballOnScreen(page, ball);
    await page.touchscreen.tap(x, y);
    assert.equal((await nextEvent(host, "kicks")).ball, ball);
  }
});

test("another player's kick shows in their colour", async (t) => {
  const { server } = await startWorld(t);
  const page = await openViewer(t, server.url);
  const other = await join(t, server, { name: "Ada" });
  const { color } = other.welcome.you;
  assert.equal(await countPixels(page, color), 0);
  await until(async () => {
    await other.must({ type: "kick", ball: 1, impulse: [0, 0.01] });
    return (await countPixels(page, color)) > 100;
  });
});
