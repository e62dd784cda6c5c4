// The shapes that the lab's modules share. Only the type checker reads this file.
/** @import { App } from "../app.js" */
/** @import { Picture, Setting } from "../types.js" */
/** @import { Player } from "./replay/player.js" */

/**
 * One frame of the history or of a recording.
 * @typedef {object} Entry
 * @property {number} tick
 * @property {string} text The frame message, as it came.
 * @property {Setting} setting What governs it: one object for as long as it holds.
 * @property {Record<string, number>} [energy] The ledger, if the frame has it.
 */

/**
 * @typedef {object} Recording
 * @property {string} name
 * @property {Entry[]} entries At least one, in the order of their ticks.
 * @property {boolean} cutOff
 */

/** @typedef {{name: string, text: string}} TextFile */

/**
 * @typedef {object} Note
 * @property {number} key As in MIDI.
 * @property {number} loudness From 0 to 1.
 * @property {number} x The place of contact, from -1 to 1 across the polygon.
 * @property {number} y
 */

/**
 * What each section of the panel is built with.
 * @typedef {object} Lab
 * @property {App} app
 * @property {Player} player
 * @property {(element: HTMLElement, update: (picture: Picture) => void,
 *   demand?: () => import("../types.js").Demand) => void} whileShown
 *   Calls `update` ten times a second, and asks `demand` of the stream, while `element` is shown.
 */

/**
 * One line of a table of readings: its label, its unit, and its place in the chart's colours.
 * @typedef {[label: string, unit: string, series?: number]} Row
 */

export {};
