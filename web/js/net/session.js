// This page's place in a room: who it is, what it watches, and what it knows of the room.
/** @import { Demand, Room, Status } from "../types.js" */
/** @import { Address } from "./address.js" */
import { Emitter } from "../emitter.js";
import { MAIN_ROOM } from "./address.js";
import { Connection } from "./connection.js";
import { Identity } from "./identity.js";

const USUAL_RATE = 30;
const MOST_PLAIN_BALLS = 200;
const ROLES = { player: "player", stage: "spectator", controller: "controller" };

/** @extends {Emitter<{room: [Room, string]}>} */
export class Session extends Emitter {
  /** @type {Room | null} */
  room = null;
  /** @type {Map<unknown, Demand>} */
  #demands = new Map();
  #watching = "";
  #creating;

  /** @param {Address} address */
  constructor(address) {
    super();
    this.address = address;
    this.identity = new Identity(address.server, address.room);
    if (address.key) this.identity.roomKey.set(address.key);
    this.#creating = Boolean(this.identity.founding.get());
    this.identity.founding.set(undefined);

    this.connection = new Connection(() => this.#socketUrl());
    this.connection.on("open", () => this.#greet());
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
    if (type === "welcome") {
      const known = this.connection.status === "online" ? this.room : null;
      const players = known?.players ?? { count: 0, viewers: 0, list: [] };
      this.room = { parameters: [], presets: [], match: known?.match ?? null, players, ...members };
      this.#remember(members.you);
    } else if (!this.room) return;
    else if (type === "scene") Object.assign(this.room, members);
    else if (["you", "players", "match"].includes(type)) Object.assign(this.room, { [type]: members });
    else return;

    const room = /** @type {Room} */ (this.room);
    if (room.mode !== "match" && type !== "match") room.match = null;
    this.#updateWatch();
    this.emit("room", room, type);
  }

  /** @param {{role: string, resume: string, key?: string}} you */
  async #remember({ role, resume, key }) {
    // The welcome that precedes our hello is to a stranger, whose secret would replace ours.
    if (role !== "spectator") this.identity.resume.set(resume);
    if (!key || !this.#creating) return;
    this.#creating = false;
    // Give a room made again its old key, so that its host links go on working.
    const old = this.identity.roomKey.get();
    const answer = old && (await this.connection.ask({ type: "rekey", key: old }));
    if (!answer || (answer.type === "error" && answer.code !== "offline")) {
      this.identity.roomKey.set(key);
    }
  }

  /** @param {Status} status */
  #follow(status) {
    const { resume, roomKey } = this.identity;
    if (status === "waiting" && roomKey.get()) this.#creating = true;
    if (status === "removed" || status === "deleted") {
      this.#creating = false;
      resume.set(undefined);
    }
    if (status === "deleted" && this.address.room !== MAIN_ROOM) roomKey.set(undefined);
  }
}
