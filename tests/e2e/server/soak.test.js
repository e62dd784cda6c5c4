// Clients that join, kick, stall, vanish and run rooms at random. Most of what this finds, it finds
// under the sanitizers. SOAK_SEED and SOAK_ROUNDS make it different or longer.
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { scratchFolder, until } from "../support/programs.js";
import { HOST_KEY, startServer } from "../support/server.js";
import { connect, open } from "../support/socket.js";
import { metric, residentKb, times, untilMetric } from "./support.js";

const SEED = Number(process.env.SOAK_SEED ?? 1);
const ROUNDS = Number(process.env.SOAK_ROUNDS ?? 8);
const ACTORS = 16;
const VISITS = 10; // by each actor in a round

function generator(seed) {
  let state = seed;
  const below = (count) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * count);
  };
  return { below, pick: (...choices) => choices[below(choices.length)] };
}

const randomCommand = ({ below, pick }) =>
  pick(
    { type: "kick", ball: 1 + below(20), impulse: [below(20) - 10, below(20)] },
    { type: "kick", ball: 1, impulse: [0, 40] },
    { type: "pull", x: 0, y: 1, strength: below(8) },
    { type: "hello", role: pick("player", "controller", "spectator") },
    { type: "watch", rate: pick(0, 7, 60), frames: pick("plain", "packed"), stats: !below(2) },
    { type: pick("pause", "resume", "resume", "reset", "export", "nonsense") },
    { type: "step", ticks: 1 + below(20) },
    { type: "set", values: { balls: pick(5, 20, 20, 60), sides: 3 + below(9) } },
    { type: "mode", mode: pick("free", "free", "demo", "match") },
    pick({ type: "remove", player: 1 + below(30) }, { type: "delete" }, "{"),
  );

async function visit(server, random) {
  const { below, pick } = random;
  const query = {
    room: pick("main", "a", "b", "c", "d"),
    create: pick(0, 1, 1),
    rate: pick(30, 60),
  };
  const client = open({ after() {} }, server, query);
  await once(client.socket, "open");
  if (below(3) === 0) client.send({ type: "hello", key: HOST_KEY });
  const stalls = below(4) === 0;
  if (stalls) client.socket.pause();
  for (let count = below(12); count > 0; count--) client.send(randomCommand(random));
  if (below(10) === 0) client.send(" ".repeat(20_000));

  const ending = pick("vanish", "answer", "answer", "close");
  if (stalls) {
    await metric(server, "viewers");
    if (ending !== "vanish") client.socket.resume();
  }
  if (ending === "answer") {
    client.send({ type: "ping", id: "last" });
    await until(() => client.closeStatus || client.messages.some(({ id }) => id === "last"));
    assert.notEqual(client.closeStatus, 1006, "closed without a status");
  }
  client.socket[ending === "close" ? "close" : "terminate"]();
  await client.closed();
}

test("a soak of joins, drops, stalls and commands leaves nothing behind", async (t) => {
  // The sanitizers' own stores, of freed memory and of history, would otherwise grow throughout.
  const env = {
    ASAN_OPTIONS: "quarantine_size_mb=4",
    TSAN_OPTIONS: "history_size=0 flush_memory_ms=500",
  };
  const args = ["--data", scratchFolder(t), "--room-expiry", 0, "--cores", 2];
  const server = await startServer(t, args, { env });
  const watcher = await connect(t, server, { rate: 60, room: "watched", create: 1 });
  const resident = [];
  for (let round = 0; round < ROUNDS; round++) {
    await times(ACTORS, async (actor) => {
      const random = generator(SEED * 1e6 + round * 1e3 + actor * 7919);
      for (let i = 0; i < VISITS; i++) await visit(server, random);
    });
    await untilMetric(server, "viewers", 1);
    await untilMetric(server, "buffered_bytes", 0);
    resident.push(residentKb(server));
  }
  t.diagnostic(`resident KB after each round: ${resident.join(" ")}`);

  const ticks = watcher.messages.filter(({ type }) => type === "frame").map(({ tick }) => tick);
  assert.ok(ticks.length > 1 && ticks.every((tick, i) => i === 0 || tick >= ticks[i - 1]));
  assert.ok(resident.at(-1) < 1.25 * resident[ROUNDS >> 1], `memory grew: ${resident}`);
  await untilMetric(server, "rooms", 2);
});
