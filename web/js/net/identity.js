// What this browser remembers. Secrets are filed under their server and room, so a key is only
// ever sent to the server that it came with.
import { MAIN_ROOM } from "./address.js";

/** One remembered text. Where the browser bars storage, it lasts until the page closes. */
class Slot {
  /** @type {string | undefined} */
  #value;

  /** @param {"localStorage" | "sessionStorage"} storage @param {string} name */
  constructor(storage, name) {
    this.storage = storage;
    this.name = `heptagon ${name}`;
  }

  get() {
    try {
      return globalThis[this.storage].getItem(this.name) ?? this.#value;
    } catch {
      return this.#value;
    }
  }

  /** @param {string | undefined} value */
  set(value) {
    try {
      if (value) globalThis[this.storage].setItem(this.name, value);
      else globalThis[this.storage].removeItem(this.name);
    } catch {
      this.#value = value;
    }
  }
}

export class Identity {
  /** @param {string} server @param {string} room */
  constructor(server, room) {
    this.name = new Slot("localStorage", "name");
    this.roomKey = new Slot("localStorage", `key ${server} ${room}`);
    // The main room obeys only the server's key, which is good in every room.
    this.serverKey = new Slot("localStorage", `key ${server} ${MAIN_ROOM}`);
    // From a link, until the server has said whether it is right.
    this.linkKey = new Slot("sessionStorage", `link key ${server} ${room}`);
    // Each tab is a player of its own.
    this.resume = new Slot("sessionStorage", `resume ${server} ${room}`);
    // Set by "New room" for the page that it opens: a link alone never makes a room.
    this.founding = new Slot("sessionStorage", `founding ${server} ${room}`);
  }
}
