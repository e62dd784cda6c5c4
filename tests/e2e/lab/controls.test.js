import assert from "node:assert/strict";
import { test } from "node:test";
import { download, openLab, pausedLab, press, showTab, turn, upload } from "../support/lab.js";
import { until } from "../support/programs.js";
import { inApp, untilApp } from "../support/viewer.js";

const slider = (page, name) => page.getByRole("slider", { name, exact: true });
const entry = (page, name) =>
  page.getByRole("spinbutton", { name: new RegExp(`^${name} (in|value)`) });
const untilEntry = (page, name, text) =>
  until(async () => (await entry(page, name).inputValue()) === text, `${name} to show ${text}`);
const untilSetting = (host, name, value) =>
  until(() => host.last("scene").scene[name] === value, `${name} to be ${value}`);

async function type(page, name, text) {
  await entry(page, name).fill(text);
  await page.keyboard.press("Enter");
}

test("the room's settings", async (t) => {
  const { server, host, page } = await pausedLab(t, "heptagon", "Settings");
  const { epoch } = await inApp(page, (app) => ({ epoch: app.frame.epoch }));

  await t.test("each live parameter has a slider and a typed entry, with its unit", async () => {
    for (const { label, unit, name, live } of host.welcome.parameters) {
      assert.equal(await slider(page, label).count(), Number(live), label);
      if (!live) continue;
      const [number, ...words] = (await slider(page, label).getAttribute("aria-valuetext")).split(
        " ",
      );
      const value = name === "ball_radius" ? 0.18 : host.last("scene").scene[name];
      assert.ok(Math.abs(number - value) < 1e-4 && words.join() === unit, label);
    }
  });

  await t.test("typing and the arrow keys change the room without restarting it", async () => {
    await type(page, "Gravity", "1.62");
    await untilSetting(host, "gravity", 1.62);
    await slider(page, "Balls").press("ArrowRight");
    await untilSetting(host, "balls", 21);
    await page.getByLabel("Auto ball radius").uncheck();
    await untilSetting(host, "ball_radius", 0.18);
    await page.getByLabel("Auto ball radius").check();
    await untilSetting(host, "ball_radius", "auto");
    assert.equal(await untilApp(page, ({ frame }) => frame.count === 21 && frame.epoch), epoch);
  });

  await t.test("a refusal stands by its field, which goes back to the room's value", async () => {
    await type(page, "Sides", "2");
    await page.locator("#lab-sides-problem", { hasText: "it must be 3 to 32" }).waitFor();
    await untilEntry(page, "Sides", "7");
    await type(page, "Sides", "");
    await page.locator("#lab-sides-problem", { hasText: "Type a number" }).waitFor();
    await type(page, "Sides", "5");
    await page.locator("#lab-sides-problem").waitFor({ state: "hidden" });
  });

  await t.test("a burst of moves sends only its first and last", async () => {
    const before = host.messages.length;
    await slider(page, "Air drag").evaluate((range) => {
      for (let stop = 1; stop <= 200; stop++) {
        range.value = stop;
        range.dispatchEvent(new Event("input"));
      }
    });
    await untilSetting(host, "air_drag", 2);
    const drags = host.messages.slice(before).flatMap(({ scene }) => scene?.air_drag || []);
    assert.deepEqual(
      drags.filter((drag) => drag !== 0.01),
      [2],
    );
  });

  await t.test(
    "another host's change waits until the thumb is let go, or the typing ends",
    async () => {
      await slider(page, "Spin").hover();
      await page.mouse.down();
      await untilSetting(host, "spin", Number(await entry(page, "Spin").inputValue()));
      const held = await slider(page, "Spin").inputValue();
      await host.must({ type: "set", values: { spin: 9 } });
      await untilApp(page, (app) => app.room.scene.spin === 9);
      assert.equal(await slider(page, "Spin").inputValue(), held);
      await page.mouse.up();
      await untilEntry(page, "Spin", "9");

      await entry(page, "Spin").fill("-3");
      await host.must({ type: "set", values: { spin: 8 } });
      await untilApp(page, (app) => app.room.scene.spin === 8);
      await page.keyboard.press("Enter");
      await untilSetting(host, "spin", -3);
    },
  );

  await t.test("Reset baseline brings back the loaded scene", async () => {
    await press(page, "Reset baseline");
    await untilEntry(page, "Gravity", "9.81");
    await untilApp(page, ({ frame }, old) => frame.count === 20 && frame.epoch > old, epoch);
  });

  await t.test("slow motion is the room's", async () => {
    await type(page, "Slow motion", "0.5");
    await until(() => host.last("scene").speed === 0.5);
  });

  await t.test("demo mode moves the sliders, until one is touched", async () => {
    await host.must({ type: "resume" });
    await page.getByRole("switch", { name: "Demo mode" }).click();
    await until(async () => (await entry(page, "Spin").inputValue()) !== "1.2566");
    await slider(page, "Air drag").press("ArrowRight");
    await untilEntry(page, "Spin", "1.2566");
    assert.equal(await page.getByRole("switch", { name: "Demo mode" }).isChecked(), false);
    await host.must({ type: "pause" });
  });

  await t.test("a guest sees the settings and why they are off, and has the views", async () => {
    const guest = await openLab(t, server.url, "Settings");
    assert.ok(await slider(guest, "Spin").isDisabled());
    assert.match(await guest.getByRole("tabpanel").innerText(), /Only a host can change the room/);
    await untilEntry(guest, "Air drag", "0.01");
    await showTab(guest, "Views");
    await turn(guest, "Rotating frame");
    assert.equal(await inApp(page, (app) => app.options.rotating), false);
  });
});

