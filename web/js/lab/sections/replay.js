// The scrub bar, and saving or opening what it runs over.
/** @import { Entry, Lab } from "../types.js" */
import { el, find, reducedMotion, setText } from "../../ui/dom.js";
import { writeCsv } from "../files/csv.js";
import { MAX_RECORDING_MEGABYTES, readRecording, writeRecording } from "../files/recording.js";
import { readTextFile, saveFile } from "../files/text-file.js";
import { MEASURED_BALLS, TICKS_PER_SECOND } from "../replay/timeline.js";
import { button, fileButton, fold, outcome, toggle } from "../widgets.js";

const CALC_ROWS = 1_048_575; // what a spreadsheet holds under its header

const count = (/** @type {number} */ n) => n.toLocaleString("en");
/** @param {Entry} from @param {Entry} to */
const seconds = (from, to) => `${((to.tick - from.tick) / TICKS_PER_SECOND).toFixed(2)} s`;

/** @param {Lab["player"]} player */
function describe({ entries, tape, index }) {
  const [first, shown, last] = [entries[0], entries[index], entries[entries.length - 1]];
  if (!tape) return `Live, with the last ${seconds(first, last)} kept`;
  const title = (tape.name || "Replay") + (tape.cutOff ? " (cut off)" : "");
  return `${title}: ${seconds(first, shown)} of ${seconds(first, last)}`;
}

/**
 * The scrub bar and its buttons. Over the world, a banner says that this is not live.
 * @param {Lab} lab
 */
export function transport({ player, whileShown }) {
  const bar = el("input", { type: "range", min: "0", ariaLabel: "Scrub" });
  const act = (/** @type {() => unknown} */ action) => () => {
    action();
    update();
  };
  bar.oninput = act(() => player.seek(bar.valueAsNumber));
  const isMoving = () => player.playing || !player.tape;
  const play = button(
    "",
    act(() => (isMoving() ? player.seek(player.tape ? player.index : Infinity) : player.play())),
  );
  const place = el("span", { className: "hint" });
  const caption = el("span");
  const banner = el(
    "div",
    { className: "lab-banner", hidden: true },
    caption,
    button(
      "Back to live",
      act(() => player.goLive()),
    ),
  );
  find("#overlay").append(banner);

  function update() {
    const { entries, tape } = player;
    banner.hidden = !tape;
    if (entries.length === 0) return;
    bar.max = `${entries.length - 1}`;
    bar.valueAsNumber = tape ? player.index : entries.length - 1;
    for (const label of [place, caption]) setText(label, (bar.ariaValueText = describe(player)));
    setText(play, isMoving() ? "Hold" : "Play");
  }
  const element = el("div", { className: "lab-transport" }, play, bar, place);
  whileShown(document.body, update);
  return element;
}

/** @param {Lab} lab */
export function spanFiles({ app, player, whileShown }) {
  const { element: result, report } = outcome();
  /**
   * @param {string} extension
   * @param {(entries: Entry[]) => Promise<[BlobPart[], string]>} write
   */
  const save = (extension, write) => () =>
    report("Saving…", async () => {
      const entries = [...player.entries];
      if (entries.length === 0) throw new Error("No frame has come yet.");
      const name = `heptagon-${entries[0].tick}-${entries[entries.length - 1].tick}.${extension}`;
      const [parts, summary] = await write(entries);
      saveFile(name, parts);
      return `Saved ${name}: ${summary}`;
    });

  const csv = save("csv", async (entries) => {
    const { parts, rows, packed } = await writeCsv(entries);
    const blank = packed
      ? ` ${count(packed)} have no velocities; keep this open during a run.`
      : "";
    const long = rows > CALC_ROWS ? " That is more than a spreadsheet holds." : "";
    return [parts, `${count(rows)} rows.${blank}${long}`];
  });
  const recording = save("jsonl", async (entries) => [
    writeRecording(entries),
    `${count(entries.length)} frames.`,
  ]);
  const open = fileButton("Open recording…", ".jsonl", (file) =>
    report("Opening…", async () => {
      const text = await readTextFile(file, MAX_RECORDING_MEGABYTES);
      const opened = await readRecording(text, app.room?.parameters ?? []);
      player.open(opened);
      if (!reducedMotion.matches) player.play();
      const frames = `${count(opened.entries.length)} frames`;
      return opened.cutOff
        ? `${file.name} is cut off; it plays as far as it goes, ${frames}.`
        : `Opened ${file.name}: ${frames}.`;
    }),
  );
  const detail = toggle(
    "Full detail",
    "Keep every tick, with velocities; a large world then keeps a shorter span",
    (on) => app.demand(detail, on ? { plain: true, rate: TICKS_PER_SECOND } : null),
  );
  const buttons = el(
    "div",
    { className: "lab-choices" },
    button("Export CSV", csv),
    button("Save recording", recording),
    open,
  );
  const { element } = fold("Export and recordings", false, buttons, result, detail.element);
  // Even while folded, where it costs little: an export holds the past, which cannot be asked for.
  whileShown(
    element,
    () => {},
    () => ({ plain: element.open, plainUpTo: MEASURED_BALLS }),
  );
  return element;
}
