// What the SDL client's tests share.
import { scratchFile } from "../support/programs.js";
import { openSdl } from "../support/sdl.js";
import { startServer } from "../support/server.js";
import { joinAsHost } from "../support/socket.js";

export const ACCENT = "#f8b862";
export const WALL = "#c3d2f7";

/** Three balls that stay where they are until someone moves them. */
export const [MIDDLE, LEFT, RIGHT] = [
  { x: 0, y: 0 },
  { x: -1.5, y: -1 },
  { x: 1.5, y: 1 },
];
export const STILL = { gravity: 0, spin: 0, ball_radius: 0.25, start: [MIDDLE, LEFT, RIGHT] };

/** Where toasts appear in a window of 640 by 360. Their plate has the accent colour. */
export const TOAST = { left: 280, right: 360, top: 285, bottom: 308 };

/**
 * A server on a scene, a scripted host, and the client as "Ada", who is a host unless `guest`.
 * Other options go to `openSdl`.
 */
export async function openTable(t, { scene = STILL, flags = [], guest, paused, ...options } = {}) {
  const server = await startServer(t, ["--scene", scratchFile(t, scene), ...flags]);
  const host = await joinAsHost(t, server);
  if (paused) await host.must({ type: "pause" });
  const link = guest ? server.url : server.hostUrl;
  const client = await openSdl(t, link, { args: ["--name", "Ada"], ...options });
  return { server, host, client };
}

/** The next event of a kind ("kicks", "pulls") in the frames that `watcher` gets. */
export const nextEvent = async (watcher, kind) =>
  (await watcher.next("frame", (frame) => frame[kind]))[kind][0];

export async function nextPlayer(watcher, name) {
  const named = (player) => player.name === name;
  return (await watcher.next("players", ({ list }) => list.some(named))).list.find(named);
}
