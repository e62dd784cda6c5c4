// Round numbers for sliders, axes and bins.
/** @import { Parameter } from "../types.js" */

/**
 * The values that a slider stops at. A logarithmic one has those of two significant digits, so
 * that each press of an arrow key changes the value, and to a round one.
 * @param {Parameter["slider"]} slider
 */
export function stopsOf({ min, max, step, log }) {
  const stops = [];
  for (let value = min; value < max;) {
    stops.push(value);
    const next =
      value + (log ? Math.max(step, 10 ** (Math.floor(Math.log10(value) + 1e-9) - 1)) : step);
    value = Number(next.toFixed(9));
  }
  return [...stops, max];
}

/**
 * Round steps, about `count` of them, that cover low to high.
 * @param {number} low
 * @param {number} high
 */
export function niceSteps(low, high, count = 3) {
  const rough = (high - low || Math.abs(high) || 1) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const last = Math.max(first + 1, Math.ceil(high / step));
  return Array.from({ length: last - first + 1 }, (_, i) => (first + i) * step);
}

/**
 * Counts values into `bins` equal bins from 0 to `top`; the last takes the rest.
 * @param {Iterable<number>} values
 * @param {number} top
 * @param {number} bins
 */
export function histogram(values, top, bins) {
  const counts = new Array(bins).fill(0);
  for (const value of values) counts[Math.min(bins - 1, Math.floor((value / top) * bins))]++;
  return counts;
}
