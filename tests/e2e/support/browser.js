// Real Chromium, found on PATH or in $CHROMIUM. One browser serves a whole test file.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { PATIENCE_MS } from "./programs.js";

let launched;
after(async () => (await launched)?.close());

export function browser() {
  const onPath = () => execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  launched ??= chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath(),
    args: [
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      // A name for loopback that is not a secure context, as a LAN address is not.
      "--host-resolver-rules=MAP lan.test 127.0.0.1",
    ],
  });
  return launched;
}

/**
 * Opens `url` in a context of its own, with Playwright's context options. `prepare(page)` runs
 * before the page loads. An uncaught error in the page fails the test.
 */
export async function openPage(t, url, { prepare, ...options } = {}) {
  const viewport = { width: 800, height: 600 };
  const context = await (await browser()).newContext({ viewport, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const errors = [];
  context.on("weberror", (event) => errors.push(event.error()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  const page = await context.newPage();
  await prepare?.(page);
  await page.goto(url);
  return page;
}
