// A TCP proxy on loopback that makes a network as bad as a test wants.
import { once } from "node:events";
import { connect, createServer } from "node:net";

const HEARD_KEPT = 100_000;

/** Carries one way's bytes, each chunk late by `delay` and up to `jitter` more, and in order. */
function carry(from, to, { delay, jitter }, isSilent) {
  let previous = Promise.resolve();
  const later = (action) => {
    const due = new Promise((done) => setTimeout(done, delay + jitter * Math.random()));
    previous = Promise.all([previous, due]).then(() => isSilent() || action());
  };
  from.setNoDelay();
  from.on("data", (chunk) => later(() => to.write(chunk)));
  from.on("close", () => later(() => to.end()));
  from.on("error", () => to.destroy());
}

/** Stands in front of `server` until test `t` ends. `delay` and `jitter` are in ms, each way. */
export async function startRelay(t, server, { delay = 0, jitter = 0 } = {}) {
  const sockets = new Set();
  const silenced = new WeakSet();
  let down = false;

  const listener = createServer((near) => {
    if (down) return near.destroy();
    const far = connect(server.port, "127.0.0.1");
    sockets.add(near).add(far);
    relay.connections++;
    far.on("data", (chunk) => (relay.heard = (relay.heard + chunk).slice(-HEARD_KEPT)));
    carry(near, far, { delay, jitter }, () => silenced.has(near));
    carry(far, near, { delay, jitter }, () => silenced.has(near));
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");

  const relay = {
    url: `http://127.0.0.1:${listener.address().port}/`,
    connections: 0,
    /** The last that the server has sent, as text. */
    heard: "",
    /** Breaks every connection, and refuses new ones until `restore`. */
    cut() {
      down = true;
      for (const socket of sockets) socket.destroy();
    },
    restore: () => (down = false),
    /** The open connections carry nothing more, and neither end is told. */
    silence: () => sockets.forEach((socket) => silenced.add(socket)),
  };
  t.after(() => {
    relay.cut();
    listener.close();
  });
  return relay;
}
