import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import { describe, test } from "node:test";
import { freePort, makeCertificate } from "../server/support.js";
import { ROOT, run, scratchFile, scratchFolder } from "../support/programs.js";
import { startRelay } from "../support/relay.js";
import { LSAN_OPTIONS, around, isColor, openSdl } from "../support/sdl.js";
import { HOST_KEY, startServer } from "../support/server.js";
import { connect, join, joinAsHost } from "../support/socket.js";
import { ACCENT, LEFT, MIDDLE, STILL, TOAST, nextEvent, nextPlayer, openTable } from "./support.js";

const ELSEWHERE = { x: 1.5, y: -1.5 };
const moveBalls = (host) => host.must({ type: "load", scene: { ...STILL, start: [ELSEWHERE] } });
const hasBanner = (screen) =>
  screen.find(isColor("#141a2b", 0), around({ x: 320, y: 180 }, 30)).length > 2000;

async function passSeconds(watcher, seconds) {
  const { tick } = await watcher.next("frame", (frame) => frame === watcher.last("frame"));
  await watcher.next("frame", (frame) => frame.tick >= tick + 60 * seconds);
}

// These mostly wait, so they do it together.
describe("a bad network", { concurrency: true }, () => {
  test("a dead connection is noticed, and the same player comes back with no ghost", async (t) => {
    const server = await startServer(t);
    const host = await joinAsHost(t, server);
    const relay = await startRelay(t, server);
    const client = await openSdl(t, relay.url, { args: ["--name", "Ada"] });
    const before = await nextPlayer(host, "Ada");

    relay.silence();
    await moveBalls(host);
    await client.printed(/stopped answering; trying again/);
    await client.printed(/joined .* as Ada/, 2);
    await client.showsBallAt(ELSEWHERE);
    await client.drag(client.onScreen(ELSEWHERE));
    const { player, color } = await nextEvent(host, "kicks");
    assert.deepEqual([player, color], [before.id, before.color]);
    assert.equal(host.last("players").count, 2);
  });

  test("a client that was suspended stays connected, and skips to the present", async (t) => {
    const { host, client } = await openTable(t);
    client.child.kill("SIGSTOP");
    await passSeconds(host, 8);
    await moveBalls(host);
    const { tick } = host.last("frame");
    client.child.kill("SIGCONT");
    await client.showsBallAt(ELSEWHERE);
    assert.ok(host.last("frame").tick < tick + 60 * 7, "it played what had piled up");
    assert.doesNotMatch(client.output, /warning/);
  });

  test("after a restart a host makes its room again, and a guest waits for it", async (t) => {
    const flags = ["--scene", scratchFile(t, STILL)];
    const first = await startServer(t, flags);
    const maker = await connect(t, first, { room: "club", create: 1 });
    const { key } = maker.welcome.you;
    const link = `${first.url}?room=club`;
    const guest = await openSdl(t, link, { args: ["--name", "Guest"] });
    const owner = await openSdl(t, `${link}#key=${key}`, { args: ["--name", "Owner"] });

    owner.child.kill("SIGSTOP");
    await first.stop();
    const second = await startServer(t, [...flags, "--port", first.port]);
    await guest.printed(/warning: .*room.*; trying again/);
    await guest.shows(hasBanner);
    owner.child.kill("SIGCONT");
    await owner.printed(/joined .* as Owner, a host/, 2);
    await guest.printed(/joined .* as Guest, a guest/, 2);

    const oldLink = await join(t, second, { key }, { room: "club" });
    assert.ok(oldLink.welcome.you.host);
    await moveBalls(oldLink);
    await guest.showsBallAt(ELSEWHERE);
    assert.ok(!owner.output.includes(key));
  });
});

test("a removed player does not come back", async (t) => {
  const server = await startServer(t);
  const host = await joinAsHost(t, server);
  const relay = await startRelay(t, server);
  const client = await openSdl(t, relay.url, { args: ["--name", "Ada"] });
  await host.must({ type: "remove", player: (await nextPlayer(host, "Ada")).id });
  await client.printed(/removed.*not trying again/);
  await client.shows(hasBanner);
  await passSeconds(host, 1);
  assert.equal(relay.connections, 1);
});

