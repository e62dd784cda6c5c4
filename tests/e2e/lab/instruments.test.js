import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  download,
  pausedLab,
  press,
  reading,
  showTab,
  turn,
  untilReading,
  upload,
} from "../support/lab.js";
import { readCsv, ROOT, simulate, until } from "../support/programs.js";
import { ballOnScreen, inApp, untilApp } from "../support/viewer.js";

const SCENE = { balls: 3, seed: 5 };

/** How many of a chart's pixels have one of the series' colours. */
const pixelsOf = (page, name, color) =>
  page.getByRole("img", { name }).evaluate((canvas, [red, green, blue]) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const matches = (i) => Math.hypot(data[i] - red, data[i + 1] - green, data[i + 2] - blue) < 6;
    return data.filter((_, i) => i % 4 === 0 && matches(i)).length;
  }, color);

test("the instruments check a lesson", async (t) => {
  const { host, page } = await pausedLab(t, "bounce", "Measure");

  await t.test("a bounce comes back to e² of its height", async () => {
    await untilReading(page, "Height", 4);
    await untilApp(page, ({ frame }) => frame.stats);
    for (let step = 0; step < 60; step++) {
      const { tick } = await host.must({ type: "step", ticks: step < 2 ? 40 : 2 });
      await untilApp(page, ({ frame }, wanted) => frame.tick >= wanted, tick);
    }
    await until(async () => (await reading(page, "Last peaks")) === "2.56, 1.64");
  });

  await t.test("the ledger charts the energy, and accounts for it", async () => {
    await untilReading(page, "Time", 196 / 60, 0.001);
    const start = Number(await reading(page, "At the start"));
    await untilReading(page, "− Impacts", 9.81 * (4 - 1.6384), 0.05);
    await untilReading(page, "Total", start - 9.81 * (4 - 1.6384), 0.05);
    await until(async () => (await pixelsOf(page, "Energy in joules", [0x6f, 0xd3, 0xff])) > 20);
  });

  await t.test("the histogram shows a gas, and a ball can be picked without a kick", async () => {
    await host.must({ type: "load", preset: "gas" });
    await untilReading(page, "Mean", 2);
    await host.must({ type: "step", ticks: 600 });
    await untilReading(page, "Mean", 1.77, 0.07);
    assert.equal(await reading(page, "Root mean square"), "2.00");
    assert.ok((await pixelsOf(page, "How many balls", [0xf8, 0xb8, 0x62])) > 1000);

    await host.must({ type: "load", preset: "cradle" });
    await untilReading(page, "vx", 2);
    await turn(page, "Pick without kicking");
    const { x, y } = await ballOnScreen(page, 5);
    await page.mouse.click(x, y);
    await untilReading(page, "x", 0.804);
    assert.equal(await reading(page, "Speed"), "0.000");
    await page.getByLabel("Ball number").fill("2");
    await untilReading(page, "x", -0.402);
  });
});

