import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { scratchFolder } from "../support/programs.js";
import { isColor } from "../support/sdl.js";
import { ACCENT, nextEvent, openTable } from "./support.js";

// Under a decimal-comma locale, so that every number sent is checked there too.
function germanEnvironment(t) {
  const LOCPATH = scratchFolder(t);
  execFileSync("localedef", ["-i", "de_DE", "-f", "ISO-8859-1", `${LOCPATH}/de_DE`]);
  return { LOCPATH, LC_ALL: "de_DE" };
}

test("a host runs the room by keys and buttons", async (t) => {
  const { host, client } = await openTable(t, { env: germanEnvironment(t) });
  const sceneWith = (check) => host.next("scene", check);
  const resumeButton = { left: 14, right: 50, top: 325, bottom: 345 };
  const showsPaused = (paused) =>
    client.shows((screen) => screen.find(isColor(ACCENT), resumeButton).length > 200 === paused);

  await t.test("pause, step, reset and resume", async () => {
    await client.press("space");
    await sceneWith(({ paused }) => paused);
    await showsPaused(true);
    const { tick, epoch } = host.last("frame");
    await client.press("period");
    await host.next("frame", (frame) => frame.tick === tick + 1);
    await client.press("r");
    await host.next("frame", (frame) => frame.epoch === epoch + 1);
    await client.drag({ x: 30, y: 335 });
    await sceneWith(({ paused }) => !paused);
    await showsPaused(false);
  });

  await t.test("a ball is chosen and made to hop", async () => {
    await client.press("bracketleft", "k");
    assert.equal((await nextEvent(host, "kicks")).ball, 3);
  });

  await t.test("every live parameter can be picked and nudged", async () => {
    await client.press("l");
    for (const { name } of host.welcome.parameters.filter(({ live }) => live)) {
      const before = host.last("scene").scene[name];
      await client.press("Right", "Down");
      await sceneWith(({ scene }) => scene[name] > before);
    }
    await client.press("shift+Right");
    await sceneWith(({ scene }) => scene.sides === 13);
    await client.press("BackSpace", "Down", "Down", "Down", "Down", "BackSpace");
    await sceneWith(({ scene }) => scene.sides === 7 && scene.ball_radius === "auto");
    await client.press("Left");
    await sceneWith(({ scene }) => scene.ball_radius === 0.17);
    await client.press("b");
    await sceneWith(({ scene }) => scene.gravity === 0 && scene.ball_radius === 0.25);
  });

  await t.test("a preset is picked and loaded", async () => {
    await client.press("n", "Down", "Return", "n");
    await sceneWith(({ preset }) => preset === host.welcome.presets[1].name);
  });

  await t.test("demo mode starts and ends", async () => {
    await client.press("d");
    await sceneWith(({ mode }) => mode === "demo");
    await client.press("e");
    await sceneWith(({ mode }) => mode === "free");
  });

  await t.test("the help covers the world until a click", async () => {
    const keyNames = { left: 40, right: 130, top: 30, bottom: 320 };
    const count = (screen) => screen.find(isColor(ACCENT, 50), keyNames).length;
    await client.press("h");
    await client.shows((screen) => count(screen) > 200);
    await client.drag({ x: 320, y: 180 });
    await client.shows((screen) => count(screen) < 50);
  });

  await t.test("Esc quits", async () => {
    await client.press("Escape");
    assert.equal(await client.exited, 0);
    await host.next("players", ({ count }) => count === 1);
  });
});
