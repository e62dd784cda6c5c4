import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { openLab, pausedLab, press, showTab } from "../support/lab.js";
import { startServer } from "../support/server.js";
import { PHONE, swipe, untilApp } from "../support/viewer.js";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const TABS = ["Scenes", "Settings", "Views", "Measure", "Sound"];

test("the lab on a phone", async (t) => {
  const { page } = await pausedLab(t, "bounce", "Views", PHONE);

  await t.test("the keyboard reaches every tab and control, and works the switches", async () => {
    await page.getByRole("tab", { name: "Views" }).press("Home");
    for (const name of TABS) {
      const tab = page.getByRole("tab", { name, selected: true });
      const panel = page.getByRole("tabpanel", { name });
      await panel.evaluate((element) => {
        for (const fold of element.querySelectorAll("details")) fold.open = true;
      });
      const controls = await panel.locator(":is(button, input, select, summary):visible").count();
      await tab.press("Tab");
      for (let i = 0; i < controls; i++) {
        await page.keyboard.press("Tab");
        if (name === "Views") await page.keyboard.press("Space");
      }
      const last = panel.locator(":is(button, input, select, summary):visible").last();
      assert.ok(await last.evaluate((control) => control === document.activeElement), name);
      await tab.press("ArrowRight");
    }
    await untilApp(
      page,
      ({ options, room }) => options.rotating && options.colorBySpeed && room.paused,
    );
  });

  await t.test("a finger moves a slider sideways, and scrolls past it upward", async () => {
    await showTab(page, "Settings");
    const gravity = page.getByRole("slider", { name: "Gravity", exact: true });
    async function swipeOver(by) {
      await gravity.scrollIntoViewIfNeeded();
      const { x, y, width, height } = await gravity.boundingBox();
      await swipe(page, { x: x + width / 2, y: y + height / 2 }, by);
    }
    await swipeOver([0, -60]);
    assert.equal(await gravity.getAttribute("aria-valuetext"), "9.81 m/s²");
    await swipeOver([60, 0]);
    await untilApp(page, ({ room }) => room.scene.gravity > 30);
  });

  await t.test("axe-core finds nothing, and nothing is wider than the screen", async () => {
    await showTab(page, "Measure");
    await press(page, "Hold");
    await page.evaluate(AXE);
    for (const name of TABS) {
      await showTab(page, name);
      const { violations } = await page.evaluate(() => window.axe.run("#lab, #overlay"));
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${name}: ${id} ${nodes[0].html}`),
        [],
      );
      const spare = await page
        .getByRole("tabpanel")
        .evaluate((body) => body.clientWidth - body.scrollWidth);
      assert.equal(spare, 0, name);
    }
  });
});

test("over plain http on a LAN, MIDI says why it is off and sound still works", async (t) => {
  const server = await startServer(t, ["--public-url", "http://lan.test/"]);
  const page = await openLab(t, `http://lan.test:${server.port}/`, "Sound");
  assert.equal(await page.evaluate(() => isSecureContext), false);
  assert.ok(await page.getByRole("switch", { name: "MIDI out" }).isDisabled());
  await page.getByText("only over https:// or on localhost").waitFor();
  await page.evaluate(() => (OscillatorNode.prototype.stop = () => (window.sounded = true)));
  await page.getByRole("switch", { name: "Sound" }).check();
  await page.waitForFunction(() => window.sounded);
});
