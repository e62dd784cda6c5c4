import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scratchFolder, until } from "../support/programs.js";
import { startRelay } from "../support/relay.js";
import { around, isBall, isColor, openSdl } from "../support/sdl.js";
import { startServer } from "../support/server.js";
import { connect, joinAsHost } from "../support/socket.js";
import { MIDDLE, STILL, WALL, openTable } from "./support.js";

const VELOCITY = "#7fd8ff";
const PANEL = "#141a2b";
const brightness = ([r, g, b]) => r + g + b;

test("the picture shows what the world holds", async (t) => {
  const { server, host, client } = await openTable(t, { paused: true });
  const load = (scene) => host.must({ type: "load", scene: { ...STILL, ...scene } });
  const showsNear = (matches, point, reach = 3) =>
    client.shows(
      (screen) => screen.find(matches, around(client.onScreen(point), reach)).length > 0,
    );

  await t.test("a number turns with its ball, and the light does not", async () => {
    // The 1 is a tall dark bar, or a wide one after a quarter turn.
    const isInk = ([r, g, b]) => r < 75 && r > g && g > b;
    const spread = (points, axis) => new Set(points.map((point) => point[axis])).size;
    for (const [angle, long, short] of [
      [0, "y", "x"],
      [Math.PI / 2, "x", "y"],
    ]) {
      await load({ ball_radius: 1.5, start: [{ angle }] });
      const screen = await client.shows((shot) => {
        const ink = shot.find(isInk, around(client.onScreen(MIDDLE), 50));
        return spread(ink, long) > 55 && spread(ink, long) > 1.2 * spread(ink, short) && shot;
      });
      const [lit, shaded] = [-0.9, 0.9].map((x) => screen.at(client.onScreen({ x, y: -x })));
      assert.ok(brightness(lit) > 1.4 * brightness(shaded), `${lit} against ${shaded}`);
    }
  });

  await t.test("velocity arrows point ahead, and trails lie behind", async () => {
    await load({ start: [{ x: -2, vx: 6 }] });
    await client.press("v", "t");
    await showsNear(isColor(VELOCITY, 40), { x: -1.14, y: 0 });
    for (const x of [-1, 0, 1]) {
      await host.must({ type: "step", ticks: 10 });
      await client.showsBallAt({ x, y: 0 });
    }
    await showsNear(isBall, { x: 0.2, y: 0 });
    await client.press("v", "t");
    const path = { left: 200, right: 355, top: 170, bottom: 190 };
    await client.shows((screen) => screen.find(isBall, path).length === 0);
  });

  await t.test("in the rotating frame the walls stand still and the balls go round", async () => {
    await load({ spin: Math.PI / 2, start: [{ x: 1.5 }] });
    await host.must({ type: "step", ticks: 60 });
    await client.showsBallAt({ x: 1.5, y: 0 });
    await client.press("o");
    await client.showsBallAt({ x: 0, y: -1.5 });
    await showsNear(isColor(WALL), { x: 0, y: 3 });
    await client.press("o");
  });

  await t.test("a soft wall is drawn bent", async () => {
    const square = { sides: 4, angle: Math.PI / 4, wall_softness: 1, ball_radius: 0.3 };
    await load({ ...square, start: [{ y: -1.7, vy: -15 }] });
    // The floor is wall 2, and its middle node is the fourth.
    const dent = () => host.last("frame").bend[2 * 7 + 3];
    await until(async () => (await host.must({ type: "step" })) && dent() > 0.15);
    await showsNear(isColor(WALL, 40), { x: 0, y: -3 / Math.SQRT2 - dent() - 0.02 }, 2);
  });

  await t.test("diagnostics appear and go", async () => {
    const card = { left: 15, right: 170, top: 60, bottom: 270 };
    const covered = (screen) => screen.find(isColor(PANEL, 2), card).length > 20_000;
    await client.press("i");
    await client.shows(covered);
    await client.press("i");
    await client.shows((screen) => !covered(screen));
  });

  await t.test("names in other scripts get their own glyphs, and emoji their colours", async () => {
    const row = { left: 24, right: 150, top: 83, bottom: 98 };
    const ink = (screen) => JSON.stringify(screen.find((pixel) => brightness(pixel) > 250, row));
    const seen = new Set([ink(client.screenshot())]);
    const guest = await connect(t, server);
    // Missing glyphs would be the same box each time.
    for (const name of ["<b>Ada</b>", "李", "明"]) {
      guest.send({ type: "hello", name });
      seen.add(await client.shows((screen) => !seen.has(ink(screen)) && ink(screen)));
    }
    guest.send({ type: "hello", name: "🍊".repeat(200) });
    await client.shows((screen) => screen.find(isBall, row).length > 200);
    assert.deepEqual(client.screenshot().find(isBall, { ...row, left: 150, right: 200 }), []);
  });
});

