// Recordings, as docs/protocol.md sets them out.
/** @import { Parameter, Setting } from "../../types.js" */
/** @import { Entry, Recording, TextFile } from "../types.js" */
import { checkJsonObject } from "./json.js";
import { pacer } from "./pace.js";
import { errorAt, FileError } from "./text-file.js";

export const MAX_RECORDING_MEGABYTES = 500;
const FORMAT = 1;

/** @param {Entry[]} entries */
export function writeRecording(entries) {
  const line = (/** @type {object} */ message) => `${JSON.stringify(message)}\n`;
  const parts = [line({ type: "recording", format: FORMAT })];
  entries.forEach(({ text, setting }, i) => {
    if (setting !== entries[i - 1]?.setting) parts.push(line({ type: "scene", ...setting }));
    parts.push(text, "\n");
  });
  parts.push(line({ type: "end", frames: entries.length }));
  return parts;
}

/** A line is JSON, but not what a recording holds. */
class BadMember extends Error {
  /** @param {string} key @param {string} problem */
  constructor(key, problem) {
    super(`"${key}" ${problem}`);
    this.key = key;
  }
}

/**
 * @param {any} object
 * @param {string} key
 * @param {(value: any) => unknown} test
 * @param {string} wanted
 */
function need(object, key, test, wanted) {
  if (test(object[key])) return;
  const keys = Object.keys(object).slice(0, 20).join(", ");
  throw new BadMember(key, key in object ? `must be ${wanted}` : `is missing among ${keys}`);
}

const isNumber = Number.isFinite;
const isObject = (/** @type {any} */ value) => value?.constructor === Object;
const isNumbers = (/** @type {any} */ list) => Array.isArray(list) && list.every(isNumber);
/** @param {number} width */
const isTable = (width) => (/** @type {any} */ rows) =>
  Array.isArray(rows) && rows.every((row) => row?.length === width && isNumbers(row));
const isPacked = (/** @type {any} */ text) =>
  typeof text === "string" && !/[^A-Za-z\d+/]/.test(text);

/** @param {any} object */
function checkFormat(object) {
  if (object.format > FORMAT) {
    throw new BadMember("format", `is ${object.format}, newer than this release reads (${FORMAT})`);
  }
  need(object, "format", (format) => format === FORMAT, `${FORMAT}`);
}

/** @param {any} notice @param {Parameter[]} parameters @returns {Setting} */
function readSetting(notice, parameters) {
  need(notice, "scene", isObject, "an object");
  need(notice, "ball_radius", (size) => isNumber(size) && size > 0, "a number above 0");
  const known = {
    format: FORMAT,
    ...Object.fromEntries(parameters.map((p) => [p.name, p.default])),
  };
  const scene = { ...known, ...notice.scene };
  checkFormat(scene);
  const unknown = Object.keys(scene).find((key) => !Object.hasOwn(known, key));
  if (unknown !== undefined) throw new BadMember(unknown, "is not a key of a scene");
  for (const { name, min, max, auto, integer } of parameters) {
    const isKind = integer ? Number.isInteger : isNumber;
    const fits = (/** @type {any} */ v) =>
      (auto && v === "auto") || (isKind(v) && v >= min && v <= max);
    need(scene, name, fits, `a ${integer ? "whole " : ""}number from ${min} to ${max}`);
  }
  return { scene, ball_radius: notice.ball_radius };
}

/** @param {any} frame @param {number} lastTick */
function checkFrame(frame, lastTick) {
  for (const key of ["tick", "epoch", "time", "angle"]) need(frame, key, isNumber, "a number");
  need(frame, "tick", (tick) => tick >= lastTick, `${lastTick} or more`);
  const packed = "packed" in frame && !("balls" in frame);
  if (packed) {
    need(frame, "packed", (text) => isPacked(text) && text.length % 6 === 0, "6 digits a ball");
    need(frame, "radius", isNumber, "a number");
  } else need(frame, "balls", isTable(6), "a list of 6 numbers for each ball");
  if ("bend" in frame) need(frame, "bend", packed ? isPacked : isNumbers, "the walls' bend");
  if ("impacts" in frame) need(frame, "impacts", isTable(5), "a list of 5 numbers for each");
  const isReadings = (/** @type {any} */ part) => isObject(part) && isNumbers(Object.values(part));
  const isStats = (/** @type {any} */ stats) =>
    [stats?.energy, stats?.diagnostics].every(isReadings);
  if ("stats" in frame) need(frame, "stats", isStats, "the energy and diagnostics");
}

class Reader {
  /** @type {Entry[]} */
  entries = [];
  /** @type {Setting | undefined} */
  setting;
  begun = false;
  ended = false;

  /** @param {Parameter[]} parameters */
  constructor(parameters) {
    this.parameters = parameters;
  }

  /** @param {string} text One JSON object. */
  take(text) {
    const message = JSON.parse(text);
    const { entries, setting } = this;
    if (this.ended) throw new BadMember("type", "comes after the end line");
    const types = !this.begun ? ["recording"] : setting ? ["frame", "scene", "end"] : ["scene"];
    const wanted = `"${types.join('" or "')}" here, not ${JSON.stringify(message.type)?.slice(0, 40)}`;
    need(message, "type", (type) => types.includes(type), wanted);
    this.begun = true;
    if (message.type === "recording") checkFormat(message);
    else if (message.type === "scene") this.setting = readSetting(message, this.parameters);
    else if (message.type === "end") this.ended = true;
    else if (setting) {
      checkFrame(message, entries.at(-1)?.tick ?? 0);
      entries.push({ tick: message.tick, text, setting, energy: message.stats?.energy });
    }
  }
}

/** @param {TextFile} file @param {Parameter[]} parameters @returns {Promise<Recording>} */
export async function readRecording(file, parameters) {
  const { name, text } = file;
  const reader = new Reader(parameters);
  const pace = pacer();
  for (let start = 0, end; start < text.length; start = end + 1) {
    end = text.indexOf("\n", start);
    if (end < 0) end = text.length;
    const line = text.slice(start, end);
    if (!line.trim()) continue;
    try {
      checkJsonObject(file, start, end);
      reader.take(line.trim());
    } catch (error) {
      if (error instanceof BadMember) {
        throw errorAt(file, start + Math.max(0, line.indexOf(`"${error.key}"`)), error.message);
      }
      if (!reader.begun && line.trim() === "{")
        throw errorAt(file, start, "not a recording, which has one whole object on each line");
      // A writer that was stopped leaves JSON that is right up to its last, partial token.
      const isCut = error instanceof FileError && /^[\w.+\\-]*\s*$/.test(text.slice(error.offset));
      if (!isCut || !reader.begun || reader.ended) throw error;
    }
    await pace();
  }
  if (reader.entries.length === 0) throw new FileError(`${name} holds no whole frame`);
  return { name, entries: reader.entries, cutOff: !reader.ended };
}
