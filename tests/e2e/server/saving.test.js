// --data: what comes back, and what happens when the disk or a file fails.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { join as joinPath } from "node:path";
import { test } from "node:test";
import { ROOT, scratchFolder, until } from "../support/programs.js";
import { startServer } from "../support/server.js";
import { connect, join, joinAsHost, open } from "../support/socket.js";
import { dismissal, metric, times, untilLogged, untilMetric } from "./support.js";

const making = (room) => ({ room, create: 1 });
const set = (values) => ({ type: "set", values });

function dataFolder(t) {
  const folder = scratchFolder(t);
  const rooms = joinPath(folder, "rooms");
  fs.mkdirSync(rooms);
  const path = (room) => joinPath(rooms, `${room}.json`);
  const read = (room) => fs.existsSync(path(room)) && JSON.parse(fs.readFileSync(path(room)));
  return {
    path,
    read,
    files: () => fs.readdirSync(rooms).sort(),
    start: (...args) => startServer(t, ["--data", folder, ...args]),
    untilSaved: (room, spin) => until(() => read(room).world?.settings.spin === spin),
  };
}

async function stateAfter(host, ticks) {
  await host.must({ type: "step", ticks });
  const { tick, epoch, time, angle, balls, bend } = host.last("frame");
  return { tick, epoch, time, angle, balls, bend };
}

test("a changed room comes back whole, and goes on as if it had never stopped", async (t) => {
  const data = dataFolder(t);
  const first = await data.start();
  const control = await startServer(t);
  const [maker, twin] = await times(2, async (i) => {
    const host = await connect(t, [first, control][i], making("lab"));
    await host.must({ type: "pause" });
    await host.must({ type: "load", scene: { balls: 60, sides: 5, wall_softness: 0.4 } });
    await host.must({ type: "rules", guests: "watch" });
    await host.must({ type: "speed", speed: 0.5 });
    await host.must({ type: "step", ticks: 150 });
    await host.must({ type: "kick", ball: 7, impulse: [3, 20] });
    return host;
  });
  const onlyWatched = await connect(t, first, making("watched"));
  await onlyWatched.must({ type: "ping" });
  await first.stop();
  assert.deepEqual(data.files(), ["lab.json"]);
  assert.equal(fs.statSync(data.path("lab")).mode & 0o777, 0o600);

  const second = await data.start("--preset", "hexagon");
  const back = await join(t, second, { key: maker.welcome.you.key }, { room: "lab" });
  const { scene, paused, speed, rules } = maker.last("scene");
  assert.deepEqual(back.welcome, { ...back.welcome, scene, paused, speed, rules });
  assert.equal(back.last("frame").tick, maker.last("frame").tick);
  const untimed = async (host) => ({ ...(await stateAfter(host, 300)), tick: 0 });
  assert.deepEqual(await untimed(back), await untimed(twin));
  assert.equal((await connect(t, second)).welcome.scene.sides, 6);
  await untilLogged(second, /saved room lab .*keeps its own scene/);
});

test("a saved room of format 1 opens", async (t) => {
  const data = dataFolder(t);
  fs.copyFileSync(joinPath(ROOT, "tests/formats/saved-room-1.json"), data.path("old"));
  const saved = data.read("old");
  const host = await join(t, await data.start(), { key: saved.key }, { room: "old" });
  const { scene, rules, speed } = host.welcome;
  assert.deepEqual([scene.sides, scene.spin, rules.guests, speed], [4, -0.5, "kick", 0.5]);
  const frame = host.last("frame");
  assert.equal(frame.tick, saved.tick);
  saved.world.balls.forEach(({ x }, i) => assert.ok(Math.abs(frame.balls[i][0] - x) < 1e-4));
  await host.must({ type: "step", ticks: 60 });
  await host.must({ type: "baseline" });
  assert.equal(host.last("scene").scene.spin, 1);
});

test("demo mode's drifting settings are not what is saved", async (t) => {
  const data = dataFolder(t);
  const server = await data.start();
  const host = await joinAsHost(t, server);
  await host.must(set({ spin: -2 }));
  await host.must({ type: "mode", mode: "demo" });
  await host.next("scene", ({ mode, scene }) => mode === "demo" && scene.spin !== -2);
  await server.stop();
  const { scene, mode } = (await connect(t, await data.start())).welcome;
  assert.deepEqual([scene.spin, mode], [-2, "free"]);
});

