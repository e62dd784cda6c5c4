// The viewer's lab, driven through its labels.
import { readFileSync } from "node:fs";
import { until } from "./programs.js";
import { startServer } from "./server.js";
import { joinAsHost } from "./socket.js";
import { openViewer } from "./viewer.js";

export const showTab = (page, name) => page.getByRole("tab", { name }).click();

/** Opens a viewer, and its lab at a tab. */
export async function openLab(t, url, tab, options) {
  const page = await openViewer(t, url, { viewport: { width: 760, height: 480 }, ...options });
  await page.locator("#toggle-lab").click();
  await showTab(page, tab);
  return page;
}

/**
 * A paused room that holds `scene` or the preset of that name, a host's script, and a host's lab.
 */
export async function pausedLab(t, scene, tab, options) {
  const server = await startServer(t);
  const host = await joinAsHost(t, server, {});
  await host.must({ type: "pause" });
  await host.must({ type: "load", [typeof scene === "string" ? "preset" : "scene"]: scene });
  return { server, host, page: await openLab(t, server.hostUrl, tab, options) };
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const turn = (page, name, on = true) =>
  page.getByRole("switch", { name: new RegExp(`^${name}`) }).setChecked(on);

/** The text beside a label in a table of readings. */
export const reading = (page, label) =>
  page.locator(`dt:text-is("${label}") + dd > span`).textContent();

/** Waits until a reading is within `tolerance` of `expected`. */
export function untilReading(page, label, expected, tolerance = 0) {
  const value = async () => Number((await reading(page, label)).replace("−", "-"));
  const isNear = async () => Math.abs((await value()) - expected) <= tolerance;
  return until(isNear, `${label} to be ${expected}`);
}

/** Presses a button that saves a file, and resolves to the file's text. */
export async function download(page, name) {
  const [saved] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFileSync(await saved.path(), "utf8");
}

/** Opens a path, or `{name, content}`, through a button. Resolves to what the lab then says. */
export async function upload(page, name, file) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, name)]);
  const outcome = page.locator(".lab-outcome:visible, [role=tabpanel]:visible .lab-outcome");
  await outcome.evaluate((element) => element.replaceChildren());
  const made = file.name && { name: file.name, mimeType: "", buffer: Buffer.from(file.content) };
  await chooser.setFiles(made || file);
  return until(async () => {
    const text = await outcome.innerText();
    return !text.endsWith("…") && text;
  });
}
