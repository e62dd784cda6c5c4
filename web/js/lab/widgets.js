// The small pieces that the panel is made of.
/** @import { Row } from "./types.js" */
import { el, setText } from "../ui/dom.js";
import { FileError } from "./files/text-file.js";

export const hint = (text = "") => el("p", { className: "hint" }, text);

/** @param {string} text @param {() => unknown} onclick */
export const button = (text, onclick) => el("button", { type: "button", onclick }, text);

/** @param {string} title @param {boolean} open @param {...Node} children */
export function fold(title, open, ...children) {
  const body = el("div", { className: "lab-stack" }, ...children);
  return { body, element: el("details", { open }, el("summary", {}, title), body) };
}

/** @param {string} name @param {string} help @param {(on: boolean) => unknown} change */
export function toggle(name, help, change) {
  const input = el("input", {
    type: "checkbox",
    role: "switch",
    onchange: () => change(input.checked),
  });
  const words = el("span", {}, name, el("small", {}, help));
  return { input, element: el("label", { className: "lab-toggle" }, words, input) };
}

/** @param {string} name @param {string[]} choices @param {(choice: string) => void} change */
export function choice(name, choices, change) {
  const options = choices.map((text) => new Option(text));
  const select = el("select", { onchange: () => change(select.value) }, ...options);
  return {
    select,
    element: el("label", { className: "lab-toggle" }, el("span", {}, name), select),
  };
}

/** @param {number} value @param {number} decimals At most; a large value gets fewer. */
export function formatReading(value, decimals) {
  if (!Number.isFinite(value)) return "–";
  const digits = Math.floor(Math.log10(Math.abs(value) + 1)) + 1;
  const text = value.toFixed(Math.max(0, Math.min(decimals, 5 - digits)));
  return Number(text) === 0 ? text.replace("-", "") : text.replace("-", "−");
}

/** A table of live numbers, which is also a chart's legend. @param {Row[]} rows */
export function readings(rows) {
  const cells = rows.map(() => el("span", {}, "–"));
  const lines = rows.map(([label, unit, series], i) => {
    const term = el("dt", { className: series === undefined ? "" : "lab-series" }, label);
    if (series !== undefined) term.style.setProperty("--series", `var(--series-${series})`);
    return el("div", {}, term, el("dd", {}, cells[i], el("small", {}, ` ${unit}`)));
  });
  /** @param {(number | string)[]} values */
  const show = (values, decimals = 3) =>
    values.forEach((v, i) =>
      setText(cells[i], typeof v === "string" ? v : formatReading(v, decimals)),
    );
  return { show, element: el("dl", { className: "lab-readings" }, ...lines) };
}

/** Where a job on a file says how it went. */
export function outcome() {
  const element = el("div", { className: "lab-outcome", role: "status" });
  /** @param {string} doing @param {() => Promise<string>} job */
  async function report(doing, job) {
    element.replaceChildren(hint(doing));
    try {
      element.replaceChildren(hint(await job()));
    } catch (error) {
      const excerpt = error instanceof FileError ? error.excerpt : "";
      const problem = el("p", { className: "lab-problem" }, /** @type {Error} */ (error).message);
      element.replaceChildren(problem, excerpt && el("pre", {}, excerpt));
      element.scrollIntoView({ block: "nearest" });
    }
  }
  return { element, report };
}

/** @param {string} text @param {string} accept @param {(file: File) => unknown} open */
export function fileButton(text, accept, open) {
  const input = el("input", { type: "file", accept });
  input.onchange = () => {
    if (input.files?.[0]) open(input.files[0]);
    input.value = ""; // so that the same file, once mended, can be opened again
  };
  return button(text, () => input.click());
}

/**
 * Controls that change the room. They are off, and say why, for whoever may not use them now.
 * @param {import("../app.js").App} app @param {...Node} children
 */
export function hostOnly(app, ...children) {
  const reason = el("p", { className: "lab-notice" });
  const element = el("fieldset", { className: "lab-stack" }, reason, ...children);
  function update() {
    let why = "";
    if (app.status !== "online") why = "These are off until the room is back.";
    else if (!app.room?.you.host)
      why = "Only a host can change the room. You can still use the views, instruments and sound.";
    else if (app.room.mode === "match") why = "These are off during a match.";
    setText(reason, why);
    element.disabled = why !== "";
  }
  app.on("room", update);
  app.on("status", update);
  update();
  return element;
}