test("rooms come back after SIGKILL in the middle of writing them", async (t) => {
  const data = dataFolder(t);
  const names = Array.from({ length: 12 }, (_, i) => `room-${i}`);
  const enter = (server) => times(names.length, (i) => joinAsHost(t, server, making(names[i])));
  const first = await data.start();
  const hosts = await enter(first);
  const everywhere = (command) => times(hosts.length, (i) => hosts[i].must(command));
  await everywhere({ type: "pause" });
  await everywhere({ type: "load", scene: { balls: 1000, spin: 1 } });
  for (const name of names) await data.untilSaved(name, 1);

  const watcher = fs.watch(data.path("").replace(".json", ""));
  t.after(() => watcher.close());
  const killed = new Promise((done) => watcher.once("change", () => done(first.stop("SIGKILL"))));
  for (const host of hosts) host.send(set({ spin: 2 }));
  await killed;

  const second = await data.start();
  for (const { welcome } of await enter(second)) {
    assert.ok(welcome.scene.balls === 1000 && [1, 2].includes(welcome.scene.spin));
  }
  assert.doesNotMatch(second.output(), /damaged/);
});

test("a damaged file is reported and kept, and the other rooms go on", async (t) => {
  const data = dataFolder(t);
  const good = fs.readFileSync(joinPath(ROOT, "tests/formats/saved-room-1.json"), "utf8");
  const damaged = {
    main: good.slice(0, 400),
    empty: "",
    newer: good.replace('"format":1', '"format":2'),
    unfit: good.replace(/"ball_radius":[^,]+/g, '"ball_radius":9'),
  };
  for (const [room, text] of Object.entries({ ...damaged, good })) {
    fs.writeFileSync(data.path(room), text);
  }
  const server = await data.start();
  assert.equal((await connect(t, server, { room: "good" })).welcome.scene.sides, 4);
  for (const room of ["empty", "newer", "unfit"]) {
    assert.deepEqual(await dismissal(open(t, server, { room })), ["no_room", 4004]);
  }
  await (await joinAsHost(t, server)).must(set({ spin: 3 }));
  await server.stop();

  assert.equal(data.read("main").world.settings.spin, 3);
  for (const [room, text] of Object.entries(damaged)) {
    assert.match(server.output(), new RegExp(`saved room ${room} is damaged`));
    const path = data.path(room) + (room === "main" ? ".damaged-1" : "");
    assert.equal(fs.readFileSync(path, "utf8"), text);
  }
  assert.match(server.output(), /format 2, from a newer Heptagon/);
  assert.ok(!server.output().includes(JSON.parse(good).key));
});

test("a write that fails is reported, keeps the old file, and is made good later", async (t) => {
  const data = dataFolder(t);
  const server = await data.start();
  const limitFiles = (size) => execFileSync("prlimit", [`--pid=${server.pid}`, `--fsize=${size}:`]);
  const [big, small] = await times(2, (i) => connect(t, server, making(["big", "small"][i])));
  await big.must({ type: "pause" });
  await big.must(set({ spin: 1 }));
  await data.untilSaved("big", 1);

  limitFiles(30_000);
  await big.must(set({ spin: 2, balls: 1000 }));
  await small.must(set({ spin: 2 }));
  await untilLogged(server, /cannot save room big: .*File too large/);
  await data.untilSaved("small", 2);
  assert.equal(data.read("big").world.settings.spin, 1);
  assert.ok((await metric(server, "save_failures_total")) >= 1);

  limitFiles("unlimited");
  await data.untilSaved("big", 2);
  await server.stop();
  assert.deepEqual(data.files(), ["big.json", "small.json"]);
});

test("past the limit of saved rooms a host is told, and none is evicted", async (t) => {
  const data = dataFolder(t);
  const server = await data.start("--max-saved-rooms", 1);
  const [early, late] = await times(2, (i) => connect(t, server, making(["early", "late"][i])));
  await early.must({ type: "pause" });
  await late.must({ type: "pause" });
  assert.match((await late.next("error", ({ code }) => code === "full")).message, /unsaved/);
  await late.must({ type: "step" });
  await (await joinAsHost(t, server)).must({ type: "pause" });
  await server.stop();
  assert.deepEqual(data.files(), ["early.json", "main.json"]);
});

test("an empty saved room leaves memory but not the disk, until it is deleted", async (t) => {
  const data = dataFolder(t);
  const server = await data.start("--room-expiry", 0, "--max-rooms", 1);
  const maker = await connect(t, server, making("kept"));
  await maker.must(set({ sides: 9 }));
  maker.socket.close();
  await untilMetric(server, "rooms", 1);

  const back = await connect(t, server, making("kept"));
  assert.deepEqual([back.welcome.scene.sides, back.welcome.you.host], [9, false]);
  back.send({ type: "hello", key: maker.welcome.you.key });
  await back.must({ type: "delete" });
  await back.closed();
  assert.deepEqual(await dismissal(open(t, server, { room: "kept" })), ["no_room", 4004]);
  await until(() => data.files().length === 0);
});