test("presets and scene files", async (t) => {
  const { host, page } = await pausedLab(t, "heptagon", "Scenes");
  const open = (content) => upload(page, "Open scene…", { name: "my scène.json", content });

  await t.test("a lesson loads, with what to watch and what theory predicts", async () => {
    const { title, watch, predicts } = host.welcome.presets.find(({ name }) => name === "cradle");
    await press(page, title);
    await page.getByRole("button", { name: title, pressed: true }).waitFor();
    const text = await page.getByRole("tabpanel").innerText();
    assert.ok(text.includes(watch) && text.includes(predicts), text);
    assert.ok(host.welcome.presets.every((preset) => text.includes(preset.title)));
  });

  await t.test("a saved scene opens again as it was, however an editor saves it", async () => {
    await host.must({ type: "set", values: { spin: 0.1 + 0.2 } });
    const saved = await download(page, "Save scene");
    assert.deepEqual([JSON.parse(saved).spin, JSON.parse(saved).start.length], [0.1 + 0.2, 5]);
    await host.must({ type: "load", preset: "hexagon" });
    const edited = `\ufeff\r\n${saved.trimEnd().replaceAll("\n", "\r\n\r\n").replace('"sides": 4', "$&.0")}`;
    assert.equal(await open(edited), "Opened my scène.json.");
    assert.equal(await download(page, "Save scene"), saved);
  });

  await t.test("a bad file is placed and named, and changes nothing", async () => {
    const { epoch } = host.last("frame");
    assert.match(
      await open('{\n"spin": 1,5\n}'),
      /^my scène.json:2:11: not JSON.*\s+"spin": 1,5\n {10}\^/,
    );
    assert.match(await open('{\n"spin": 1,\n"spin": 2}'), /:3:1: the key "spin" is repeated/);
    assert.match(await open('{\n "gravty": 1}'), /:2:2: .*"gravty".*"gravity"/);
    assert.match(await open('{"format": 2}'), /^my scène.json.*format.*2/);
    assert.match(await open('{"sides": 1e999}'), /sides/);
    await host.must({ type: "ping" });
    assert.equal(host.last("frame").epoch, epoch);
  });
});

test("a mouse in the lab leaves the page's keys and buttons working", async (t) => {
  const { host, page } = await pausedLab(t, "heptagon", "Scenes");
  async function assertSpaceResumes() {
    await untilApp(page, ({ room }) => room.paused);
    await page.keyboard.press("Space");
    await untilApp(page, ({ room }) => !room.paused);
    await host.must({ type: "pause" });
  }

  await t.test("Space resumes after a preset, a tab or a slider is clicked", async () => {
    await press(page, "A bounce");
    await assertSpaceResumes();
    await showTab(page, "Settings");
    await assertSpaceResumes();
    await slider(page, "Gravity").click();
    await assertSpaceResumes();
  });

  await t.test("a typed value counts when Reset is clicked next", async () => {
    await entry(page, "Wall restitution").fill("0.5");
    await press(page, "Reset");
    await untilSetting(host, "wall_restitution", 0.5);
  });

  await t.test("Space does not reopen a lab that was just closed", async () => {
    await showTab(page, "Views");
    await page.keyboard.press("l");
    await assertSpaceResumes();
    assert.ok(await page.locator("#lab").isHidden());
  });
});
