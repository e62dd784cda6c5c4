// Orders of messages that a real server sends only now and then.
import assert from "node:assert/strict";
import { test } from "node:test";
import WebSocket from "ws";
import { Address } from "../../../web/js/net/address.js";
import { Session } from "../../../web/js/net/session.js";

globalThis.WebSocket = WebSocket;

const STATE = { scene: { balls: 20 }, mode: "free", rules: {} };

test("a match lasts from its first notice until a scene names another mode", () => {
  const session = new Session(new Address("http://localhost/"));
  const hear = (type, members) => session.connection.emit("message", { type, ...members });
  hear("welcome", { ...STATE, you: {} });
  hear("match", { phase: "countdown" });
  hear("players", { count: 2 });
  hear("scene", { ...STATE, mode: "match" });
  assert.equal(session.room.match?.phase, "countdown");
  hear("scene", STATE);
  assert.equal(session.room.match, null);
});