test("a large world comes packed, unless arrows need its velocities", async (t) => {
  const server = await startServer(t);
  const host = await joinAsHost(t, server);
  const relay = await startRelay(t, server);
  const client = await openSdl(t, relay.url);
  const gets = (member) =>
    until(
      () =>
        relay.heard
          .match(/"(packed":"|balls":\[)/g)
          ?.at(-1)
          .includes(member),
      member,
    );
  await gets("balls");
  await host.must({ type: "set", values: { balls: 500 } });
  await gets("packed");
  await client.shows((screen) => screen.find(isBall).length > 10_000);
  await client.press("v");
  await gets("balls");
  await client.press("v", "i");
  await gets("packed");
  await until(() => relay.heard.includes('"diagnostics"'));
});

test("sound is off until asked for, silent at rest, and comes from the side of an impact", async (t) => {
  const file = join(scratchFolder(t), "sound.raw");
  const { host, client } = await openTable(t, {
    scene: { ...STILL, sides: 4, angle: Math.PI / 4, wall_restitution: 0, start: [MIDDLE] },
    env: { SDL_AUDIODRIVER: "disk", SDL_DISKAUDIOFILE: file },
  });
  const samples = () => {
    const bytes = existsSync(file) ? readFileSync(file) : Buffer.alloc(0);
    return Array.from({ length: bytes.length >> 2 }, (_, i) => Math.abs(bytes.readFloatLE(4 * i)));
  };
  const peak = (channel) =>
    samples().reduce((most, value, i) => (i % 2 === channel ? Math.max(most, value) : most), 0);
  assert.ok(!existsSync(file));
  await client.press("s");
  await until(() => samples().length > 10_000);
  assert.equal(peak(0), 0);

  // Again if need be: an impact that passes while the machine is busy is rightly dropped.
  await until(async () => {
    await host.must({ type: "reset" });
    await host.must({ type: "kick", ball: 1, impulse: [-10, 0] });
    const { tick } = await host.next("frame", ({ impacts }) => impacts);
    await host.next("frame", (frame) => frame.tick > tick + 20);
    return peak(0) > 0.1;
  });
  assert.ok(peak(0) > 2 * peak(1) && peak(0) < 1, `${peak(0)} left, ${peak(1)} right`);
});

test("the QR code holds the guest link and never the key", async (t) => {
  const link = "https://example.org/lab/";
  const { client } = await openTable(t, { flags: ["--public-url", link] });
  await client.press("j");
  const path = join(scratchFolder(t), "screen.png");
  await client.shows((screen) => screen.find(isColor("#ffffff", 0)).length > 30_000);
  await client.screenshot().save(path);
  assert.equal(
    String(execFileSync("zbarimg", ["--raw", "--quiet", "--nodbus", path])),
    `${link}\n`,
  );
});

test("full screen comes and goes, and a loopback server's invitation is advice", async (t) => {
  const { client } = await openTable(t, { screen: [800, 600] });
  // Full screen is a request to the window manager.
  const env = { DISPLAY: client.display.name, HOME: scratchFolder(t) };
  const manager = spawn("openbox", ["--sm-disable", "--startup", "echo ready"], {
    env,
    stdio: ["ignore", "pipe", "ignore"],
  });
  t.after(() => manager.kill());
  await once(manager.stdout, "data");
  await client.xdotool("windowactivate", "--sync", await client.window());

  const fillsScreen = (screen) => isColor("#0a0d18", 0)(screen.at({ x: 799, y: 599 }));
  await client.press("f");
  await client.shows(fillsScreen);
  client.area = { left: 0, top: 0, width: 800, height: 600 };
  await client.showsBallAt({ x: 1.5, y: 1 });

  await client.press("j");
  const middle = around(client.onScreen(MIDDLE), 40);
  await client.shows((screen) => screen.find(isColor(PANEL, 0), middle).length > 3000);
  assert.deepEqual(client.screenshot().find(isColor("#ffffff", 0)), []);

  await client.press("f");
  await client.shows((screen) => !fillsScreen(screen));
});
