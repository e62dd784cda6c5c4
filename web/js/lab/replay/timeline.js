// A run of frames, kept as the text they came in. That is exact, is already a recording, and
// costs nothing until a frame is wanted.
/** @import { Entry } from "../types.js" */

export const TICKS_PER_SECOND = 60;
export const HISTORY_TICKS = 60 * TICKS_PER_SECOND;
export const HISTORY_BYTES = 64e6;
/** The Measure tab keeps velocities unasked up to here, where the history holds about 15 s. */
export const MEASURED_BALLS = 3000;

/**
 * The last entry at or before `tick`, else the first.
 * @param {Entry[]} entries
 * @param {number} tick
 */
export function indexAt(entries, tick) {
  let low = 0;
  let high = entries.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (entries[middle].tick <= tick) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Engines keep a string in one byte a character unless it needs two. @param {Entry} entry */
const sizeOf = ({ text }) => text.length * (/[\u0100-\uffff]/.test(text) ? 2 : 1) + 500;

/** The last minute, or as much of it as fits the memory bound: one entry for each tick. */
export class History {
  /** Oldest first. @type {Entry[]} */
  entries = [];
  bytes = 0;

  constructor(maxBytes = HISTORY_BYTES) {
    this.maxBytes = maxBytes;
  }

  /** @param {Entry} entry */
  add(entry) {
    const { entries } = this;
    // A paused room repeats its tick with a newer state, and a restarted server goes back.
    const newest = entries.at(-1)?.tick ?? -1;
    if (entry.tick <= newest) this.#forget(entries.splice(entry.tick < newest ? 0 : -1));
    entries.push(entry);
    this.bytes += sizeOf(entry);
    const isOver = () => this.bytes > this.maxBytes || entry.tick - entries[0].tick > HISTORY_TICKS;
    while (entries.length > 1 && isOver()) this.#forget(entries.splice(0, 1));
  }

  /** @param {Entry[]} gone */
  #forget(gone) {
    for (const entry of gone) this.bytes -= sizeOf(entry);
  }
}
