// What the server's own tests share.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { createServer } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { urlToHttpOptions } from "node:url";
import { scratchFile, scratchFolder, until } from "../support/programs.js";

/** A request with exactly these headers, and its undecoded answer. TLS needs `server.ca`. */
export async function get(server, path, headers = {}, method = "GET") {
  const { hostname, port } = urlToHttpOptions(new URL(server.url));
  const options = { hostname, port, path, headers, method, agent: false, ca: server.ca };
  const asked = (server.ca ? https : http).request(options).end();
  const [response] = await once(asked, "response");
  const body = await buffer(response);
  return { status: response.statusCode, headers: response.headers, body, text: String(body) };
}

/** One line of /metrics, named without the prefix. */
export async function metric(server, name) {
  const lines = (await get(server, "/metrics")).text.split("\n");
  return Number(lines.find((line) => line.startsWith(`heptagon_${name} `)).split(" ")[1]);
}

export const untilMetric = (server, name, value) =>
  until(async () => (await metric(server, name)) === value, `${name} to be ${value}`);

export const untilLogged = (server, pattern) =>
  until(() => pattern.test(server.output()), `${pattern} in the log`);

export function residentKb(server) {
  return Number(readFileSync(`/proc/${server.pid}/status`, "utf8").match(/VmRSS:\s+(\d+)/)[1]);
}

/** The code and close status with which a client is turned away. */
export async function dismissal(client) {
  const status = await client.closed();
  return [client.last("error")?.code, status];
}

export const times = (count, make) => Promise.all(Array.from({ length: count }, (_, i) => make(i)));

/** For a program that cannot pick one itself. */
export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await new Promise((closed) => probe.close(closed));
  return port;
}

/** A scene with `count` placed balls, about 130 bytes of JSON each. */
export function placedScene(count) {
  const side = Math.ceil(Math.sqrt(count));
  const place = (cell) => ((cell + 0.5) / side - 0.5) * 3.6 + 1e-9 / 3;
  const start = Array.from({ length: count }, (_, i) => {
    const [x, y] = [place(i % side), place(Math.floor(i / side))];
    return { x, y, vx: y / 7, vy: -x / 7, angle: x / 3, spin: y / 3 };
  });
  return { ball_radius: Math.min(0.18, 1.5 / side), start };
}

/** A self-signed certificate for 127.0.0.1 and localhost, and the flags that serve it. */
export function makeCertificate(t) {
  const [certificate, key] = ["cert.pem", "key.pem"].map((name) => join(scratchFolder(t), name));
  const call =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=localhost " +
    "-addext subjectAltName=DNS:localhost,IP:127.0.0.1";
  execFileSync("openssl", [...call.split(" "), "-out", certificate, "-keyout", key], {
    stdio: "pipe",
  });
  return { certificate, key, flags: ["--tls-cert", certificate, "--tls-key", key] };
}

/** What zbar reads in a grid of booleans, true for dark. */
export function decodeQr(t, rows) {
  const scale = 6;
  const wide = rows.map((row) => row.flatMap((dark) => Array(scale).fill(dark ? 0 : 255)));
  const header = `P5 ${wide[0].length} ${rows.length * scale} 255\n`;
  const pixels = Buffer.from(wide.flatMap((row) => Array(scale).fill(row).flat()));
  const picture = scratchFile(t, Buffer.concat([Buffer.from(header), pixels]), "code.pgm");
  return String(execFileSync("zbarimg", ["--raw", "--quiet", "--nodbus", picture])).trim();
}

/** The same for /qr.svg, whose path is runs of dark modules. */
export function decodeQrSvg(t, svg) {
  const size = Number(svg.match(/viewBox="0 0 (\d+)/)[1]);
  const rows = Array.from({ length: size }, () => Array(size).fill(false));
  for (const [, x, y, run] of svg.matchAll(/M(\d+) (\d+)h(\d+)/g)) {
    rows[y].fill(true, Number(x), Number(x) + Number(run));
  }
  return decodeQr(t, rows);
}
