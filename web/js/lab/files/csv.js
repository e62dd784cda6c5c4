// The columns of `heptagon-sim --format csv`.
/** @import { Entry } from "../types.js" */
import { decodeFrame } from "../../net/frame.js";
import { pacer } from "./pace.js";

const HEADER = "tick,time,wall_angle,ball,x,y,vx,vy,angle,spin\n";
const BALLS = /"balls"\s*:\s*\[([^"}]+)\]/;

/**
 * A packed frame has no velocities, so their cells stay empty.
 * @param {any} message
 * @param {Entry} entry
 */
function packedCells(message, { setting }) {
  const { x, y, angle } = decodeFrame(message, setting);
  const short = (/** @type {number} */ value) => Math.round(value * 1e4) / 1e4;
  const signed = (/** @type {number} */ turn) => (turn > Math.PI ? turn - 2 * Math.PI : turn);
  return Array.from(x, (_, i) => `${short(x[i])},${short(y[i])},,,${short(signed(angle[i]))},`);
}

/** @param {Entry[]} entries */
export async function writeCsv(entries) {
  const table = { parts: [HEADER], rows: 0, packed: 0 };
  const pace = pacer();
  for (const entry of entries) {
    // The balls' digits are copied, which is faster than reading and printing them again.
    const [, balls] = entry.text.match(BALLS) ?? [];
    const message = JSON.parse(entry.text.replace(BALLS, '"balls":[]'));
    const cells =
      balls?.replace(/\s/g, "").slice(1, -1).split("],[") ?? packedCells(message, entry);
    const lead = `${message.tick},${message.time},${message.angle},`;
    table.parts.push(cells.map((ball, i) => `${lead}${i + 1},${ball}\n`).join(""));
    table.rows += cells.length;
    if (!balls) table.packed += cells.length;
    await pace();
  }
  return table;
}
