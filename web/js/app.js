// What every part of the page, the lab included, works through. It joins the network to
// playback and touches no element.
/** @import { AppEvents, Command, Demand, Frame, Layer, Network } from "./types.js" */
/** @import { Picture, Room, Source, ViewOptions } from "./types.js" */
/** @import { Address } from "./net/address.js" */
import { Emitter } from "./emitter.js";
import { decodeFrame } from "./net/frame.js";
import { Session } from "./net/session.js";
import { Camera } from "./view/camera.js";
import { Interpolator } from "./view/interpolate.js";
import { noEvents, Playback } from "./view/playback.js";

/** @extends {Emitter<AppEvents>} */
export class App extends Emitter {
  camera = new Camera();
  /** @type {Picture | null} What is on the screen. */
  picture = null;
  /** @type {Frame | null} The newest live frame. */
  frame = null;
  /** @type {Source | null} Set it to show other frames than the live ones; kicks are then off. */
  source = null;
  /** Add and delete freely. They are drawn under and over the balls. */
  layers = {
    under: /** @type {Set<Layer>} */ (new Set()),
    over: /** @type {Set<Layer>} */ (new Set()),
  };
  /** @type {Readonly<ViewOptions>} */
  options = {
    rotating: false,
    colorBySpeed: false,
    topSpeed: 10,
    selected: null,
    markSelected: false,
    pickOnly: false,
  };
  #playback = new Playback();
  #interpolator = new Interpolator();
  #frames = 0;
  #skipped = 0;

  /** @param {Address} address */
  constructor(address) {
    super();
    this.address = address;
    this.session = new Session(address);
    this.session.on("room", (room, notice) => this.emit("room", room, notice));
    this.session.on("refusal", (reason) => this.toast(reason));
    const { connection } = this.session;
    connection.on("status", (status, reason) => this.emit("status", status, reason));
    connection.on("message", (message, text) => {
      if (message.type === "frame") this.#receive(message, text);
      else this.emit("message", message);
    });
    connection.on("open", () => {
      this.#playback = new Playback();
      this.frame = null;
    });
  }

  /** Null until the first `welcome`; the lab is mounted after that. */
  get room() {
    return this.session.room;
  }

  get status() {
    return this.session.connection.status;
  }

  /** @returns {Network} */
  get network() {
    const { roundTrip, bytes } = this.session.connection;
    const buffer = this.#playback.buffered;
    return { roundTrip, bytes, buffer, frames: this.#frames, skipped: this.#skipped };
  }

  /**
   * Resolves to the command's `ok` or `error`.
   * @param {Command} command
   * @param {Record<string, string>} [verbatim] More members, each already valid JSON text.
   */
  ask(command, verbatim) {
    return this.session.connection.ask(command, verbatim);
  }

  /**
   * The same, and tells the user of a refusal.
   * @param {Command} command
   */
  async command(command) {
    const answer = await this.ask(command);
    if (answer.type === "error") this.toast(answer.message);
    return answer;
  }

  /**
   * States what `owner` needs of the stream, in place of what it last stated.
   * @param {unknown} owner @param {Demand | null} demand
   */
  demand(owner, demand) {
    this.session.demand(owner, demand);
  }

  /** @param {Partial<ViewOptions>} changes */
  setOptions(changes) {
    this.options = { ...this.options, ...changes };
    this.demand(this, { plain: this.options.colorBySpeed });
    this.emit("options", this.options);
  }

  /** @param {string} text */
  toast(text) {
    this.emit("toast", text);
  }

  /**
   * Moves the picture on to a displayed frame.
   * @param {number} now From the steady clock, in ms.
   */
  advance(now) {
    const live = this.#playback.advance(now);
    const moment = this.source ? this.source(now) : live;
    if (moment) this.picture = this.#interpolator.blend(moment);
    if (!this.picture) return;
    this.camera.frame(this.picture, this.options.rotating);
    this.emit("picture", this.picture, moment?.events ?? noEvents(), now);
  }

  /** @param {unknown} message @param {string} text */
  #receive(message, text) {
    const room = /** @type {Room} */ (this.room);
    const frame = decodeFrame(message, room);
    if (this.frame && !room.paused) {
      const due = ((frame.tick - this.frame.tick) * this.session.watch.rate) / 60;
      this.#skipped += Math.max(Math.floor(due) - 1, 0);
    }
    this.#frames++;
    this.frame = frame;
    this.#playback.push(frame, performance.now(), room.paused);
    this.emit("frame", frame, text);
  }
}
