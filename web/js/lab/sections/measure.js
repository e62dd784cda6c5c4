// The instruments: one ball's readout, the energy ledger and the histogram of speeds.
/** @import { Lab, Row } from "../types.js" */
import { el, setText } from "../../ui/dom.js";
import { Chart } from "../chart.js";
import { ballOf, heightOf, Peaks, speedsOf } from "../mechanics.js";
import { indexAt, MEASURED_BALLS, TICKS_PER_SECOND } from "../replay/timeline.js";
import { histogram, niceSteps } from "../scales.js";
import { fold, formatReading, hint, readings, toggle } from "../widgets.js";
import { presetNote } from "./scenes.js";

const CHART_SPANS = [5, 10, 20]; // s; it widens as a run goes on
const CHART_POINTS = 300;
const BINS = 20;

/** The ledger's members. The first five are charted. @type {Record<string, Row>} */
const LEDGER = {
  total: ["Total", "J", 0],
  kinetic: ["Kinetic", "J", 1],
  rotational: ["Rotational", "J", 2],
  potential: ["Potential", "J", 3],
  elastic: ["In soft walls", "J", 4],
  initial: ["At the start", "J"],
  wall_work: ["+ Walls' work", "J"],
  kick_work: ["+ Kicks and pulls", "J"],
  settings_work: ["+ Changed settings", "J"],
  impact_loss: ["− Impacts", "J"],
  friction_loss: ["− Friction", "J"],
  air_loss: ["− Air", "J"],
  cap_loss: ["− Speed cap", "J"],
  error: ["+ Solver error", "J"],
};

/** @param {Lab} lab */
function ballReadout({ app, player, whileShown }) {
  const number = el("input", { type: "number", min: "1", value: "1" });
  number.oninput = () =>
    number.validity.valid && number.value && app.setOptions({ selected: number.valueAsNumber });
  const pick = toggle("Pick without kicking", "", (on) => app.setOptions({ pickOnly: on }));
  const table = readings([
    ["x", "m"],
    ["y", "m"],
    ["vx", "m/s"],
    ["vy", "m/s"],
    ["Speed", "m/s"],
    ["Spin", "rad/s"],
    ["Height", "m"],
    ["Time", "s"],
  ]);
  table.element.classList.add("lab-pairs");
  const peaksTable = readings([["Last peaks", "m"]]);
  const chooser = el("label", { className: "lab-toggle" }, el("span", {}, "Ball number"), number);
  const { element, body } = fold(
    "One ball",
    true,
    table.element,
    peaksTable.element,
    chooser,
    pick.element,
  );

  const peaks = new Peaks();
  app.on("frame", (frame) => peaks.note(frame, app.options.selected));
  whileShown(
    body,
    (picture) => {
      const ball = ballOf(picture, app.options.selected);
      const { x, y, vx, vy, spin } = ball;
      table.show([x, y, vx, vy, Math.hypot(vx, vy), spin, heightOf(picture, ball), picture.time]);
      const heights = player.tape?.name ? [] : peaks.heights;
      peaksTable.show([heights.map((height) => formatReading(height, 2)).join(", ") || "–"]);
      number.max = `${picture.count}`;
      if (document.activeElement !== number) number.valueAsNumber = ball.number;
    },
    () => ({ plain: app.options.selected !== null }),
  );
  return element;
}

/**
 * @param {Record<string, number> | undefined} energy
 * @returns {number[]} In the order of LEDGER.
 */
function ledgerValues(energy = {}) {
  const total = energy.kinetic + energy.rotational + energy.potential + energy.elastic;
  return Object.keys(LEDGER).map((key) => (key === "total" ? total : (energy[key] ?? NaN)));
}

/** @param {Lab} lab */
function energyLedger({ player, whileShown }) {
  const chart = new Chart("Energy in joules against time; the table below has the values");
  const table = readings(Object.values(LEDGER));
  table.element.classList.add("lab-ledger");
  const { element, body } = fold("Energy ledger", true, chart.element, table.element);
  whileShown(body, ({ tick, time, stats }) => {
    const { entries } = player;
    const seconds = CHART_SPANS.find((span) => span >= time) ?? Math.max(...CHART_SPANS);
    const ticks = seconds * TICKS_PER_SECOND;
    const stretch = (/** @type {number} */ i) =>
      Math.floor((entries[i]?.tick * CHART_POINTS) / ticks);
    // The ledger starts again with each reset, and so does its chart.
    const first =
      indexAt(entries, tick - Math.min(ticks, Math.floor(time * TICKS_PER_SECOND - 0.5))) + 1;
    // Thinned by tick, so that the same entries are kept as the chart moves along.
    const shown = entries
      .slice(first, indexAt(entries, tick) + 1)
      .filter((_, i) => stretch(first + i) !== stretch(first + i - 1));
    const values = shown.map(({ energy }) => ledgerValues(energy));
    const times = shown.map((entry) => (entry.tick - tick) / TICKS_PER_SECOND);
    chart.drawLines(
      seconds,
      times,
      [0, 1, 2, 3, 4].map((i) => values.map((row) => row[i])),
    );
    table.show(ledgerValues(stats?.energy), 2);
  });
  return element;
}

/** @param {Lab} lab */
function speedHistogram({ app, whileShown }) {
  const chart = new Chart("How many balls have each speed");
  const table = readings([
    ["Mean", "m/s"],
    ["Root mean square", "m/s"],
  ]);
  const note = hint();
  // It needs plain frames, which a large world should not be sent unasked.
  const small = (app.room?.scene.balls ?? 0) <= MEASURED_BALLS;
  const { element, body } = fold("Speeds", small, chart.element, table.element, note);
  let top = 1;
  whileShown(
    body,
    (picture) => {
      const { speeds, mean, rms } = speedsOf(picture);
      if (2.4 * rms > top || 6 * rms < top)
        top = /** @type {number} */ (niceSteps(0, Math.max(2.5 * rms, 0.1), 4).at(-1));
      // Maxwell's distribution in two dimensions: this share of a gas is faster than the bin's edge.
      const faster = (/** @type {number} */ bin) => Math.exp(-(((bin * top) / BINS / rms) ** 2));
      const counts = histogram(speeds, top, BINS);
      const gas = counts.map((_, bin) => speeds.length * (faster(bin) - faster(bin + 1)));
      chart.drawBars(counts, `${formatReading(top, 1)} m/s`, gas);
      table.show([mean, rms], 2);
      setText(
        note,
        picture.motion
          ? "The line is an ideal gas with the same energy."
          : "These frames hold no velocities.",
      );
    },
    () => ({ plain: true }),
  );
  return element;
}

/** @param {Lab} lab */
export function measureSection(lab) {
  return [presetNote(lab.app, true), ballReadout(lab), energyLedger(lab), speedHistogram(lab)];
}
