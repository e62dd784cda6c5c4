// The world's commands, against a real server.
import assert from "node:assert/strict";
import { test } from "node:test";
import { simulate, until } from "../support/programs.js";
import { startServer } from "../support/server.js";
import { connect, joinAsHost } from "../support/socket.js";

async function pausedRoom(t, scene = {}) {
  const server = await startServer(t);
  const host = await joinAsHost(t, server);
  await host.must({ type: "pause" });
  await host.must({ type: "load", scene });
  return { server, host };
}

// The types of what a command brings, down to its answer.
async function heardFor(client, command) {
  const from = client.messages.length;
  await client.must(command);
  return client.messages
    .slice(from)
    .map((m) => m.type)
    .filter((type) => type !== "players");
}

test("a silent client gets welcome, the current frame, then a stream", async (t) => {
  const client = await connect(t, await startServer(t));
  const { welcome } = client;
  assert.deepEqual([welcome.room, welcome.you.host, welcome.paused], ["main", false, false]);
  assert.deepEqual([welcome.scene.sides, welcome.scene.balls, welcome.ball_radius], [7, 20, 0.18]);
  const first = await client.next("frame");
  assert.equal(client.messages[1], first);
  const later = await client.next("frame", (frame) => frame.tick >= first.tick + 10);
  assert.ok(Math.abs(later.angle - Math.PI / 2 - (later.time * 2 * Math.PI) / 5) < 1e-4);
  assert.equal((await client.next("frame")).tick, later.tick + 2);
});

test("a paused room sends a frame for each change, ahead of its ok, and no other", async (t) => {
  const { host } = await pausedRoom(t, { gravity: 0, start: [{}] });
  assert.deepEqual(await heardFor(host, { type: "kick", ball: 1, impulse: [1, 0] }), [
    "frame",
    "ok",
  ]);
  assert.deepEqual(host.last("frame").balls, [[0, 0, 1, 0, 0, 0]]);
  const { tick, epoch } = host.last("frame");

  assert.deepEqual(await heardFor(host, { type: "step", ticks: 60 }), ["frame", "ok"]);
  assert.deepEqual([host.last("ok").tick, host.last("frame").time], [tick + 60, 1]);
  assert.equal(host.last("frame").balls[0][0], 1);

  assert.deepEqual(await heardFor(host, { type: "set", values: { spin: -2 } }), [
    "scene",
    "frame",
    "ok",
  ]);
  assert.deepEqual(await heardFor(host, { type: "pause" }), ["ok"]);

  await host.must({ type: "reset" });
  const frame = host.last("frame");
  assert.deepEqual([frame.tick, frame.epoch, frame.time], [tick + 60, epoch + 1, 0]);
  assert.deepEqual([host.last("scene").scene.spin, host.last("scene").paused], [-2, true]);
  await host.must({ type: "baseline" });
  assert.equal(host.last("scene").scene.spin, (2 * Math.PI) / 5);

  await host.must({ type: "watch", rate: 0 });
  assert.deepEqual(await heardFor(host, { type: "step" }), ["ok"]);
});

test("commands sent without waiting run in order behind a long step", async (t) => {
  const { host } = await pausedRoom(t);
  const start = host.last("frame").tick;
  const answers = await Promise.all([
    host.ask({ type: "step", ticks: 2000 }),
    host.ask({ type: "kick", ball: 1, impulse: [0, 1] }),
    host.ask({ type: "step", ticks: 5 }),
  ]);
  assert.deepEqual(
    answers.map((answer) => answer.tick - start),
    [2000, 2000, 2005],
  );
});

test("another host can end a long step", async (t) => {
  const { server, host } = await pausedRoom(t, { balls: 2000 });
  const other = await joinAsHost(t, server);
  const start = host.last("frame").tick;
  const stepped = host.ask({ type: "step", ticks: 200_000 });
  await until(async () => (await other.must({ type: "ping" })).tick > start, "the step to start");
  const refused = await other.ask({ type: "set", values: { ball_radius: 2 } });
  assert.equal(refused.code, "out_of_range");
  const { tick } = await other.must({ type: "ping" });
  await until(async () => (await other.must({ type: "ping" })).tick > tick, "the step to go on");
  await other.must({ type: "reset" });
  assert.equal((await stepped).code, "wrong_state");
});

