// Starting and stopping: flags, the host key, and the links.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join as joinPath } from "node:path";
import { test } from "node:test";
import { program, run, scratchFile, scratchFolder, until } from "../support/programs.js";
import { HOST_KEY, startServer } from "../support/server.js";
import { connect, join } from "../support/socket.js";
import { decodeQr, decodeQrSvg, dismissal, get, untilLogged } from "./support.js";

const NO_KEY = { env: { HEPTAGON_HOST_KEY: "" } };
const permissions = (path) => statSync(path).mode & 0o777;

async function hostLinkFile(server) {
  await untilLogged(server, /Guest link/);
  return server.output().match(/The host link is in (.+)/)[1];
}

const hostLink = async (server) => new URL(readFileSync(await hostLinkFile(server), "utf8"));
const keyIn = (link) => new URLSearchParams(link.hash.slice(1)).get("key");

test("a wrong call exits 2 and names its cause", async (t) => {
  const server = await startServer(t, ["--data", scratchFolder(t)]);
  const usedData = dirname(await hostLinkFile(server));
  const notPem = scratchFile(t, "not a certificate");
  for (const [args, cause] of [
    [["--port", server.port], /port \d+ is in use; choose another with --port/],
    [["--lan", "--bind", "127.0.0.1"], /--lan or --bind, not both/],
    [["--scene", scratchFile(t, { sides: 2 })], /sides is 2/],
    [["--preset", "hexagn"], /hexagon/],
    [["--public-url", "example.org"], /--public-url must start with http/],
    [["--public-url", "https://example.org/#key=secret"], /--public-url .* no \? or #/],
    [["--allow-origin", "ftp://example.org"], /--allow-origin: /],
    [["--tls-cert", notPem], /--tls-cert and --tls-key go together/],
    [["--tls-cert", notPem, "--tls-key", `${notPem}.gone`], /--tls-key .*No such file/],
    [["--tls-cert", notPem, "--tls-key", notPem], /must be a certificate and its key/],
    [["--data", notPem], /--data .*Not a directory/],
    [["--data", usedData], /another server is using it/],
  ]) {
    const { status, stderr } = await run("heptagon-server", ["--port", 0, ...args]);
    assert.match(stderr, cause);
    assert.equal(status, 2, stderr);
  }
});

test("away from a terminal, the host link goes to an owner-only file and no log", async (t) => {
  const key = "a key & <more>, 鍵";
  const server = await startServer(t, [], { env: { HEPTAGON_HOST_KEY: key } });
  const path = await hostLinkFile(server);
  assert.equal(permissions(path), 0o600);
  assert.equal(keyIn(await hostLink(server)), key);
  assert.ok((await join(t, server, { key })).welcome.you.host);

  await server.stop();
  assert.doesNotMatch(server.output(), /#key|a key/);
  assert.ok(!existsSync(path));
});

test("a random key differs with each start, unless a data folder keeps it", async (t) => {
  async function keyOf(args) {
    const server = await startServer(t, args, NO_KEY);
    const key = keyIn(await hostLink(server));
    assert.ok((await join(t, server, { key })).welcome.you.host);
    await server.stop();
    return key;
  }
  assert.notEqual(await keyOf([]), await keyOf([]));

  const data = joinPath(scratchFolder(t), "not yet", "made é");
  assert.equal(await keyOf(["--data", data]), await keyOf(["--data", data]));
  assert.equal(permissions(data), 0o700);
  assert.equal(permissions(joinPath(data, "host-key.json")), 0o600);

  writeFileSync(joinPath(data, "host-key.json"), '{"format":1,"key":"a secret cut sh');
  const damaged = await run("heptagon-server", ["--port", 0, "--data", data], NO_KEY);
  assert.match(damaged.stderr, /host-key.json is damaged/);
  assert.doesNotMatch(damaged.stderr, /secret/);
});

test("a terminal gets the host link and a QR code of the guest link", async (t) => {
  const call = `exec '${program("heptagon-server")}' --port 0 --public-url https://example.org/lab`;
  const terminal = spawn("script", ["--quiet", "--return", "--command", call, "/dev/null"], {
    env: { ...process.env, SHELL: "/bin/sh", HEPTAGON_HOST_KEY: HOST_KEY },
  });
  t.after(() => terminal.kill());
  let screen = "";
  terminal.stdout.setEncoding("utf8").on("data", (text) => (screen += text));
  await until(() => screen.includes("Guest link"));
  terminal.stdin.write("\x03"); // Ctrl-C
  assert.deepEqual(await once(terminal, "close"), [0, null]);

  assert.ok(screen.includes(`https://example.org/lab/#key=${HOST_KEY}`));
  const rows = [...screen.matchAll(/231m([ ▀▄█]+)/g)].flatMap(([, line]) =>
    ["▀█", "▄█"].map((dark) => [...line].map((block) => dark.includes(block))),
  );
  assert.equal(decodeQr(t, rows), "https://example.org/lab/");
});

test("--open passes the browser a private page, and the key in no argument", async (t) => {
  const record = joinPath(scratchFolder(t), "call");
  const script = `#!/bin/sh\n{ echo "$*"; env; } >'${record}.part' && mv '${record}.part' '${record}'`;
  const opener = scratchFile(t, script, "xdg-open");
  chmodSync(opener, 0o700);
  const env = { PATH: `${dirname(opener)}:${process.env.PATH}` };
  const server = await startServer(t, ["--open"], { env });
  await until(() => existsSync(record));

  const call = readFileSync(record, "utf8");
  const [page] = call.split("\n");
  assert.ok(!call.includes(HOST_KEY));
  assert.equal(permissions(page), 0o600);
  assert.ok(readFileSync(page, "utf8").includes(`content="0;url=${server.hostUrl}"`));
  await server.stop();
  assert.ok(!existsSync(page));
});

test("the guest link is the public URL, and null on loopback without one", async (t) => {
  const local = await startServer(t);
  assert.equal((await connect(t, local)).welcome.link, null);
  assert.match(local.output(), /Listening on http:\/\/127\.0\.0\.1:/);

  const server = await startServer(t, ["--public-url", "HTTPS://Example.org:443/lab"]);
  for (const [query, link] of [
    [{}, "https://example.org/lab/"],
    [{ room: "class-7", create: 1 }, "https://example.org/lab/?room=class-7"],
  ]) {
    assert.equal((await connect(t, server, query)).welcome.link, link);
    const code = await get(server, `/qr.svg?${new URLSearchParams(query)}`);
    assert.equal(code.headers["content-type"], "image/svg+xml");
    assert.equal(decodeQrSvg(t, code.text), link);
  }
  assert.equal((await get(server, "/qr.svg?room=%3Cb%3E")).status, 400);
});

test("--scene is what every new room starts from", async (t) => {
  const server = await startServer(t, ["--scene", scratchFile(t, { sides: 5, balls: 3 })]);
  for (const query of [{}, { room: "new", create: 1 }]) {
    const { scene, preset } = (await connect(t, server, query)).welcome;
    assert.deepEqual([scene.sides, scene.balls, preset], [5, 3, null]);
  }
});

test("--controls everyone makes all hosts, and an address alone makes none", async (t) => {
  assert.ok(!(await join(t, await startServer(t))).welcome.you.host);
  const guest = await connect(t, await startServer(t, ["--controls", "everyone"]));
  await guest.must({ type: "pause" });
});

test("the open-file limit is raised for the connections", async (t) => {
  const lowered = ["--nofile=100:", program("heptagon-server")];
  const child = spawn("prlimit", [...lowered, "--port=0", "--max-connections=300"]);
  t.after(() => child.kill());
  await once(child.stdout, "data");
  const soft = execFileSync("prlimit", [
    `--pid=${child.pid}`,
    "--nofile",
    "--noheadings",
    "-oSOFT",
  ]);
  assert.ok(Number(soft) > 600);
});

for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) {
  test(`${signal} tells clients why they are closed, and exits 0`, async (t) => {
    const server = await startServer(t);
    const [client, deaf] = [await connect(t, server), await connect(t, server)];
    if (signal === "SIGTERM") deaf.socket.pause(); // it must not hold the server up
    await server.stop(signal);
    assert.deepEqual(await dismissal(client), ["stopping", 1001]);
  });
}
