// Both clients, against servers as they are deployed: with TLS, and behind nginx.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  decodeQrSvg,
  dismissal,
  freePort,
  get,
  makeCertificate,
  metric,
  times,
} from "../server/support.js";
import { openPage } from "../support/browser.js";
import { scratchFolder } from "../support/programs.js";
import { openSdl } from "../support/sdl.js";
import { HOST_KEY, startServer } from "../support/server.js";
import { connect, open } from "../support/socket.js";
import { dragBall, openViewer, untilApp } from "../support/viewer.js";
import { startNginx } from "./nginx.js";

// Chromium, which starts after this, trusts what the certificate store in its home folder does.
const trusted = makeCertificate({ name: "trusted" });
const ca = readFileSync(trusted.certificate);
process.env.HOME = scratchFolder({ name: "home" });
const store = join(process.env.HOME, ".pki/nssdb");
mkdirSync(store, { recursive: true });
const certutil = (...args) => execFileSync("certutil", ["-d", `sql:${store}`, ...args]);
certutil("-N", "--empty-password");
certutil("-A", "-n", "test", "-t", "CP,,", "-i", trusted.certificate);

/** Opens `link` in both clients as hosts, and has each do something that `witness` sees. */
async function playInBoth(t, link, witness) {
  const hostLink = `${link}#key=${HOST_KEY}`;
  const [page, sdl] = await Promise.all([
    openViewer(t, hostLink),
    openSdl(t, hostLink, { args: ["--ca-file", trusted.certificate] }),
  ]);
  await sdl.press("space");
  await witness.next("scene", ({ paused }) => paused);
  const { tick } = await witness.must({ type: "ping" });
  await untilApp(page, ({ picture }, still) => picture.tick === still, tick);
  await dragBall(page, 1, [40, 40]);
  await witness.next("frame", ({ kicks }) => kicks);
  return page;
}

async function startCluster(t) {
  const port = await freePort();
  const url = `https://127.0.0.1:${port}/heptagon/`;
  const servers = await times(2, () => startServer(t, ["--public-url", url]));
  await startNginx(t, port, servers, trusted);
  return { servers, front: { url, ca } };
}

test("both clients play over wss://, and refuse a certificate that they do not trust", async (t) => {
  const server = await startServer(t, trusted.flags);
  await playInBoth(t, server.url, await connect(t, server, {}, { ca }));

  const stranger = await startServer(t, makeCertificate(t).flags);
  await assert.rejects(openPage(t, stranger.url), /ERR_CERT_AUTHORITY_INVALID/);
  const args = ["--ca-file", trusted.certificate];
  await (await openSdl(t, stranger.url, { args, joins: false })).printed(/not trusted/);
});

test("page, socket, share link and QR code work under nginx's sub-path", async (t) => {
  const { front } = await startCluster(t);
  const link = `${front.url}?room=class-7`;
  const page = await playInBoth(
    t,
    link,
    await connect(t, front, { room: "class-7", create: 1 }, { ca }),
  );

  await page.click("#open-invite");
  assert.equal(await page.inputValue("#guest-link"), link);
  const source = await page.locator("#qr-code").evaluate((img) => img.decode().then(() => img.src));
  const { pathname, search } = new URL(source);
  assert.equal(decodeQrSvg(t, (await get(front, pathname + search)).text), link);
  assert.equal((await get(front, "/heptagon?room=a")).headers.location, `${front.url}?room=a`);
  assert.equal((await get(front, "/heptagon/metrics")).status, 404);
});

test("nginx spreads rooms over the servers, and never splits one", async (t) => {
  const { servers, front } = await startCluster(t);
  const enter = (query) => connect(t, front, { rate: 0, ...query }, { ca });
  const eachServers = (name) => times(2, (i) => metric(servers[i], name));
  const [inMain] = await times(9, (i) => enter([{}, { room: "" }, { room: "main" }][i % 3]));
  const viewers = await eachServers("viewers");
  assert.deepEqual([...viewers].sort(), [0, 9]);

  await times(40, (i) => enter({ room: `room-${i}`, create: 1 }));
  await times(40, (i) => enter({ room: `room-${i}` }));
  const rooms = await eachServers("rooms");
  assert.ok(rooms[0] > 1 && rooms[1] > 1 && rooms[0] + rooms[1] === 42, `${rooms}`);

  await servers[viewers.indexOf(9)].stop();
  assert.deepEqual(await dismissal(inMain), ["stopping", 1001]);
  const returning = open(t, front, {}, { ca });
  await returning.closed();
  assert.match(returning.failure.message, /502/);
  assert.equal((await get(front, "/heptagon/")).status, 200);
});
