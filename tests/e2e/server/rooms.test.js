// The set of rooms: making, budgets and expiry.
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { HOST_KEY, startServer } from "../support/server.js";
import { connect, join, joinAsHost, open } from "../support/socket.js";
import { dismissal, metric, times, untilMetric } from "./support.js";

const making = (room) => ({ room, create: 1, rate: 0 });
const withBalls = (balls) => ({ type: "set", values: { balls } });

test("only create=1 makes a room, and only its one maker is host", async (t) => {
  const server = await startServer(t);
  assert.deepEqual(await dismissal(open(t, server, { room: "club" })), ["no_room", 4004]);

  const rivals = await times(8, () => connect(t, server, making("club")));
  const makers = rivals.map(({ welcome }) => welcome.you).filter((you) => you.host || you.key);
  assert.equal(makers.length, 1);
  const isHost = async (key, query) => (await join(t, server, { key }, query)).welcome.you.host;
  assert.ok(await isHost(makers[0].key, { room: "club" }));
  assert.ok(await isHost(HOST_KEY, { room: "club" }));
  assert.ok(!(await isHost(makers[0].key, {})));
  assert.ok(!(await connect(t, server, making("main"))).welcome.you.host);
});

test("a wrong address is named, and closes the socket", async (t) => {
  const server = await startServer(t);
  for (const [query, code] of [
    [{ room: "Club" }, "bad_field"],
    [making("../main"), "bad_field"],
    [making("a".repeat(41)), "bad_field"],
    [{ create: "yes" }, "bad_field"],
    [{ frames: "tiny" }, "bad_field"],
    [{ rate: 61 }, "out_of_range"],
  ]) {
    assert.deepEqual(await dismissal(open(t, server, query)), [code, 1008]);
  }
  const unknown = { later: "x".repeat(2000), room: "" };
  assert.equal((await connect(t, server, unknown)).welcome.room, "main");
});

test("with guests' rooms off, only the server's key makes one", async (t) => {
  const server = await startServer(t, ["--rooms", "operator", "--handshake-timeout", 2]);
  const silent = open(t, server, making("quiet"));
  async function make(key) {
    const client = open(t, server, making("class"));
    await once(client.socket, "open");
    client.send({ type: "hello", key });
    return client;
  }
  assert.deepEqual(await dismissal(await make("a guess")), ["forbidden", 1008]);

  const operator = await make(HOST_KEY);
  assert.ok((await operator.next("welcome")).you.key);
  assert.equal((await operator.next("welcome")).max_balls, 20000);
  assert.ok(!(await connect(t, server, making("class"))).welcome.you.host);
  assert.deepEqual(await dismissal(silent), ["forbidden", 1008]);
});

test("rooms are limited in number, and a deleted one frees its place and its name", async (t) => {
  const server = await startServer(t, ["--max-rooms", 2]);
  const [first] = await times(2, (i) => connect(t, server, making(`room-${i}`)));
  assert.deepEqual(await dismissal(open(t, server, making("third"))), ["full", 1013]);
  await connect(t, server);

  await first.must({ type: "delete" });
  assert.deepEqual(await dismissal(first), ["deleted", 4002]);
  assert.ok((await connect(t, server, making("room-0"))).welcome.you.host);
});

test("rooms share a budget of balls, and main keeps its own", async (t) => {
  const server = await startServer(t, ["--max-balls", 20300, "--max-guest-balls", 200]);
  const [first, second] = await times(2, (i) => connect(t, server, making(`room-${i}`)));
  assert.match((await first.ask(withBalls(201))).message, /200/);
  await first.must(withBalls(200));
  assert.equal((await second.ask(withBalls(101))).code, "full");
  await second.must(withBalls(100));
  assert.deepEqual(await dismissal(open(t, server, making("third"))), ["full", 1013]);

  const host = await joinAsHost(t, server, { rate: 0 });
  await host.must({ type: "pause" });
  await host.must({ type: "load", scene: { balls: 20000 } });
  await first.must({ type: "delete" });
  await untilMetric(server, "balls", 20100);
  await second.must(withBalls(200));
});

test("an empty room stops stepping, then expires; main stays", async (t) => {
  const server = await startServer(t, ["--room-expiry", 1]);
  const visitors = [await connect(t, server), await connect(t, server, making("brief"))];
  const kept = await connect(t, server, making("kept"));
  await kept.must({ type: "pause" });
  for (const visitor of visitors) visitor.socket.close();
  await untilMetric(server, "rooms", 2);

  const ticks = await metric(server, "tick_seconds_count");
  assert.deepEqual(await dismissal(open(t, server, { room: "brief" })), ["no_room", 4004]);
  await kept.must({ type: "step", ticks: 600 });
  assert.equal(await metric(server, "tick_seconds_count"), ticks + 600);
  await connect(t, server);
});

test("small rooms go on while more endless steps run than there are workers", async (t) => {
  const server = await startServer(t, ["--cores", 1]);
  const steppers = await times(8, async (i) => {
    const maker = await connect(t, server, making(`heavy-${i}`));
    await maker.must({ type: "pause" });
    await maker.must({ type: "load", scene: { balls: 2000 } });
    maker.send({ type: "step", ticks: 200000, id: "endless" });
    return maker;
  });
  for (const query of [{}, { room: "light", create: 1 }]) {
    const player = await connect(t, server, query);
    const { tick } = await player.must({ type: "kick", ball: 1, impulse: [0, 5] });
    await player.next("frame", (frame) => frame.tick >= tick + 20);
  }
  assert.ok(steppers.every(({ messages }) => !messages.some(({ id }) => id === "endless")));
});
