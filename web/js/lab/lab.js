// The laboratory: the panel's sections, and the beat that keeps those in sight up to date.
/** @import { App } from "../app.js" */
/** @import { Lab } from "./types.js" */
import { el } from "../ui/dom.js";
import { Player } from "./replay/player.js";
import { measureSection } from "./sections/measure.js";
import { spanFiles, transport } from "./sections/replay.js";
import { scenesSection } from "./sections/scenes.js";
import { settingsSection } from "./sections/settings.js";
import { soundSection } from "./sections/sound.js";
import { viewsSection } from "./sections/views.js";
import { tabs } from "./tabs.js";

const BEAT_MS = 100; // numbers that change faster cannot be read
const LESSON_BALLS = 500;

const isShown = (/** @type {Element} */ element) =>
  !element.closest("[hidden], details:not([open]) > *");

/** @param {App} app @returns {Lab["whileShown"]} */
function startBeat(app) {
  /** @type {Parameters<Lab["whileShown"]>[]} */
  const watchers = [];
  let last = -Infinity;
  app.on("picture", (picture, _events, now) => {
    if (now - last < BEAT_MS) return;
    last = now;
    for (const [element, update, demand] of watchers) {
      if (demand) app.demand(demand, isShown(element) ? demand() : null);
      if (isShown(element)) update(picture);
    }
  });
  return (...watcher) => watchers.push(watcher);
}

/** @param {App} app @param {HTMLElement} container */
export async function mountLab(app, container) {
  const lab = { app, player: new Player(app), whileShown: startBeat(app) };
  const sheet = el("link", {
    rel: "stylesheet",
    href: new URL("../../css/lab.css", import.meta.url).href,
  });
  document.head.append(sheet);
  await new Promise((loaded) => (sheet.onload = sheet.onerror = loaded));

  const panel = el("div", { className: "lab" });
  panel.append(
    ...tabs({
      Scenes: scenesSection(lab),
      Settings: settingsSection(lab),
      Views: viewsSection(lab),
      Measure: [transport(lab), spanFiles(lab), ...measureSection(lab)],
      Sound: soundSection(lab),
    }),
  );
  container.append(panel);
  // On every tab, so that the ledger's chart and an export hold what a preset or a slider just did.
  lab.whileShown(
    panel,
    () => {},
    () => ({ stats: true, plainUpTo: LESSON_BALLS }),
  );
  lab.whileShown(document.body, () => {
    const markSelected = app.options.rotating || isShown(panel);
    if (markSelected !== app.options.markSelected) app.setOptions({ markSelected });
  });
}
