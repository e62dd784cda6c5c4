// Players, hosts and what a host may do about them, against a real server.
import assert from "node:assert/strict";
import { test } from "node:test";
import { HOST_KEY, startServer } from "../support/server.js";
import { connect, join, joinAsHost } from "../support/socket.js";

const KICK = { type: "kick", ball: 1, impulse: [0, 5] };
const PULL = { type: "pull", x: 0, y: 0, strength: 1 };
const codeOf = async (client, command) => (await client.ask(command)).code ?? "ok";

test("a spectator is listed from its first kick, which everyone sees by name and colour", async (t) => {
  const server = await startServer(t);
  const [watcher, kicker] = [await connect(t, server), await connect(t, server)];
  assert.equal((await watcher.next("players", (m) => m.viewers === 2)).count, 0);

  const ok = await kicker.must(KICK);
  const { id, name, color } = kicker.welcome.you;
  const { kicks } = await watcher.next("frame", (frame) => frame.kicks);
  assert.deepEqual(kicks, [{ tick: ok.tick, ball: 1, impulse: [0, 5], player: id, name, color }]);
  assert.equal((await watcher.next("players", (m) => m.count === 1)).list[0].name, name);
});

test("only the key makes a host, and resuming does not pass it on", async (t) => {
  const server = await startServer(t);
  const host = await joinAsHost(t, server);
  const { resume, id } = host.welcome.you;
  for (const hello of [{}, { key: "" }, { key: HOST_KEY.slice(0, -1) }, { resume }]) {
    const guest = await join(t, server, hello);
    assert.deepEqual(
      [guest.welcome.you.host, guest.welcome.you.id === id],
      [false, "resume" in hello],
    );
    for (const type of [
      "pause",
      "resume",
      "step",
      "reset",
      "set",
      "load",
      "mode",
      "rules",
      "remove",
    ]) {
      assert.equal(await codeOf(guest, { type }), "forbidden");
    }
    assert.ok(!JSON.stringify(guest.messages).includes(HOST_KEY));
  }
});

test("in a paused room only a host may kick", async (t) => {
  const server = await startServer(t);
  await (await joinAsHost(t, server)).must({ type: "pause" });
  const guest = await join(t, server);
  assert.deepEqual(
    [await codeOf(guest, KICK), await codeOf(guest, PULL)],
    ["forbidden", "forbidden"],
  );
});

test("a player comes back as themselves, and leaves no ghost", async (t) => {
  const server = await startServer(t);
  const watcher = await connect(t, server);
  const before = await join(t, server, { name: "Ada" });
  await watcher.next("players", (m) => m.count === 1);
  before.socket.terminate();
  await watcher.next("players", (m) => m.count === 0);

  const { resume } = before.welcome.you;
  assert.deepEqual((await join(t, server, { resume })).welcome.you, before.welcome.you);
  const forged = await join(t, server, { resume: resume.replace(/\..*/, ".guess") });
  assert.notEqual(forged.welcome.you.id, before.welcome.you.id);
});

test("names stay text, cut at a whole character", async (t) => {
  const server = await startServer(t);
  const cases = [
    ["<b>Ada</b>", "<b>Ada</b>"],
    ["=1+1", "=1+1"],
    ['"\\', '"\\'],
    ["李明", "李明"],
    ["😀".repeat(200), "😀".repeat(24)],
    [" Ada\n\u202eL ", "Ada  L"],
  ];
  for (const [name, shown] of cases) {
    assert.equal((await join(t, server, { name })).welcome.you.name, shown);
  }
  assert.match((await join(t, server, { name: "  " })).welcome.you.name, /^\w+ \w+$/);
});

test("a host chooses whether guests watch, kick or pull", async (t) => {
  const server = await startServer(t);
  const [host, guest] = [await joinAsHost(t, server), await join(t, server)];
  const expected = {
    watch: ["forbidden", "forbidden"],
    kick: ["ok", "forbidden"],
    pull: ["ok", "ok"],
  };
  for (const [guests, codes] of Object.entries(expected)) {
    await host.must({ type: "rules", guests });
    await guest.next("scene", (m) => m.rules.guests === guests);
    assert.deepEqual([await codeOf(guest, KICK), await codeOf(guest, PULL)], codes);
    await host.must(PULL);
  }
});

test("a locked room lets its players back, but no new or removed one", async (t) => {
  const server = await startServer(t);
  const [host, kept, removed] = [
    await joinAsHost(t, server),
    await join(t, server),
    await join(t, server),
  ];
  await host.must({ type: "rules", locked: true });
  await host.must({ type: "remove", player: removed.welcome.you.id });
  assert.deepEqual([await removed.closed(), removed.last("error").code], [4001, "removed"]);

  const visitor = await connect(t, server);
  assert.equal(await codeOf(visitor, KICK), "locked");
  assert.equal(await codeOf(visitor, { type: "hello" }), "locked");
  assert.equal(
    await codeOf(visitor, { type: "hello", resume: removed.welcome.you.resume }),
    "locked",
  );
  assert.equal(await codeOf(visitor, { type: "hello", resume: kept.welcome.you.resume }), "ok");
});

test("a promoted player is host until that is taken back", async (t) => {
  const server = await startServer(t);
  const [host, phone] = [await joinAsHost(t, server), await join(t, server)];
  const player = phone.welcome.you.id;
  await host.must({ type: "promote", player });
  await phone.next("you", (you) => you.host);
  await phone.must({ type: "reset" });
  const holder = host.welcome.you.id;
  assert.equal(await codeOf(phone, { type: "remove", player: holder }), "forbidden");
  assert.equal(await codeOf(phone, { type: "promote", player: holder, host: false }), "forbidden");
  await host.must({ type: "promote", player, host: false });
  await phone.next("you", (you) => !you.host);
  assert.equal(await codeOf(phone, { type: "reset" }), "forbidden");
});

test("a room's key can be changed and the room deleted, but not main's", async (t) => {
  const server = await startServer(t);
  const room = { room: "class-4b" };
  const maker = await connect(t, server, { ...room, create: 1 });
  const key = "a-key-from-before-the-restart";
  await maker.must({ type: "rekey", key });
  const stale = await join(t, server, { key: maker.welcome.you.key }, room);
  assert.equal(stale.welcome.you.host, false);
  assert.equal((await join(t, server, { key })).welcome.you.host, false);
  await (await join(t, server, { key }, room)).must({ type: "delete" });
  assert.deepEqual([await stale.closed(), stale.last("error").code], [4002, "deleted"]);

  const host = await joinAsHost(t, server);
  assert.equal(await codeOf(host, { type: "delete" }), "forbidden");
  assert.equal(await codeOf(host, { type: "rekey", key }), "forbidden");
});
