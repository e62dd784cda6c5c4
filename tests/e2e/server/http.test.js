// The pages, and who may ask for them.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import ts from "typescript";
import { ROOT } from "../support/programs.js";
import { HOST_KEY, startServer } from "../support/server.js";
import { connect, joinAsHost, open } from "../support/socket.js";
import { get, metric, untilLogged } from "./support.js";

const filesIn = (folder) =>
  readdirSync(join(ROOT, "web", folder), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesIn(`${folder}${entry.name}/`) : [`${folder}${entry.name}`],
  );

/** The server leaves comments out without parsing, so a real parser checks what remains. */
function meaningOf(path, text) {
  if (!path.endsWith(".js")) return text.replace(/ *\/\*.*?\*\/\s*/gs, "").replace(/\s+/g, "");
  const parsed = ts.createSourceFile(path, text, ts.ScriptTarget.Latest);
  return ts.createPrinter({ removeComments: true }).printFile(parsed);
}

async function refusal(t, server, headers) {
  const client = open(t, server, {}, { headers });
  await client.closed();
  return client.failure.message;
}

test("every file of the viewer is served plain, gzipped, or as unchanged", async (t) => {
  const server = await startServer(t);
  const types = { html: "text/html", js: "text/javascript", css: "text/css", svg: "image/svg+xml" };
  for (const path of filesIn("/")) {
    const source = readFileSync(join(ROOT, "web", path), "utf8");
    const plain = await get(server, path);
    const zipped = await get(server, path, { "Accept-Encoding": "br, gzip;q=0.5" });
    assert.equal(
      meaningOf(path, plain.text),
      meaningOf(path, source),
      `${path}: is the build old?`,
    );
    assert.equal(plain.text.split("\n").length, source.split("\n").length);
    assert.ok(gunzipSync(zipped.body).equals(plain.body));
    assert.equal(plain.headers["content-type"].split(";")[0], types[path.split(".").at(-1)]);
    assert.equal(plain.headers["x-content-type-options"], "nosniff");
    assert.equal(zipped.headers["content-encoding"], "gzip");
    assert.equal((await get(server, path, { "If-None-Match": zipped.headers.etag })).status, 304);
  }
  const { etag } = (await get(server, "/icon.svg")).headers;
  const page = await get(server, "/", { "If-None-Match": etag, "Accept-Encoding": "gzip;q=0" });
  assert.match(page.text, /^<!doctype html>/i);
  assert.match(page.headers["content-security-policy"], /script-src 'self';/);
  assert.equal(page.headers["referrer-policy"], "no-referrer");
});

test("the page with every one of its files is under 100 KB on the wire", async (t) => {
  const server = await startServer(t);
  let bytes = 0;
  for (const path of filesIn("/")) {
    const { headers, body } = await get(server, path, { "Accept-Encoding": "gzip" });
    bytes += body.length + `HTTP/1.1 200 OK ${JSON.stringify(headers)}`.length;
  }
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes < 100_000, `${bytes} bytes`);
});

test("other requests get the right status", async (t) => {
  const server = await startServer(t);
  const h2c = {
    Connection: "Upgrade, HTTP2-Settings",
    Upgrade: "h2c",
    "HTTP2-Settings": "AAMAAABk",
  };
  const cookies = { Cookie: `other=${"x".repeat(8000)}` };
  for (const headers of [{}, h2c, cookies]) {
    assert.equal((await get(server, "/healthz", headers)).text, "ok\n");
  }
  assert.equal((await get(server, "/?room=a&view=stage")).status, 200);
  const head = await get(server, "/", {}, "HEAD");
  assert.deepEqual([head.status, head.text], [200, ""]);
  assert.equal((await get(server, "/", {}, "POST")).status, 405);
  assert.equal((await get(server, "/ws")).status, 426);
  for (const path of ["/nothing", "/js", "/../CMakeLists.txt", `/${"a".repeat(600)}`]) {
    assert.equal((await get(server, path)).status, 404, path);
  }
  const lost = open(t, { url: `${server.url}elsewhere/` });
  await lost.closed();
  assert.match(lost.failure.message, /404/);
});

test("a page from another origin is refused unless allowed", async (t) => {
  const server = await startServer(t, ["--allow-origin", "https://Pages.example/heptagon/"]);
  for (const origin of [new URL(server.url).origin, "https://pages.example"]) {
    await connect(t, server, {}, { origin });
  }
  for (const origin of [
    "http://pages.example",
    "https://pages.example.net",
    "http://127.0.0.1:1",
    "null",
  ]) {
    assert.match(await refusal(t, server, { Origin: origin }), /403/);
  }
  await untilLogged(server, /Origin: http:\/\/pages.example.*--allow-origin/);
  const sharing = async (origin) =>
    (await get(server, "/qr.svg", { Origin: origin })).headers["access-control-allow-origin"];
  assert.equal(await sharing("https://pages.example"), "*");
  assert.equal(await sharing("https://other.example"), undefined);

  const openToAll = await startServer(t, ["--allow-origin", "*"]);
  await connect(t, openToAll, {}, { origin: "https://other.example" });
});

test("a foreign Host is refused on loopback, unless there is a public URL", async (t) => {
  const foreign = { Host: "rebound.example", Origin: "http://rebound.example" };
  const server = await startServer(t);
  assert.match((await get(server, "/", foreign)).text, /--public-url/);
  assert.match(await refusal(t, server, foreign), /403/);
  for (const Host of ["localhost:1", "app.localhost", "[::1]:8080", "127.0.0.2"]) {
    assert.equal((await get(server, "/", { Host })).status, 200, Host);
  }
  for (const Host of ["localhost.example", "127.0.0.1.example", "notlocalhost"]) {
    assert.equal((await get(server, "/", { Host })).status, 403, Host);
  }

  const proxied = await startServer(t, ["--public-url", "https://example.org/lab/"]);
  await connect(t, proxied, {}, { headers: { Host: "upstream", Origin: "https://example.org" } });
});

test("/metrics counts what happens, and names no room or key", async (t) => {
  const server = await startServer(t);
  const maker = await connect(t, server, { room: "secret-club", create: 1 });
  const host = await joinAsHost(t, server);
  await host.ask({ type: "dance" });
  await open(t, server, { room: "nowhere" }).closed();
  await maker.next("frame", (frame) => frame.tick >= 6);

  assert.equal(await metric(server, "rooms"), 2);
  assert.equal(await metric(server, "balls"), 40);
  assert.equal(await metric(server, "connections_total"), 3);
  assert.equal(await metric(server, 'refusals_total{code="unknown_type"}'), 1);
  assert.equal(await metric(server, 'refusals_total{code="no_room"}'), 1);
  assert.ok((await metric(server, "tick_seconds_count")) >= 6);
  assert.ok((await metric(server, "frames_sent_total")) >= 1);

  const { text } = await get(server, "/metrics");
  for (const line of text.trim().split("\n")) {
    assert.match(line, /^# (HELP|TYPE) heptagon_\w+ .+$|^heptagon_\w+(\{\w+="[^"]+"\})? [\d.]+$/);
  }
  for (const secret of ["secret-club", "nowhere", HOST_KEY, maker.welcome.you.key]) {
    assert.ok(!text.includes(secret));
  }
});
