// What the page's own code costs in real Chromium, watching a real server.
//   node tests/bench/web/drawing.js [BALLS…]
import { setTimeout as delay } from "node:timers/promises";
import { launch } from "../../e2e/support/chromium.js";
import { startServer } from "../../e2e/support/server.js";
import { joinAsHost } from "../../e2e/support/socket.js";
import { runChosen, scoped } from "../server/measure.js";

const WARM_UP_MS = 1000;
const MEASURE_MS = 2000;

/** Runs in the page before its scripts, and times their two ways in. */
function instrument() {
  window.costs = { draw: [], message: [] };
  const timed = (kind, handler) => (event) => {
    const start = performance.now();
    handler(event);
    if (kind === "draw" || event.data.length > 300)
      window.costs[kind].push(performance.now() - start);
  };
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (callback) => request(timed("draw", callback));
  const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
  Object.defineProperty(WebSocket.prototype, "onmessage", {
    set(handler) {
      set.call(this, handler && timed("message", handler));
    },
  });
}

async function watchDrum(t, balls) {
  const server = await startServer(t);
  const host = await joinAsHost(t, server, { rate: 0 });
  await host.must({ type: "load", scene: { balls } });
  const browser = await launch();
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.addInitScript(instrument);
  await page.goto(server.url);
  return { page, host };
}

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

async function measure(page, [width, height], colorBySpeed) {
  await page.setViewportSize({ width, height });
  await page.evaluate(async (options) => (await import("./js/main.js")).app.setOptions(options), {
    colorBySpeed,
  });
  await delay(WARM_UP_MS);
  await page.evaluate(() => (window.costs = { draw: [], message: [] }));
  await delay(MEASURE_MS);
  const { draw, message } = await page.evaluate(() => window.costs);
  return {
    window: `${width}×${height}`,
    colorBySpeed,
    drawMs: mean(draw).toFixed(2),
    messageMs: mean(message).toFixed(2),
    // 30 messages a second share 60 displayed frames.
    frameMs: (mean(draw) + mean(message) / 2).toFixed(2),
    shownPerSecond: Math.round((1000 * draw.length) / MEASURE_MS),
  };
}

async function time(...counts) {
  const rows = [];
  for (const balls of counts.length ? counts : [20, 500, 10_000, 20_000]) {
    await scoped(async (t) => {
      const { page, host } = await watchDrum(t, balls);
      await delay(2 * WARM_UP_MS);
      // Or the server would take the page's core. What a frame costs does not depend on the pace.
      await host.must({ type: "speed", speed: 0.25 });
      rows.push({ balls, ...(await measure(page, [1280, 720], false)) });
      rows.push({ balls, ...(await measure(page, [1280, 720], true)) });
      rows.push({ balls, ...(await measure(page, [3840, 2160], false)) });
    });
  }
  console.table(rows);
}

await runChosen({ time });
