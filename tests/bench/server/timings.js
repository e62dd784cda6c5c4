// How long the server's other jobs take, at the usual size and at ten times that or more.
// Usage: node tests/bench/server/timings.js [NAME…]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { metric, placedScene, times } from "../../e2e/server/support.js";
import { program, scratchFolder, until } from "../../e2e/support/programs.js";
import { startServer } from "../../e2e/support/server.js";
import { connect, joinAsHost } from "../../e2e/support/socket.js";
import { median, runChosen, scoped, timed } from "./measure.js";

const print = (label, ms) => console.log(`${label}: ${ms.toPrecision(3)} ms`);

async function medianOf(count, measure) {
  const values = [];
  while (values.length < count) values.push(await measure());
  return median(values);
}

async function timeStart(args) {
  let child;
  const ms = await timed(() => {
    child = spawn(program("heptagon-server"), ["--port=0", ...args]);
    return once(child.stdout, "data");
  });
  child.kill();
  await once(child, "close");
  return ms;
}

const withPausedHost = (query, body) =>
  scoped(async (t) => {
    const server = await startServer(t);
    const host = await joinAsHost(t, server, query);
    await host.must({ type: "pause" });
    await body(host, server, t);
  });

const start = async () => print("start-up", await medianOf(9, () => timeStart([])));

const joining = () =>
  withPausedHost({ rate: 0 }, async (host, server, t) => {
    for (const balls of [20, 2000, 20000]) {
      await host.must({ type: "load", scene: { balls } });
      const enter = async () => (await connect(t, server, { frames: "packed" })).next("frame");
      print(`joining ${balls} balls`, await medianOf(9, () => timed(enter)));
    }
  });

const loading = () =>
  withPausedHost({ frames: "packed" }, async (host) => {
    for (const balls of [20, 2000, 20000]) {
      const text = JSON.stringify({ type: "load", id: "load", scene: placedScene(balls) });
      const send = () => (host.send(text), host.next("ok", ({ id }) => id === "load"));
      print(
        `loading ${balls} placed balls, ${text.length} B`,
        await medianOf(5, () => timed(send)),
      );
    }
  });

const stepping = () =>
  withPausedHost({}, async (host) => {
    const step = (ticks) => timed(() => host.ask({ type: "step", ticks }));
    print("step of 1 tick, with its frame", await medianOf(2000, () => step(1)));
    for (const ticks of [3600, 36000]) print(`step of ${ticks} ticks`, await step(ticks));
  });

async function saving() {
  for (const count of [50, 500]) {
    await scoped(async (t) => {
      const data = ["--data", scratchFolder(t)];
      const server = await startServer(t, data);
      const hosts = await times(count, (i) =>
        connect(t, server, { room: `r${i}`, create: 1, rate: 0 }),
      );
      const changeAll = (spin) =>
        times(count, (i) => hosts[i].must({ type: "set", values: { spin } }));
      await changeAll(1);
      const onDisk = () => until(async () => (await metric(server, "saves_total")) >= count);
      print(`${count} running rooms, from a change to on disk`, await timed(onDisk));
      await changeAll(2);
      print(`${count} rooms, from SIGTERM to exit`, await timed(() => server.stop()));
      print(`start-up with ${count} saved rooms`, await medianOf(3, () => timeStart(data)));
    });
  }
}

await runChosen({ start, joining, loading, stepping, saving });
