// One socket to a room, opened again whenever it drops.
/** @import { Answer, Command, Status } from "../types.js" */
import { Emitter } from "../emitter.js";
import { parseMessage } from "./message.js";

const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 8000;
const BEAT_MS = 2000;
// Counted in beats, not in time, so that a sleeping tab does not take its own silence for a drop.
const SILENT_BEATS = 4;

/** @type {Record<number, Status>} */
const STATUS_AFTER_CLOSE = {
  1008: "refused",
  1013: "full",
  4001: "removed",
  4002: "deleted",
  4004: "waiting",
};

/** @type {Answer} */
const OFFLINE = { type: "error", code: "offline", message: "Not connected" };

/** @param {Status} status */
export const isFinal = (status) => ["refused", "removed", "deleted"].includes(status);

/**
 * How long to wait after this many failures in a row. The spread keeps a crowd from returning
 * all at once.
 * @param {number} failures
 */
export function retryDelay(failures) {
  return Math.min(FIRST_RETRY_MS * 2 ** failures, LAST_RETRY_MS) * (0.25 + 0.75 * Math.random());
}

/** @extends {Emitter<{open: [], message: [any, string], status: [Status, string]}>} */
export class Connection extends Emitter {
  /** @type {Status} */
  status = "connecting";
  roundTrip = 0;
  bytes = 0;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, (answer: Answer) => void>} */
  #asked = new Map();
  #lastId = 0;
  #failures = 0;
  #silentBeats = 0;
  #lastError = "";
  #timer = 0;

  /** @param {() => string} url Asked at each attempt. */
  constructor(url) {
    super();
    this.url = url;
  }

  /** Tries now, unless a socket is open or opening. */
  open() {
    if (this.#socket) return;
    const socket = new WebSocket(this.url());
    socket.onopen = () => this.emit("open");
    socket.onmessage = ({ data }) => this.#hear(data);
    socket.onclose = ({ code }) => this.#drop(STATUS_AFTER_CLOSE[code] ?? "reconnecting");
    this.#socket = socket;
    this.#silentBeats = 0;
    this.#lastError = "";
    this.#after(BEAT_MS, () => this.#beat());
  }

  /** Starts afresh on a new socket. */
  reopen() {
    if (this.#socket) this.#drop("connecting");
    this.open();
  }

  /**
   * @param {Command} command
   * @param {Record<string, string>} [verbatim] More members, each already valid JSON text.
   * @returns {boolean} Whether there was a socket to take it.
   */
  send(command, verbatim = {}) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    const more = Object.entries(verbatim).map(([name, text]) => `,"${name}":${text}`);
    this.#socket.send(`${JSON.stringify(command).slice(0, -1)}${more.join("")}}`);
    return true;
  }

  /**
   * @param {Command} command @param {Record<string, string>} [verbatim]
   * @returns {Promise<Answer>} Never rejects.
   */
  ask(command, verbatim) {
    const id = ++this.#lastId;
    return new Promise((resolve) => {
      if (this.send({ ...command, id }, verbatim)) this.#asked.set(id, resolve);
      else resolve(OFFLINE);
    });
  }

  /** @param {string} text */
  #hear(text) {
    this.bytes += text.length;
    this.#silentBeats = 0;
    const message = parseMessage(text);
    if (message.type === "error") this.#lastError = message.message;
    this.emit("message", message, text);
    if (message.type === "ok" || message.type === "error") {
      this.#asked.get(message.id)?.(message);
      this.#asked.delete(message.id);
    } else if (message.type === "welcome" && this.status !== "online") {
      this.#failures = 0;
      this.#report("online");
    }
  }

  async #beat() {
    if (++this.#silentBeats > SILENT_BEATS) return this.#drop("reconnecting");
    this.#after(BEAT_MS, () => this.#beat());
    const sent = performance.now();
    const answer = await this.ask({ type: "ping" });
    if (answer.type === "ok") this.roundTrip = performance.now() - sent;
  }

  /** @param {Status} status */
  #drop(status) {
    const socket = /** @type {WebSocket} */ (this.#socket);
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    this.#socket = null;
    for (const resolve of this.#asked.values()) resolve(OFFLINE);
    this.#asked.clear();
    if (isFinal(status)) clearTimeout(this.#timer);
    else this.#after(retryDelay(this.#failures++), () => this.open());
    this.#report(status);
  }

  /** @param {number} delay @param {() => void} action */
  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }

  /** @param {Status} status */
  #report(status) {
    this.status = status;
    this.emit("status", status, this.#lastError);
  }
}
