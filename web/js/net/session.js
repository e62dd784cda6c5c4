// This page's place in a room: who it is, what it watches, and what it knows of the room.
/** @import { Demand, Room, Status } from "../types.js" */
/** @import { Address } from "./address.js" */
import { Emitter } from "../emitter.js";
import { MAIN_ROOM } from "./address.js";
import { Connection } from "./connection.js";
import { Identity } from "./identity.js";

const USUAL_RATE = 30;
const MOST_PLAIN_BALLS = 200;
const NOBODY = { count: 0, viewers: 0, list: [] };
const ROLES = { player: "player", stage: "spectator", controller: "controller" };

/** @extends {Emitter<{room: [Room, string], wrongKey: []}>} */
export class Session extends Emitter {
  /** @type {Room | null} */
  room = null;
  /** @type {Map<unknown, Demand>} */
  #demands = new Map();
  #watching = "";
  #creating;
  /** @type {{replaced?: string} | null} Set while a key from a link awaits the server's verdict. */
  #trial = null;
  #welcomesHeard = 0;

  /** @param {Address} address */
  constructor(address) {
    super();
    this.address = address;
    this.identity = new Identity(address.server, address.room);
    this.#creating = Boolean(this.identity.founding.get());
    this.identity.founding.set(undefined);

    this.connection = new Connection(() => this.#socketUrl());
    this.connection.on("open", () => {
      this.#welcomesHeard = 0;
      this.#greet();
    });
    this.connection.on("message", (message) => this.#hear(message));
    this.connection.on("status", (status) => this.#follow(status));
  }

  /** The `watch` that meets every demand. */
  get watch() {
    if (this.address.view === "controller") {
      return { rate: 0, frames: "plain", stats: false, notices: "brief" };
    }
    const demands = [...this.#demands.values()];
    const large = (this.room?.scene.balls ?? 0) > MOST_PLAIN_BALLS;
    return {
      rate: Math.max(USUAL_RATE, ...demands.map((demand) => demand.rate ?? 0)),
      frames: large && !demands.some((demand) => demand.plain) ? "packed" : "plain",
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
    this.#greet();
  }

  /** @param {string} key */
  useKey(key) {
    this.#trial ??= { replaced: this.identity.roomKey.get() };
    this.identity.roomKey.set(key);
    this.#greet();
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

  #greet() {
    const { name, resume, roomKey, serverKey } = this.identity;
    const role = ROLES[this.address.view];
    // The server's key lifts a new room's budget; a room's own key survives a change of it.
    const [first, second] = this.#creating ? [serverKey, roomKey] : [roomKey, serverKey];
    this.connection.send({
      type: "hello",
      role,
      key: first.get() ?? second.get(),
      ...(role !== "spectator" && { name: name.get(), resume: resume.get() }),
    });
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
      if (unlocked && before.you.role === "spectator") this.#greet();
    } else if (before && ["you", "players", "match"].includes(type)) {
      this.room = { ...before, [type]: members };
    } else return;

    const room = /** @type {Room} */ (this.room);
    // A match's first notice can come ahead of the scene that names the mode.
    if (members.mode && members.mode !== "match") room.match = null;
    this.#updateWatch();
    this.emit("room", room, type);
  }

  /** @param {{host: boolean, resume: string, key?: string}} you */
  #welcomed({ host, resume, key }) {
    if (key && this.#creating) this.#keepKey(key);
    // The welcome that precedes our hello is to a stranger, whose secret must not replace ours.
    if (this.#welcomesHeard++ === 0) return;
    // Left set after finding the room made, it would make a guest a host at the next restart.
    this.#creating = false;
    if (this.address.view !== "stage") this.identity.resume.set(resume);
    if (!this.#trial) return;
    const { replaced } = this.#trial;
    this.#trial = null;
    if (host) return;
    // A stale link must not cost a host the key that works.
    this.identity.roomKey.set(replaced);
    if (replaced) this.#greet();
    this.emit("wrongKey");
  }

  /**
   * A room made again gets its old key, so that host links go on working.
   * @param {string} key
   */
  async #keepKey(key) {
    this.#creating = false;
    const old = this.identity.roomKey.get();
    const answer = old && (await this.connection.ask({ type: "rekey", key: old }));
    if (!answer || (answer.type === "error" && answer.code !== "offline")) {
      this.identity.roomKey.set(key);
    }
  }

  /** @param {Status} status */
  #follow(status) {
    const { resume, roomKey } = this.identity;
    // If someone else has made the room meanwhile, this joins it as a guest.
    if (status === "waiting" && roomKey.get()) this.#creating = true;
    if (status === "removed" || status === "deleted") {
      this.#creating = false;
      resume.set(undefined);
    }
    if (status === "deleted" && this.address.room !== MAIN_ROOM) roomKey.set(undefined);
  }
}