test("scrubbing, export and recordings", async (t) => {
  const { host, page } = await pausedLab(t, SCENE, "Measure");
  const scrub = page.getByRole("slider", { name: "Scrub" });
  const open = (content) => upload(page, "Open recording…", { name: "run.jsonl", content });
  const untilTick = (tick) =>
    untilApp(page, ({ picture }, wanted) => picture.tick === wanted, tick);
  await page.getByText("Export and recordings").click();
  const start = host.last("frame").tick;
  for (let step = 1; step <= 4; step++) {
    await host.must({ type: "step", ticks: 10 });
    await untilTick(start + 10 * step);
  }
  let csv;

  await t.test("the CSV has heptagon-sim's columns and values", async () => {
    csv = await download(page, "Export CSV");
    const offline = await simulate(t, SCENE, { ticks: 40, every: 10, format: "csv" });
    assert.equal(csv.split("\n")[0], offline.split("\n")[0]);
    const [rows, expected] = [readCsv(csv), readCsv(offline)];
    assert.equal(rows.length, 15);
    rows.forEach((row, i) => {
      for (const [name, value] of Object.entries({ ...row, tick: row.tick - start })) {
        assert.ok(Math.abs(value - expected[i][name]) < 0.006, `row ${i}: ${name} is ${value}`);
      }
    });
  });

  await t.test("the scrub bar goes back while the room goes on", async () => {
    await page.locator(".lab-transport", { hasText: "Live, with the last 0.67 s" }).waitFor();
    await scrub.press("ArrowLeft");
    await untilTick(start + 30);
    await untilReading(page, "Time", 0.5);
    await host.must({ type: "step", ticks: 100 });
    await press(page, "Play");
    await untilTick(start + 40);
    assert.equal(await download(page, "Export CSV"), csv);
  });

  await t.test("a saved recording plays, and holds no secret", async () => {
    const recording = await download(page, "Save recording");
    assert.doesNotMatch(recording, /resume|key/);
    await press(page, "Back to live");
    await untilTick(start + 140);
    assert.equal(await open(recording), "Opened run.jsonl: 5 frames.");
    await untilTick(start + 40);
    assert.equal(await download(page, "Export CSV"), csv);
  });

  await t.test("heptagon-sim's recording plays, with its change of shape", async () => {
    const run = { ticks: 12, commands: [{ tick: 6, type: "set", values: { sides: 4 } }] };
    const recording = await simulate(t, SCENE, { ...run, format: "jsonl" });
    assert.equal(await open(recording), "Opened run.jsonl: 13 frames.");
    await untilApp(page, ({ picture }) => picture.tick === 12 && picture.scene.sides === 4);
    const offline = await simulate(t, SCENE, { ...run, format: "csv" });
    assert.deepEqual(readCsv(await download(page, "Export CSV")), readCsv(offline));

    assert.match(
      await open(recording.slice(0, -100)),
      /is cut off; it plays as far as it goes, 12 frames/,
    );
    await page.locator(".lab-banner", { hasText: "(cut off): 0.18 s of 0.18 s" }).waitFor();
    assert.match(await open(recording.replace('"tick":3', "$&,")), /^run.jsonl:6:26: not JSON/);
  });

  await t.test(
    "the first format of recording still opens, and waits under reduced motion",
    async () => {
      await page.emulateMedia({ reducedMotion: "reduce" });
      // By content, since Chromium cannot open a path with accents under the C locale.
      const name = "viewer-recording-1.jsonl";
      const content = readFileSync(join(ROOT, "tests/formats", name));
      assert.match(
        await upload(page, "Open recording…", { name, content }),
        /^Opened .*: 4 frames/,
      );
      await page.locator(".lab-banner", { hasText: "-1.jsonl: 0.00 s of 0.15 s" }).waitFor();
      await page.getByRole("button", { name: "Play", exact: true }).waitFor();
      await scrub.press("End");
      await untilApp(page, ({ picture }) => picture.count === 201 && picture.bend !== null);
      await press(page, "Back to live");
    },
  );

  await t.test("a large world's CSV has velocities once the export is unfolded", async () => {
    await page.getByText("Speeds", { exact: true }).click();
    await page.getByText("Export and recordings").click();
    await host.must({ type: "load", scene: { balls: 3001 } });
    await untilApp(page, ({ frame }) => frame.count === 3001 && !frame.motion);
    const { tick } = await host.must({ type: "step" });
    await untilTick(tick);
    await page.getByText("Export and recordings").click();
    await untilApp(page, ({ frame }) => frame.motion !== null);
    const rows = await download(page, "Export CSV");
    assert.match(rows, /,3001,[-.\d]+,[-.\d]+,,,[-.\d]+,\n/);
    assert.match(rows, /,3001(,[-.\d]+){6}\n$/);
    await page.getByText("3,001 have no velocities; keep this open during a run").waitFor();
  });

  await t.test("Full detail keeps every tick and its velocities, with the lab closed", async () => {
    await turn(page, "Full detail");
    assert.equal(await inApp(page, (app) => app.session.watch.rate), 60);
    await press(page, "Close the lab");
    await untilApp(page, ({ session }) => !session.watch.stats);
    await untilTick((await host.must({ type: "step" })).tick);
    assert.ok(await inApp(page, ({ frame }) => frame.motion !== null));
  });
});

test("a lesson's CSV has every velocity, with nothing switched on", async (t) => {
  const { host, page } = await pausedLab(t, SCENE, "Scenes");
  async function run() {
    const { tick } = await host.must({ type: "step", ticks: 2 });
    await untilApp(page, ({ frame }, wanted) => frame.tick === wanted, tick);
  }
  await untilApp(page, ({ frame }) => frame.stats);
  await host.must({ type: "load", preset: "gas" });
  await run();
  await run();

  await showTab(page, "Measure");
  await page.getByText("Speeds", { exact: true }).click();
  await untilReading(page, "Time", 4 / 60, 0.001);
  await host.must({ type: "set", values: { balls: 3000, ball_radius: "auto" } });
  await run();
  await page.getByText("Export and recordings").click();
  const csv = await download(page, "Export CSV");
  assert.equal(readCsv(csv).length, 2 * 400 + 2 * 3000);
  assert.doesNotMatch(csv, /,,|,$/m);

  await press(page, "Close the lab");
  await untilApp(page, ({ frame }) => !frame.motion);
});
