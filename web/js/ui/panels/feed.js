// Who kicked, pulled and scored, at a pace that can be read however large the crowd.
/** @import { App } from "../../app.js" */
/** @import { Deed } from "../../types.js" */
import { announce, el, find, nameOf } from "../dom.js";

const MOST_LINES = 6;
const LINE_EVERY_MS = 300;
const LINE_LIFE_MS = 6000;

/** @param {App} app */
export function mountFeed(app) {
  const feed = find("#feed");
  /** @type {{deed: Deed, text: string, goal?: boolean}[]} The newest, to be shown next. */
  let waiting = [];
  let shownAt = -Infinity;

  app.on("picture", (_picture, { kicks, pulls, goals }, now) => {
    waiting.push(
      ...pulls.map((deed) => ({ deed, text: deed.strength < 0 ? "pushed" : "pulled" })),
      ...kicks.map((deed) => ({ deed, text: `kicked ${deed.ball}` })),
      ...goals.map((deed) => ({ deed, text: "scored!", goal: true })),
    );
    if (waiting.length === 0 || now - shownAt < LINE_EVERY_MS) return;
    const scored = waiting.filter(({ goal }) => goal);
    for (const { deed, text, goal } of scored.length ? scored.slice(-2) : waiting.slice(-2)) {
      const line = el("li", { className: goal ? "goal" : "" }, nameOf(deed), ` ${text}`);
      if (line.textContent === feed.lastChild?.textContent && !goal) feed.lastChild.remove();
      feed.append(line);
      setTimeout(() => line.remove(), LINE_LIFE_MS);
      if (feed.children.length > MOST_LINES) feed.firstChild?.remove();
      if (goal) announce(`${deed.name} scored`);
    }
    waiting = [];
    shownAt = now;
  });
}
