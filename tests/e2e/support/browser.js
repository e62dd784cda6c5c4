// Pages in real Chromium. One browser serves a whole test file.
import assert from "node:assert/strict";
import { after } from "node:test";
import { launch } from "./chromium.js";
import { PATIENCE_MS } from "./programs.js";

let launched;
after(async () => (await launched)?.close());

export const browser = () => (launched ??= launch());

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
