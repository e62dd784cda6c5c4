// This page's place in a room: who it is, what it watches, and what it knows of the room.
/** @import { Demand, Room, Status } from "../types.js" */
/** @import { Address } from "./address.js" */
import { Emitter } from "../emitter.js";
import { MAIN_ROOM } from "./address.js";
import { Connection } from "./connection.js";
import { Identity } from "./identity.js";

const USUAL_RATE = 30;
const MOST_PLAIN_BALLS = 200;
// After a restart, a room that another host has made again gets its old key back a moment later.
const KEY_RETRIES_MS = [500, 1000, 2000];
const NOBODY = { count: 0, viewers: 0, list: [] };
const ROLES = { player: "player", stage: "spectator", controller: "controller" };

/** @extends {Emitter<{room: [Room, string], refusal: [string]}>} */
export class Session extends Emitter {
  /** @type {Room | null} */
  room = null;
  /** @type {Map<unknown, Demand>} */
  #demands = new Map();
  #watching = "";
  #creating;
  #entries = 0;

  /** @param {Address} address */
  constructor(address) {
    super();
    this.address = address;
    this.identity = new Identity(address.server, address.room);
    this.#creating = Boolean(this.identity.founding.get());
    this.identity.founding.set(undefined);

    this.connection = new Connection(() => this.#socketUrl());
    this.connection.on("open", () => this.#enter());
    this.connection.on("message", (message) => this.#hear(message));
    this.connection.on("status", (status) => this.#follow(status));
  }

  /** The `watch` that meets every demand. */
  get watch() {
    if (this.address.view === "controller") {
      return { rate: 0, frames: "plain", stats: false, notices: "brief" };
    }
    const demands = [...this.#demands.values()];
    const mostPlain = Math.max(
      MOST_PLAIN_BALLS,
      ...demands.map(({ plain, plainUpTo = 0 }) => (plain ? Infinity : plainUpTo)),
    );
    return {
      rate: Math.max(USUAL_RATE, ...demands.map((demand) => demand.rate ?? 0)),
      frames: (this.room?.scene.balls ?? 0) > mostPlain ? "packed" : "plain",
      stats: demands.some((demand) => demand.stats),
      notices: demands.some((demand) => demand.everyone) ? "full" : "normal",
    };
  }

  /** @param {unknown} owner @param {Demand | null} demand */
  demand(owner, demand) {
    if (demand) this.#demands.set(owner, demand);
    else this.#demands.delete(owner);
    this.#updateWatch();
  }

  /** @param {string} name */
  rename(name) {
    this.identity.name.set(name);
    this.connection.send(this.#hello());
  }

  /** @param {string} key */
  useKey(key) {
    this.identity.linkKey.set(key);
    // A connection that is a host's stays one whatever it says, so only a new one can try a key.
    this.connection.reopen();
  }

  /** Makes the room, which the server has said does not exist. */
  create() {
    this.#creating = true;
    this.connection.open();
  }

  #socketUrl() {
    const { rate, frames, stats, notices } = this.watch;
    this.#watching = JSON.stringify(this.watch);
    return this.address.socket({
      rate: String(rate),
      frames,
      notices,
      ...(stats && { stats: "1" }),
      ...(this.#creating && { create: "1" }),
    });
  }

  #updateWatch() {
    const wanted = JSON.stringify(this.watch);
    if (wanted !== this.#watching && this.connection.send({ type: "watch", ...this.watch })) {
      this.#watching = wanted;
    }
  }

  #hello() {
    const { name, resume } = this.identity;
    const role = ROLES[this.address.view];
    const player = role !== "spectator" && { name: name.get(), resume: resume.get() };
    return { type: "hello", role, ...player };
  }

  /** Says hello with each key that this browser holds, until one makes it a host. */
  async #enter() {
    const entry = ++this.#entries;
    const { linkKey, roomKey, serverKey } = this.identity;
    // A maker leads with the server's key, which lifts the new room's budget.
    const slots = this.#creating ? [serverKey, linkKey, roomKey] : [linkKey, roomKey, serverKey];
    const keys = [...new Set(slots.map((slot) => slot.get()))].filter(Boolean);
    const waits = keys.length > 0 && this.address.room !== MAIN_ROOM ? KEY_RETRIES_MS : [];
    /** @type {Set<string | undefined>} */
    const tried = new Set();
    let refusal = "";
    for (let round = 0; round <= waits.length; round++) {
      if (round > 0) await new Promise((due) => setTimeout(due, waits[round - 1]));
      for (const key of keys.length > 0 ? keys : [undefined]) {
        if (entry !== this.#entries) return;
        const answer = await this.connection.ask({ ...this.#hello(), key });
        if (answer.type === "error" && answer.code === "offline") return;
        // Left set after finding the room made, it would make a guest a host at the next restart.
        this.#creating = false;
        tried.add(key);
        if (this.room?.you.host) return this.#judgeLinkKey(tried, key);
        refusal = answer.type === "error" ? answer.message : "";
      }
    }
    if (refusal) this.emit("refusal", refusal);
    this.#judgeLinkKey(tried);
  }

  /**
   * A link's key is kept only if it worked: a stale link must not cost a host the key that does.
   * @param {Set<string | undefined>} tried @param {string} [accepted]
   */
  #judgeLinkKey(tried, accepted) {
    const { linkKey, roomKey } = this.identity;
    const key = linkKey.get();
    if (!key || !tried.has(key)) return;
    linkKey.set(undefined);
    if (key === accepted) roomKey.set(key);
    else this.emit("refusal", "The key in that link is not this room's");
  }

  /** @param {any} message */
  #hear({ type, ...members }) {
    const before = this.room;
    if (type === "welcome") {
      // A second welcome on one connection does not repeat the notices.
      const known = this.connection.status === "online" && before;
      const { players, match } = known || { players: NOBODY, match: null };
      this.room = { parameters: [], presets: [], players, match, ...members };
      this.#welcomed(members.you);
    } else if (before && type === "scene") {
      this.room = { ...before, ...members };
      const unlocked = before.rules.locked && !members.rules.locked;
      if (unlocked && before.you.role === "spectator") this.connection.send(this.#hello());
    } else if (before && ["you", "players", "match"].includes(type)) {
      this.room = { ...before, [type]: members };
    } else return;

    const room = /** @type {Room} */ (this.room);
    // A match's first notice can come ahead of the scene that names the mode.
    if (members.mode && members.mode !== "match") room.match = null;
    this.#updateWatch();
    this.emit("room", room, type);
  }

  /** @param {{role: string, resume: string, key?: string}} you */
  #welcomed({ role, resume, key }) {
    if (key && this.#creating) this.#keepKey(key);
    // The welcome that precedes our hello is to a stranger, whose secret must not replace ours.
    if (role !== "spectator") this.identity.resume.set(resume);
  }

  /**
   * A room made again gets its old key, so that host links go on working.
   * @param {string} key
   */
  async #keepKey(key) {
    this.#creating = false;
    const { linkKey, roomKey } = this.identity;
    const old = linkKey.get() ?? roomKey.get();
    linkKey.set(undefined);
    roomKey.set(old ?? key);
    const answer = old && (await this.connection.ask({ type: "rekey", key: old }));
    if (answer && answer.type === "error" && answer.code !== "offline") roomKey.set(key);
  }

  /** @param {Status} status */
  #follow(status) {
    const { resume, linkKey, roomKey } = this.identity;
    // If someone else has made the room meanwhile, this joins it as a guest.
    if (status === "waiting" && (linkKey.get() || roomKey.get())) this.#creating = true;
    if (status === "removed" || status === "deleted") {
      this.#creating = false;
      resume.set(undefined);
    }
    if (status === "deleted" && this.address.room !== MAIN_ROOM) roomKey.set(undefined);
  }
}