test("a client started first joins when the server comes, and tells of a wrong key", async (t) => {
  const port = await freePort();
  const key = "a-key-of-another-day";
  const client = await openSdl(t, `localhost:${port}/#key=${key}`, { joins: false });
  await client.printed(/no server answers/);
  await client.shows(hasBanner);
  await startServer(t, ["--port", port]);
  await client.printed(/does not know this link's key/);
  await client.shows((screen) => screen.find(isColor(ACCENT), TOAST).length > 500);

  const title = await client.xdotool("getwindowname", await client.window());
  assert.equal(title, `Heptagon: main at localhost:${port}`);
  assert.ok(!(client.output + readFileSync(`/proc/${client.child.pid}/cmdline`)).includes(key));
});

test("a certificate must have a trusted signer and the link's name", async (t) => {
  const { certificate, flags } = makeCertificate(t);
  const trusting = ["--ca-file", certificate];
  const right = await startServer(t, flags);
  const misnamed = await startServer(t, [...flags, "--bind", "127.0.0.2"]);
  const [trusted, unknown, mismatched] = await Promise.all([
    openSdl(t, right.hostUrl, { args: trusting }),
    openSdl(t, right.hostUrl, { joins: false }),
    openSdl(t, `https://127.0.0.2:${misnamed.port}/`, { args: trusting, joins: false }),
  ]);
  await trusted.printed(/a host/);
  await unknown.printed(/certificate is not trusted.*--ca-file/);
  await mismatched.printed(/certificate is not trusted.*mismatch/);
  assert.doesNotMatch(unknown.output + mismatched.output, /joined/);
});

test("an IPv6 link works, and a proxy in the environment is left alone", async (t) => {
  const server = await startServer(t, ["--bind", "::1"]);
  const env = { http_proxy: `127.0.0.1:${await freePort()}` };
  const client = await openSdl(t, `http://[::1]:${server.port}/#key=${HOST_KEY}`, { env });
  await client.printed(/joined main at \[::1\]:\d+ as .*, a host/);
});

test("changing the computer's date changes nothing", async (t) => {
  const LD_PRELOAD = joinPath(scratchFolder(t), "jumping_clock.so");
  const source = joinPath(ROOT, "tests/e2e/sdl/jumping_clock.c");
  execFileSync("cc", ["-D_GNU_SOURCE", "-shared", "-fPIC", "-o", LD_PRELOAD, source]);
  const { host, client } = await openTable(t, {
    scene: { ...STILL, air_drag: 2 },
    env: { LD_PRELOAD },
  });
  await client.drag(client.onScreen(MIDDLE));
  assert.equal((await nextEvent(host, "kicks")).ball, 1);
  // Drag stops it half a metre on for each m/s.
  await host.must({ type: "kick", ball: 2, impulse: [0, 4] });
  await client.showsBallAt({ x: LEFT.x, y: LEFT.y + 2 });
  assert.doesNotMatch(client.output, /warning/);
});

test("a wrong call exits 2 with its cause and no key, and no display exits 1", async (t) => {
  const nowhere = `http://127.0.0.1:${await freePort()}/`;
  const calls = [
    [["ftp://localhost/#key=secret"], /must start with http/],
    [[`${nowhere}?room=Big#key=secret`], /room must be/],
    [[nowhere, `${nowhere}#key=secret`], /unexpected argument/],
    [["--ca-file", "/no/such.pem", nowhere], /such\.pem: No such file/],
    [["--ca-file", scratchFile(t, "text"), nowhere], /no certificate/],
  ];
  for (const [args, cause] of calls) {
    const { status, stderr } = await run("heptagon-client", args);
    assert.equal(status, 2, stderr);
    assert.match(stderr, cause);
    assert.doesNotMatch(stderr, /secret/);
  }
  const { status, stderr } = await run("heptagon-client", [nowhere], { env: { LSAN_OPTIONS } });
  assert.equal(status, 1, stderr);
  assert.match(stderr, /no display.*\n$/);
});
