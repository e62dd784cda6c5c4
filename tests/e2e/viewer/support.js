// What the viewer's tests share.
import assert from "node:assert/strict";
import { startServer } from "../support/server.js";
import { joinAsHost } from "../support/socket.js";

/** Nothing moves here until it is kicked. */
export const STILL = { gravity: 0, spin: 0, start: [{ x: -1 }, { x: 1 }] };

/** A server whose main room holds `scene`, and a host's socket on it. */
export async function startWorld(t, scene = STILL, { paused = false, args = [] } = {}) {
  const server = await startServer(t, args);
  const host = await joinAsHost(t, server);
  if (paused) await host.must({ type: "pause" });
  await host.must({ type: "load", scene });
  return { server, host };
}

/** The first of the `kicks` or `pulls` in the next frame that has any. */
export const nextEvent = async (client, kind) =>
  (await client.next("frame", (frame) => frame[kind]))[kind][0];

/** Collects the commands that a page sends. Give `prepare` to `openViewer`. */
export function listen() {
  const sent = [];
  const prepare = (page) =>
    page.on("websocket", (socket) =>
      socket.on("framesent", ({ payload }) => sent.push(JSON.parse(payload))),
    );
  return { prepare, sent: (type) => sent.filter((command) => command.type === type) };
}

export function assertNear(actual, expected, tolerance) {
  assert.ok(
    Math.abs(actual - expected) <= tolerance,
    `${actual} is not within ${tolerance} of ${expected}`,
  );
}

/** Resolves to the number of canvas pixels that have exactly this colour. */
export const countPixels = (page, color) =>
  page.evaluate((hex) => {
    const canvas = document.querySelector("#canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const wanted = parseInt(`${hex.slice(1)}ff`, 16);
    const pixels = new DataView(data.buffer);
    let count = 0;
    for (let at = 0; at < data.length; at += 4) count += pixels.getUint32(at) === wanted;
    return count;
  }, color);
