// Readings that float over the world, so that they stay in sight with the panel closed.
/** @import { Network } from "../../types.js" */
/** @import { Lab } from "../types.js" */
import { el } from "../../ui/dom.js";
import { Chart } from "../chart.js";
import { readings } from "../widgets.js";

const NETWORK_SECONDS = 20;

/** @param {string} title @param {...Node} children */
const card = (title, ...children) =>
  el(
    "section",
    { className: "lab-card", hidden: true, ariaLabel: title },
    el("strong", {}, title),
    ...children,
  );

/** @param {Lab} lab */
export function diagnosticsCard({ whileShown }) {
  const table = readings([
    ["Wall angle", "rad"],
    ["Top speed", "m/s"],
    ["Top spin", "rad/s"],
    ["Least wall gap", "mm"],
    ["Deepest overlap", "%"],
    ["Contacts", ""],
    ["Balls outside", ""],
  ]);
  const element = card("Diagnostics", table.element);
  whileShown(
    element,
    ({ wallAngle, stats }) => {
      const {
        top_speed,
        top_spin,
        wall_gap,
        overlap,
        contacts = "–",
        outside = "–",
      } = stats?.diagnostics ?? {};
      const angle = wallAngle - 2 * Math.PI * Math.floor(wallAngle / (2 * Math.PI));
      table.show(
        [angle, top_speed, top_spin, 1000 * wall_gap, 100 * overlap, `${contacts}`, `${outside}`],
        2,
      );
    },
    () => ({ stats: true }),
  );
  return element;
}

/** @param {Lab} lab */
export function networkCard({ app, whileShown }) {
  const delays = new Chart("Round trip and buffer over the last 20 seconds");
  const flow = new Chart("Skipped frames and kilobytes a second over the last 20 seconds");
  const table = readings([
    ["Round trip", "ms", 0],
    ["Buffer", "ms", 1],
    ["Skipped", "frames/s", 2],
    ["Received", "kB/s", 3],
  ]);
  const element = card("Network", delays.element, flow.element, table.element);
  /** @type {(Network & {time: number, values: number[]})[]} */
  let samples = [];
  whileShown(element, () => {
    const [time, network] = [performance.now() / 1000, app.network];
    samples = samples.filter((sample) => sample.time > time - NETWORK_SECONDS);
    const past = samples.findLast((sample) => sample.time < time - 1) ?? samples[0];
    const rate = (/** @type {"skipped" | "bytes"} */ total) =>
      past ? (network[total] - past[total]) / (time - past.time) : NaN;
    const values = [network.roundTrip, network.buffer, rate("skipped"), rate("bytes") / 1000];
    samples.push({ ...network, time, values });
    table.show(values, 1);
    const times = samples.map((sample) => sample.time - time);
    const lines = values.map((_, i) => samples.map((sample) => sample.values[i]));
    delays.drawLines(NETWORK_SECONDS, times, lines.slice(0, 2), 2);
    flow.drawLines(NETWORK_SECONDS, times, [[], [], ...lines.slice(2)], 2);
  });
  return element;
}
