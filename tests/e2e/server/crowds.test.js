// Many clients at once, and heptagon-load.
import assert from "node:assert/strict";
import { test } from "node:test";
import { run, scratchFolder } from "../support/programs.js";
import { startServer } from "../support/server.js";
import { connect, join, joinAsHost } from "../support/socket.js";
import { dismissal, freePort, makeCertificate, metric, times } from "./support.js";

async function load(url, ...args) {
  const { status, stdout } = await run("heptagon-load", [url, "--format", "json", ...args]);
  return { status, ...JSON.parse(stdout) };
}

test("200 phones from one address all get in", async (t) => {
  const server = await startServer(t);
  const phone = { rate: 0, notices: "brief" };
  await times(200, () => join(t, server, { role: "controller" }, phone));
  await (await connect(t, server)).next("players", ({ count }) => count === 200);
});

test("1,000 clients are told of a restart, and come back at once with none a host", async (t) => {
  const data = ["--data", scratchFolder(t)];
  const first = await startServer(t, data);
  const maker = await connect(t, first, { room: "hall", create: 1 });
  await maker.must({ type: "pause" });
  const query = { room: "hall", create: 1, notices: "brief" };
  const guests = await times(1000, () => join(t, first, {}, query));
  await first.stop();
  for (const guest of guests) assert.deepEqual(await dismissal(guest), ["stopping", 1001]);

  const second = await startServer(t, data);
  const returned = await times(1000, (i) =>
    join(t, second, { resume: guests[i].welcome.you.resume }, query),
  );
  assert.ok(returned.every(({ welcome }) => welcome.paused && !welcome.you.host));
  const { key } = maker.welcome.you;
  assert.ok((await join(t, second, { key }, query)).welcome.you.host);
});

test("the surplus of 1,000 kicks at once is refused, and others' kicks all count", async (t) => {
  const server = await startServer(t, ["--max-guest-commands", 10]);
  const [flooder, ...others] = await times(6, () => join(t, server));
  const kick = { type: "kick", ball: 1, impulse: [0, 1] };
  const flood = times(1000, () => flooder.ask(kick));
  await times(50, (i) => others[i % 5].must(kick));

  const refused = (await flood).filter(({ type }) => type === "error");
  assert.ok(refused.length > 500 && refused.length < 1000);
  assert.ok(refused.every(({ code }) => code === "rate_limited"));
});

test("a reader that keeps up sees every kick, though frames come in a rush", async (t) => {
  const server = await startServer(t);
  const host = await joinAsHost(t, server, { rate: 0 });
  await host.must({ type: "pause" });
  await host.must({ type: "load", scene: { balls: 5 } });
  const watchers = await times(10, () => connect(t, server));

  // Paused, each kick makes a frame, as the ticks do that a room makes up for after a delay.
  for (let rush = 1; rush <= 20; rush++) {
    await times(5, (i) => host.must({ type: "kick", ball: i + 1, impulse: [0, 0.1] }));
    for (const watcher of watchers) {
      await watcher.next("frame", ({ kicks }) => kicks?.[0].ball === 5);
      assert.equal(watcher.messages.flatMap(({ kicks }) => kicks ?? []).length, 5 * rush);
    }
  }
});

test("heptagon-load reports frames, ticks and latency over several rooms", async (t) => {
  const server = await startServer(t);
  const crowd = ["--viewers", 20, "--kickers", 10, "--kick-rate", 10];
  const report = await load(server.url, ...crowd, "--rooms", 3, "--seconds", 1);
  assert.deepEqual([report.status, report.joined, report.errors], [0, 30, 0]);
  assert.ok(report.frames > 0 && report.frames <= (await metric(server, "frames_sent_total")));
  assert.ok(report.frame_rate.min > 0 && report.tick_rate.min > 0 && report.latency_ms.min > 0);
  assert.equal(await metric(server, "rooms"), 4);
  assert.ok((await metric(server, "commands_total")) > report.kicks);
});

test("heptagon-load names what went wrong, and exits 1", async (t) => {
  const server = await startServer(t, ["--max-connections", 6]);
  const brief = ["--seconds", 0.2, "--viewers"];
  const crowded = await run("heptagon-load", [server.url, ...brief, 8]);
  assert.match(crowded.stdout, /2 could not join.*limit of 6 connections/);
  assert.equal(crowded.status, 1);

  const paused = await startServer(t);
  await (await joinAsHost(t, paused)).must({ type: "pause" });
  const barred = await load(paused.url, "--seconds", 0.5, "--kickers", 5, "--kick-rate", 30);
  assert.match(barred.first_error, /paused/);

  const unheard = await run("heptagon-load", [`http://127.0.0.1:${await freePort()}/`]);
  assert.match(unheard.stderr, /no server answers .*Connection refused/);
  assert.equal(unheard.status, 1);
});

test("heptagon-load verifies a server's certificate", async (t) => {
  const { certificate, flags } = makeCertificate(t);
  const { url } = await startServer(t, flags);
  const brief = ["--seconds", 0.2, "--viewers", 3];
  assert.equal((await load(url, ...brief, "--ca-file", certificate)).joined, 3);
  const distrusting = await load(url, ...brief);
  assert.deepEqual([distrusting.joined, distrusting.first_error], [0, "certificate verify failed"]);
});
