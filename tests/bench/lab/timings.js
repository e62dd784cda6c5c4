// Times the lab in real Chromium. Name some of the jobs to run only those:
//   node tests/bench/lab/timings.js [export] [open] [slider] [views] [memory]
import { execFileSync } from "node:child_process";
import { closeSync, openSync, readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as delay } from "node:timers/promises";
import { pausedLab, press, showTab, turn, upload } from "../../e2e/support/lab.js";
import { program, scratchFile } from "../../e2e/support/programs.js";
import { inApp, untilApp } from "../../e2e/support/viewer.js";

const PLAIN_VIEWS = ["Velocity arrows", "Colour by speed"];
const PACKED_VIEWS = [
  "Trails",
  "Wall velocity grid",
  "Vertices and spin",
  "Rotating frame",
  "Diagnostics",
  "Network graph",
];
const WINDOW = { viewport: { width: 1280, height: 720 } };

const wanted = process.argv.slice(2);
const job = (name, body) => test(name, { skip: wanted.length > 0 && !wanted.includes(name) }, body);
const quantile = (values, share) =>
  values.sort((a, b) => a - b)[Math.floor(share * (values.length - 1))];

async function milliseconds(action) {
  const start = performance.now();
  await action();
  return Math.round(performance.now() - start);
}

/** Fills the page's history by stepping the room, so that the frames are real ones. */
async function fillHistory(host, page, frames) {
  await untilApp(page, (app) => app.session.watch.frames === "plain");
  for (let i = 0; i < frames; i++) {
    const { tick } = await host.must({ type: "step" });
    if (i % 10 === 9) await untilApp(page, ({ frame }, last) => frame.tick >= last, tick);
  }
}

job("export", async (t) => {
  for (const [balls, frames] of [
    [20, 1800],
    [200, 1800],
    [5000, 290],
  ]) {
    const { host, page } = await pausedLab(t, { balls }, "Measure");
    await page.getByText("Export and recordings").click();
    await turn(page, "Full detail");
    await fillHistory(host, page, frames);
    for (const name of ["Export CSV", "Save recording"]) {
      const time = await milliseconds(() =>
        Promise.all([page.waitForEvent("download"), press(page, name)]),
      );
      console.log(
        `${balls} balls, ${name}: ${time} ms. ${await page.locator(".lab-outcome:visible").innerText()}`,
      );
    }
    await page.close();
  }
});

job("open", async (t) => {
  const { page } = await pausedLab(t, {}, "Measure", { reducedMotion: "reduce" });
  await page.getByText("Export and recordings").click();
  for (const [balls, ticks] of [
    [20, 3600],
    [200, 3600],
    [5000, 300],
  ]) {
    const path = scratchFile(t, "", "run.jsonl");
    const file = openSync(path, "w");
    const args = ["--set", `balls=${balls}`, "--ticks", `${ticks}`, "--format", "jsonl"];
    execFileSync(program("heptagon-sim"), args, { stdio: ["ignore", file, "inherit"] });
    closeSync(file);
    let said;
    const time = await milliseconds(
      async () => (said = await upload(page, "Open recording…", path)),
    );
    console.log(`${balls} balls, ${Math.round(statSync(path).size / 1e6)} MB: ${time} ms. ${said}`);
  }
});

job("slider", async (t) => {
  for (const balls of [500, 5000]) {
    const { host, page } = await pausedLab(t, { balls }, "Settings");
    await host.must({ type: "resume" });
    for (const name of ["spin", "radius", "sides", "balls"]) {
      await host.must({ type: "baseline" });
      // Moves the thumb to and fro at each displayed frame, and times every command that results.
      const waits = await inApp(
        page,
        async (app, id) => {
          const times = [];
          const ask = app.ask.bind(app);
          app.ask = (command) => {
            const sent = performance.now();
            return ask(command).finally(() => times.push(performance.now() - sent));
          };
          const range = document.getElementById(id);
          const [middle, start] = [range.valueAsNumber, performance.now()];
          for (let i = 0; performance.now() < start + 1500; i++) {
            range.valueAsNumber = middle + Math.round(4 * Math.sin(i / 3));
            range.dispatchEvent(new Event("input"));
            await new Promise(requestAnimationFrame);
          }
          delete app.ask;
          return times;
        },
        `lab-${name}`,
      );
      const [median, worst] = [0.5, 1].map((share) => quantile(waits, share).toFixed(0));
      console.log(`${balls} balls, ${name}: answered in ${median} ms, at worst ${worst}`);
    }
    await host.must({ type: "pause" });
    await page.close();
  }
});

/** All of the page's script time, over the frames that it displays in three seconds. */
async function scriptCost(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable");
  async function sample() {
    const { metrics } = await devtools.send("Performance.getMetrics");
    const [shown, received] = await inApp(page, (app) => [window.shown, app.network.frames]);
    return [metrics.find(({ name }) => name === "ScriptDuration").value, shown, received];
  }
  await delay(1500);
  const before = await sample();
  await delay(3000);
  const [seconds, shown, received] = (await sample()).map((value, i) => value - before[i]);
  return `${((1000 * seconds) / shown).toFixed(1)} ms a frame (${shown} shown, ${received} received)`;
}

job("views", async (t) => {
  for (const balls of [1000, 10_000]) {
    const { host, page } = await pausedLab(t, { balls }, "Measure", WINDOW);
    await inApp(
      page,
      (app) => void app.on("picture", () => (window.shown = (window.shown ?? 0) + 1)),
    );
    await host.must({ type: "watch", rate: 0 });
    await host.must({ type: "resume" });
    console.log(`${balls} balls, the ledger: ${await scriptCost(page)}`);
    for (const [what, views] of [
      ["those that need no velocities", PACKED_VIEWS],
      ["all", PLAIN_VIEWS],
    ]) {
      await showTab(page, "Views");
      for (const name of views) await turn(page, name);
      await showTab(page, "Measure");
      if (views === PLAIN_VIEWS) await page.getByText("Speeds", { exact: true }).click();
      console.log(`${balls} balls, with views, ${what}: ${await scriptCost(page)}`);
    }
    await host.must({ type: "pause" });
    await page.close();
  }
});

job("memory", async (t) => {
  const { host, page } = await pausedLab(t, { balls: 10_000 }, "Views");
  await host.must({ type: "resume" });
  await host.must({ type: "watch", rate: 0 });
  for (const name of [...PACKED_VIEWS, ...PLAIN_VIEWS]) await turn(page, name);
  await showTab(page, "Sound");
  await turn(page, "Sound");
  await showTab(page, "Measure");
  const devtools = await page.context().newCDPSession(page);
  const everything = await page.context().browser().newBrowserCDPSession();
  const residentKilobytes = ({ id }) =>
    readFileSync(`/proc/${id}/status`, "utf8").match(/VmRSS:\s*(\d+)/)[1];
  for (let minute = 1; minute <= 10; minute++) {
    await delay(60_000);
    await devtools.send("HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize } = await devtools.send("Runtime.getHeapUsage");
    const { processInfo } = await everything.send("SystemInfo.getProcessInfo");
    const resident =
      1024 *
      Math.max(...processInfo.filter(({ type }) => type === "renderer").map(residentKilobytes));
    const sizes = [usedSize, backingStorageSize, resident].map((size) => (size / 1e6).toFixed(1));
    const frames = await inApp(page, (app) => app.network.frames);
    console.log(
      `minute ${minute}, ${frames} frames: heap, buffers, resident ${sizes.join(", ")} MB`,
    );
  }
});
