// The page in its three forms: player, stage and controller.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { until } from "../support/programs.js";
import {
  ballOnScreen,
  inApp,
  joined,
  openViewer,
  PHONE,
  pixelAt,
  seeText,
  swipePad,
  untilApp,
} from "../support/viewer.js";
import { assertNear, countPixels, nextEvent, startWorld, STILL } from "./support.js";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const PUBLIC = { args: ["--public-url", "http://lan.test/"] };

async function assertAccessible(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(AXE);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target)}`),
    [],
  );
}

/** Whatever can be pressed is wholly in the window, and nothing covers it. */
async function assertInReach(page) {
  const covered = await page.$$eval("#world :is(button, a, #pad)", (controls) =>
    controls
      .filter((control) => control.checkVisibility())
      .filter((control) => {
        const { left, right, top, bottom, x, y, width, height } = control.getBoundingClientRect();
        const inside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
        return (
          !inside || !control.contains(document.elementFromPoint(x + width / 2, y + height / 2))
        );
      })
      .map((control) => control.id),
  );
  assert.deepEqual(covered, []);
}

test("the player's page and its dialogs are accessible, and in reach on a phone held either way", async (t) => {
  const { server, host } = await startWorld(t, STILL, { ...PUBLIC, paused: true });
  const page = await openViewer(t, server.hostUrl, PHONE);
  await assertAccessible(page);
  for (const name of ["who is here", "Invite", "Match", "Menu"]) {
    await page.getByRole("button", { name }).press("Enter");
    await assertAccessible(page);
    await page.keyboard.press("Escape");
  }
  await host.must({ type: "mode", mode: "match" });
  await page.locator("#score").waitFor();
  await assertAccessible(page);
  await assertInReach(page);
  await page.setViewportSize({ width: 640, height: 360 });
  await assertInReach(page);
});

test("with reduced motion, a kick's ring does not spread", async (t) => {
  const { server, host } = await startWorld(t, STILL, { paused: true });
  const prepare = (page) =>
    page.addInitScript(() => {
      const { arc } = CanvasRenderingContext2D.prototype;
      window.radii = new Set();
      CanvasRenderingContext2D.prototype.arc = function (x, y, radius, ...angles) {
        window.radii.add(radius);
        arc.call(this, x, y, radius, ...angles);
      };
    });
  const page = await openViewer(t, server.url, { prepare });
  async function ringSizes(reducedMotion) {
    await page.emulateMedia({ reducedMotion });
    await page.evaluate(() => window.radii.clear());
    for (let frames = 0; frames < 5; frames++) {
      await host.must({ type: "kick", ball: 1, impulse: [0, 0.01] });
      await page.evaluate(() => new Promise(requestAnimationFrame));
    }
    return until(() => page.evaluate(() => window.radii.size));
  }
  assert.equal(await ringSizes("reduce"), 1);
  await until(async () => (await ringSizes("no-preference")) > 1);
});

test("a controller kicks its own ball, which the stage marks", async (t) => {
  const { server, host } = await startWorld(t, STILL, PUBLIC);
  const stage = await openViewer(t, `${server.url}?view=stage`, {
    viewport: { width: 800, height: 450 },
  });
  const phone = await openViewer(t, server.url, PHONE);
  await phone.getByRole("button", { name: "Menu" }).click();
  await phone.getByRole("link", { name: "Controller" }).click();
  await phone.waitForURL(/view=controller/);
  const you = await inApp(await joined(phone), (app) => app.room.you);
  await seeText(phone, "#pad-caption", `ball ${you.ball}`);

  await until(async () => (await countPixels(stage, you.color)) > 200);
  await seeText(stage, "#stage-link", "2 players");
  await swipePad(phone, [60, 0]);
  const kick = await nextEvent(host, "kicks");
  assert.equal(kick.ball, you.ball);
  assertNear(Math.atan2(kick.impulse[1], -kick.impulse[0]), 0, 0.01);
  await seeText(stage, "#feed li", `${you.name} kicked ${you.ball}`);
  await phone.keyboard.press("ArrowDown");
  assert.ok((await nextEvent(host, "kicks")).impulse[1] < -5);

  assert.equal(await inApp(phone, (app) => app.network.frames), 0);
  await Promise.all([assertAccessible(phone), assertAccessible(stage), assertInReach(phone)]);
});

test("a stage offers no controls, even to a host, and can be transparent", async (t) => {
  const { server, host } = await startWorld(t, STILL, { paused: true });
  const page = await openViewer(t, server.hostUrl.replace("#", "?view=stage&transparent=1#"));
  assert.deepEqual(await page.getByRole("button").allTextContents(), ["Sound", "Full screen"]);
  const { x, y } = await ballOnScreen(page, 1);
  await page.mouse.click(x, y);
  await page.keyboard.press("Space");
  await inApp(page, (app) => app.ask({ type: "ping" }));
  await host.must({ type: "ping" });
  assert.ok(host.last("scene").paused && !host.messages.some(({ kicks }) => kicks));
  await untilApp(page, (app) => app.room.players.count === 1);

  assert.equal((await pixelAt(page, { x: 5, y: 300 }))[3], 0);
  const backgrounds = await page.$$eval("html, body, #world", (elements) =>
    elements.map((element) => getComputedStyle(element).background),
  );
  for (const background of backgrounds) assert.match(background, /^rgba\(0, 0, 0, 0\) none|^none/);
});

test("the stage opens beside the host's page, and can fill the screen", async (t) => {
  const { server } = await startWorld(t, STILL, { paused: true });
  const page = await openViewer(t, server.hostUrl);
  await page.getByRole("button", { name: "Menu" }).click();
  const [stage] = await Promise.all([
    page.context().waitForEvent("page"),
    page.getByRole("link", { name: /^Stage/ }).click(),
  ]);
  await stage.waitForURL(/view=stage/);
  await joined(stage);
  await page.getByRole("button", { name: "Match" }).click();

  await stage.getByRole("button", { name: "Full screen" }).click();
  await stage.waitForFunction(() => document.fullscreenElement);
  await stage.keyboard.press("f");
  await stage.waitForFunction(() => !document.fullscreenElement);
});

test("the tap after a quick swipe counts", async (t) => {
  const { server } = await startWorld(t);
  const phone = await openViewer(t, `${server.url}?view=controller`, PHONE);
  await swipePad(phone, [90, 90]);
  await phone.getByRole("button", { name: "Menu" }).tap();
  await phone.getByRole("dialog", { name: "Menu" }).waitFor();
});
