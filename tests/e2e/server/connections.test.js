// One connection's limits, in the clear and through TLS: sizes, silence, floods and slow reading.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect as connectTcp } from "node:net";
import { test } from "node:test";
import { until } from "../support/programs.js";
import { HOST_KEY, startServer } from "../support/server.js";
import { connect, join, joinAsHost, open } from "../support/socket.js";
import { dismissal, makeCertificate, metric, placedScene, times, untilMetric } from "./support.js";

const pingOfSize = (size) => '{"type":"ping","id":1}'.padEnd(size);

async function startEither(t, secure, args = []) {
  if (!secure) return { server: await startServer(t, args), options: {} };
  const { certificate, flags } = makeCertificate(t);
  const options = { ca: readFileSync(certificate) };
  return { server: { ...(await startServer(t, [...flags, ...args])), ...options }, options };
}

async function connectHost(t, server, query, options) {
  const host = open(t, server, query, options);
  await once(host.socket, "open");
  host.send({ type: "hello", key: HOST_KEY });
  return host;
}

for (const secure of [false, true]) {
  const over = secure ? "over TLS" : "in the clear";

  test(`a host can send 20,000 placed balls straight after its hello, ${over}`, async (t) => {
    const { server, options } = await startEither(t, secure);
    const scene = placedScene(20000);
    const host = await connectHost(t, server, { rate: 0 }, options);
    host.send({ type: "pause" });
    await host.must({ type: "load", scene });
    host.send({ type: "export" });
    assert.deepEqual((await host.next("exported")).scene.start, scene.start);
    await untilMetric(server, "buffered_bytes", 0);
  });

  test(`a message past the sender's limit closes the socket with 1009, ${over}`, async (t) => {
    const { server, options } = await startEither(t, secure, ["--max-host-message", 100_000]);
    const asGuest = () => connect(t, server, {}, options);
    const asHost = () => connectHost(t, server, {}, options);
    for (const [enter, limit] of [
      [asGuest, 8192],
      [asHost, 100_000],
    ]) {
      for (const excess of [1, 3_000_000]) {
        const client = await enter();
        client.send(pingOfSize(limit));
        client.send(pingOfSize(limit + excess));
        await client.next("ok");
        assert.deepEqual(await dismissal(client), ["too_large", 1009]);
      }
    }
  });

  test(`thousands of commands behind a step are all answered in order, ${over}`, async (t) => {
    const { server, options } = await startEither(t, secure);
    const host = await connectHost(t, server, { rate: 0 }, options);
    host.send({ type: "pause" });
    const ids = Array.from({ length: 5000 }, (_, id) => id);
    for (const id of ids)
      host.send(id % 1000 ? { type: "ping", id } : { type: "step", ticks: 500, id });
    await host.next("ok", ({ id }) => id === ids.at(-1));
    assert.deepEqual(
      host.messages.filter(({ type }) => type === "ok").map(({ id }) => id),
      ids,
    );
  });

  test(`a stalled reader stays connected, and skips to the present, ${over}`, async (t) => {
    const { server, options } = await startEither(t, secure);
    const host = await connectHost(t, server, { rate: 0 }, options);
    await host.must({ type: "pause" });
    await host.must({ type: "load", scene: { balls: 300 } });
    const [steady, stalled] = await times(2, () => connect(t, server, {}, options));
    stalled.socket.pause();
    const seen = stalled.messages.length;

    const steps = 200; // 3 MB of frames
    let present;
    for (let i = 0; i < steps; i++) {
      present = (await host.must({ type: "step" })).tick;
      await steady.next("frame", ({ tick }) => tick === present);
    }
    assert.ok((await metric(server, "buffered_bytes")) < 10_000);
    stalled.socket.resume();
    await stalled.next("frame", ({ tick }) => tick === present);
    assert.ok(stalled.messages.length - seen < steps / 4, `${stalled.messages.length - seen} came`);
    assert.ok((await metric(server, "frames_skipped_total")) > steps / 2);
    await stalled.must({ type: "ping" });
  });
}

test("a message may come in fragments or as binary, and a bad one is only refused", async (t) => {
  const client = await connect(t, await startServer(t));
  for (const part of ['{"type":', "", '"ping","id"']) client.socket.send(part, { fin: false });
  client.socket.ping("between");
  client.socket.send(':"pieces"}');
  client.socket.send(Buffer.from('{"type":"ping","id":"binary"}'));
  for (const id of ["pieces", "binary"]) assert.equal((await client.next("ok")).id, id);

  for (const bytes of [[], [0x22, 0xff, 0x22], [0x7b, 0x7d, 0]]) {
    client.socket.send(Buffer.from(bytes));
    assert.equal((await client.next("error")).code, "bad_json");
  }
  client.socket.close(1000);
  assert.equal(await client.closed(), 1000);
});

test("connections past the limit are told so, until one leaves", async (t) => {
  const server = await startServer(t, ["--max-connections", 3]);
  const [first] = await times(3, () => connect(t, server));
  assert.deepEqual(await dismissal(open(t, server)), ["full", 1013]);
  first.socket.terminate();
  await untilMetric(server, "viewers", 2);
  await connect(t, server);
});

test("a handshake that is never finished is dropped", async (t) => {
  const servers = await times(2, (i) => startEither(t, i > 0, ["--handshake-timeout", 1]));
  await times(4, async (i) => {
    const socket = connectTcp(servers[i % 2].server.port, "127.0.0.1").resume();
    t.after(() => socket.destroy());
    socket.on("error", () => {});
    if (i >= 2) socket.write(i % 2 ? "\x16\x03\x01" : "GET /ws HTTP/1.1\r\nHost: loc");
    await until(() => socket.destroyed);
  });
});

test("a client that answers no ping is dropped, and leaves no ghost", async (t) => {
  const server = await startServer(t, ["--ping-timeout", 3]);
  const [stays, vanishes] = await times(2, () => join(t, server));
  await stays.next("players", ({ count }) => count === 2);
  vanishes.socket.pause();
  await stays.next("players", ({ count, viewers }) => count === 1 && viewers === 1);
  await untilMetric(server, "viewers", 1);
  assert.equal(await metric(server, "timeouts_total"), 1);
  await stays.must({ type: "ping" });
});

for (const [flag, value, cause] of [
  ["--max-backlog", 500_000, /replies are waiting/],
  ["--max-buffers", 1, /buffers are full/],
]) {
  test(`a client that asks and never reads is closed by ${flag}`, async (t) => {
    const server = await startServer(t, [flag, value]);
    const [host, other] = await times(2, () => joinAsHost(t, server, { rate: 0 }));
    await host.must({ type: "pause" });
    await host.must({ type: "load", scene: placedScene(1000) });
    host.socket.pause();
    for (let i = 0; i < 40; i++) host.send({ type: "export" });
    await untilMetric(server, 'refusals_total{code="full"}', 1);
    host.socket.resume();
    assert.deepEqual(await dismissal(host), ["full", 1013]);
    assert.match(host.last("error").message, cause);
    await other.must({ type: "ping" });
    await untilMetric(server, "buffered_bytes", 0);
  });
}
