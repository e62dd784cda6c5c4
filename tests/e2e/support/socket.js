// A client written from docs/protocol.md alone. What it hears must fit the schema.
import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import WebSocket from "ws";
import { PATIENCE_MS } from "./programs.js";
import { checkCommand, checkMessage } from "./schema.js";
import { HOST_KEY } from "./server.js";

export class Client {
  /** Everything heard so far, in order. */
  messages = [];
  /** The close status, once the socket has closed. */
  closeStatus;
  #read = 0;
  #lastId = 0;
  #events = new EventEmitter().setMaxListeners(0);

  constructor(url, options) {
    this.socket = new WebSocket(url, options);
    this.socket.on("message", (data) => {
      const message = JSON.parse(data);
      checkMessage(message);
      this.messages.push(message);
      this.#events.emit("change");
    });
    this.socket.on("error", (error) => (this.failure = error));
    this.socket.on("close", (status) => {
      this.closeStatus = status;
      this.#events.emit("change");
    });
  }

  /** Sends a string as it is, and anything else as JSON. */
  send(command) {
    this.socket.send(typeof command === "string" ? command : JSON.stringify(command));
  }

  /** The newest message of a type. */
  last(type) {
    return this.messages.findLast((message) => message.type === type);
  }

  /** The first message of a type that passes `test`, after the one that `next` last gave. */
  async next(type, test = () => true) {
    const index = await this.#find(this.#read, type, (m) => m.type === type && test(m));
    this.#read = index + 1;
    return this.messages[index];
  }

  /** Sends a command with an id, and resolves to its `ok` or `error`. */
  async ask(command) {
    const id = ++this.#lastId;
    const from = this.messages.length;
    this.send({ ...command, id });
    const isAnswer = (m) => m.id === id && (m.type === "ok" || m.type === "error");
    return this.messages[await this.#find(from, `an answer to ${command.type}`, isAnswer)];
  }

  /** The same, but an `error` fails the test. */
  async must(command) {
    checkCommand(command);
    const answer = await this.ask(command);
    assert.equal(answer.type, "ok", `${command.type}: ${answer.message}`);
    return answer;
  }

  /** Resolves to the close status. */
  async closed() {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    while (this.closeStatus === undefined) await once(this.#events, "change", { signal });
    return this.closeStatus;
  }

  async #find(from, what, test) {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    for (let index = from; ; index++) {
      while (index === this.messages.length) {
        const reason = this.failure?.message ?? this.last("error")?.message;
        assert.ok(!this.closeStatus, `closed (${this.closeStatus}, ${reason}) before ${what}`);
        await once(this.#events, "change", { signal }).catch(() => assert.fail(`no ${what} came`));
      }
      if (test(this.messages[index])) return index;
    }
  }
}

/** Opens a socket without waiting for anything. `query` holds room, rate, create and so on. */
export function open(t, server, query = {}, options = {}) {
  const url = new URL(`ws?${new URLSearchParams(query)}`, server.url.replace(/^http/, "ws"));
  const client = new Client(url, options);
  t.after(() => client.socket.terminate());
  return client;
}

/** A spectator that has had its `welcome`. */
export async function connect(t, server, query, options) {
  const client = open(t, server, query, options);
  client.welcome = await client.next("welcome");
  return client;
}

/** A player that has said `hello` with these members, and had the answer. */
export async function join(t, server, hello = {}, query) {
  const client = await connect(t, server, query);
  client.send({ type: "hello", ...hello });
  client.welcome = await client.next("welcome");
  return client;
}

export const joinAsHost = (t, server, query) => join(t, server, { key: HOST_KEY }, query);