test("a bad command is named, changes nothing and leaves the socket open", async (t) => {
  const { host } = await pausedRoom(t);
  const set = (values) => `"type":"set","values":{"gravity":1,${values}}`;
  const cases = [
    [set(`"radius":0`), "out_of_range", /radius is 0; it must be 0.5 to 50/],
    [set(`"radius":1e999`), "out_of_range", /radius/],
    [set(`"radius":null`), "bad_field", /radius is null/],
    [set(`"radius":"3"`), "bad_field", /radius is the text "3"/],
    [set(`"sides":2.5`), "bad_field", /sides is 2.5; it must be a whole number/],
    [set(`"gravity":2`), "bad_field", /"gravity" is repeated/],
    [set(`"spinn":2`), "bad_field", /nearest known one is "spin"/],
    [set(`"angle":0`), "bad_field", /angle/],
    [set(`"start":[{}]`), "bad_field", /start/],
    [set(`"ball_radius":0.9`), "out_of_range", /use ball_radius/],
    [`"type":"kick","ball":21,"impulse":[0,1]`, "out_of_range", /ball is 21; it must be 1 to 20/],
    [`"type":"kick","ball":1,"impulse":[30,30]`, "out_of_range", /impulse/],
    [`"type":"kick","ball":1,"impulse":[1]`, "bad_field", /impulse/],
    [`"type":"kick","ball":1`, "bad_field", /impulse is missing/],
    [`"type":"pull","x":6,"y":1,"strength":1`, "out_of_range", /within 6 m/],
    [`"type":"load"`, "bad_field", /scene or preset/],
    [`"type":"load","scene":{"start":[{},{}]}`, "out_of_range", /balls 1 and 2/],
    [`"type":"step","ticks":1e9`, "out_of_range", /ticks/],
    [`"type":"watch","rate":61`, "out_of_range", /rate/],
    [`"type":"Kick"`, "unknown_type", /"kick"/],
    [`"TYPE":"pause"`, "bad_field", /type is missing/],
  ];
  const from = host.messages.length;
  for (const [members, code, cause] of cases) {
    host.send(`{"id":"${code}",${members}}`);
    const error = await host.next("error");
    assert.match(error.message, cause);
    assert.deepEqual([error.id, error.code], [code, code], members);
  }
  for (const text of ["", "{", `{"type":"resume"} x`]) {
    host.send(text);
    assert.equal((await host.next("error")).code, "bad_json");
  }
  await host.must({ type: "ping" });
  assert.ok(!host.messages.slice(from).some((m) => m.type === "frame" || m.type === "scene"));
});

test("nesting past the operator's limit is refused", async (t) => {
  const client = await connect(t, await startServer(t, ["--max-nesting", 4]));
  client.send({ type: "ping", deep: [[[1]]] });
  assert.equal((await client.next("error")).code, "bad_field");
  client.send({ type: "ping", deep: [[[[1]]]] });
  assert.equal((await client.next("error")).code, "too_large");
});

test("a packed frame is the plain one to 1/4096, in six bytes a ball", async (t) => {
  const { host } = await pausedRoom(t, { balls: 300, radius: 2 });
  await host.must({ type: "step", ticks: 90 });
  const { balls } = host.last("frame");
  await host.must({ type: "watch", frames: "packed" });
  const { packed, radius } = host.last("frame");
  assert.equal(packed.length, 6 * 300);

  const digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const code = (at) => 64 * digits.indexOf(packed[2 * at]) + digits.indexOf(packed[2 * at + 1]);
  balls.forEach((ball, i) => {
    for (const axis of [0, 1]) {
      const value = ((code(3 * i + axis) + 0.5) / 2048 - 1) * radius;
      assert.ok(Math.abs(value - ball[axis]) <= radius / 4096 + 1e-4);
    }
    assert.ok(Math.cos((code(3 * i + 2) / 4096) * 2 * Math.PI - ball[4]) > Math.cos(0.0015));
  });
});

test("an exported scene loads again as it was", async (t) => {
  const start = [{ x: 0.1 + 0.2, y: 1, vx: 0, vy: 0, angle: 0, spin: 4 }];
  const { host } = await pausedRoom(t, { start });
  await host.must({ type: "set", values: { gravity: 1 / 3 } });
  await host.must({ type: "export" });
  const { scene } = host.last("exported");
  assert.deepEqual([scene.start, scene.gravity], [start, 1 / 3]);
  await host.must({ type: "load", scene });

  await host.must({ type: "set", values: { radius: 0.5 } });
  await host.must({ type: "export" });
  await host.must({ type: "load", scene: host.last("exported").scene });
});

test("a live room reaches the state that heptagon-sim does from the same commands", async (t) => {
  const server = await startServer(t);
  const host = await joinAsHost(t, server, { rate: 60, stats: 1 });
  const sent = [
    { type: "load", scene: { balls: 40 } },
    { type: "kick", ball: 3, impulse: [20, 30] },
    { type: "set", values: { sides: 5, spin: -3, balls: 50 } },
    { type: "pull", x: 1, y: 1, strength: 6 },
    { type: "kick", ball: 45, impulse: [-9, 9] },
  ];
  const commands = [];
  for (const command of sent) {
    const { applied } = await host.must(command);
    commands.push({ ...command, tick: applied });
    await host.next("frame", (frame) => frame.tick > applied + 5);
  }
  await host.must({ type: "pause" });
  // Long enough for a difference in the last bit to move every ball.
  const { tick } = await host.must({ type: "step", ticks: 1200 });

  const recording = await simulate(t, {}, { ticks: tick, every: tick, format: "jsonl", commands });
  const offline = JSON.parse(recording.trim().split("\n").at(-2));
  assert.deepEqual(host.last("frame").stats, offline.stats);
  host.last("frame").balls.forEach(([x, y], i) => {
    assert.ok(Math.hypot(x - offline.balls[i][0], y - offline.balls[i][1]) < 1e-4);
  });
});
