// Shows the history, or an opened recording, in place of the live room.
/** @import { App } from "../../app.js" */
/** @import { Frame, Moment, Setting } from "../../types.js" */
/** @import { Entry, Recording } from "../types.js" */
import { decodeFrame } from "../../net/frame.js";
import { noEvents } from "../../view/playback.js";
import { History, indexAt, TICKS_PER_SECOND } from "./timeline.js";

const LONGEST_STEP_MS = 250; // a longer wait is a hidden tab, which must not skip ahead

export class Player {
  history = new History();
  /**
   * What is being replayed, or null while live. The history's has no name.
   * @type {Recording | null}
   */
  tape = null;
  /** The entry on show. */
  index = 0;
  playing = false;
  #tick = 0;
  #movedAt = 0;
  /** The two frames on show. @type {Map<Entry, Frame>} */
  #decoded = new Map();

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    /** @type {Setting | undefined} */
    let setting;
    app.on("frame", ({ tick, scene, ballRadius, stats }, text) => {
      if (setting?.scene !== scene) setting = { scene, ball_radius: ballRadius };
      this.history.add({ tick, text, setting, energy: stats?.energy });
    });
  }

  /** The span that can be scrubbed, charted and saved. */
  get entries() {
    return this.tape?.entries ?? this.history.entries;
  }

  /** @param {Recording} recording */
  open(recording) {
    this.tape = recording;
    this.app.source = (now) => this.#advance(now);
    this.seek(0);
  }

  /**
   * Stops at an entry. From live, it first takes the history as it stands.
   * @param {number} index
   */
  seek(index) {
    if (this.entries.length === 0) return;
    if (!this.tape) this.open({ name: "", entries: [...this.entries], cutOff: false });
    this.index = Math.min(index, this.entries.length - 1);
    this.#tick = this.entries[this.index].tick;
    this.playing = false;
  }

  /** Plays on, or from the start if there is nothing further. */
  play() {
    if (!this.tape || this.index === this.entries.length - 1) this.seek(0);
    this.playing = Boolean(this.tape);
  }

  goLive() {
    this.tape = this.app.source = null;
    this.playing = false;
    this.#decoded.clear();
  }

  /** @param {number} now @returns {Moment} */
  #advance(now) {
    const { entries, index: before } = this;
    if (this.playing) {
      this.#tick += (Math.min(now - this.#movedAt, LONGEST_STEP_MS) * TICKS_PER_SECOND) / 1000;
      this.index = indexAt(entries, this.#tick);
      this.playing = this.index < entries.length - 1;
    }
    this.#movedAt = now;

    const shown = entries.slice(
      this.index,
      this.index + (this.#tick > entries[this.index].tick ? 2 : 1),
    );
    const decode = (/** @type {Entry} */ entry) =>
      this.#decoded.get(entry) ?? decodeFrame(JSON.parse(entry.text), entry.setting);
    this.#decoded = new Map(shown.map((entry) => [entry, decode(entry)]));
    const [from, to = from] = this.#decoded.values();
    const share = to.tick > from.tick ? (this.#tick - from.tick) / (to.tick - from.tick) : 0;
    const impacts = this.index > before ? from.events.impacts : [];
    return { from, to, share, events: { ...noEvents(), impacts } };
  }
}
