// The server under crowds. Usage: node tests/bench/server/crowds.js [NAME [NUMBER…]]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { residentKb } from "../../e2e/server/support.js";
import { program } from "../../e2e/support/programs.js";
import { startServer } from "../../e2e/support/server.js";
import { connect, joinAsHost } from "../../e2e/support/socket.js";
import { load, median, runChosen, scoped } from "./measure.js";

const microsecondsEach = (report) => (1e6 * report.cpu) / report.frames;

async function loadBareLoop(t, viewers, frameBytes, args) {
  const child = spawn(program("../tests/bin/bare-send"), [viewers, frameBytes].map(String));
  t.after(() => child.kill());
  const [url] = String((await once(child.stdout, "data"))[0]).match(/http\S+/);
  return load({ url, pid: child.pid }, args);
}

/** The server and the bare loop take turns, so that both meet the same noise. */
async function fanout(viewers = 1000, rounds = 3) {
  const args = ["--viewers", viewers, "--seconds", 2];
  const ratios = [];
  for (let round = 0; round < rounds; round++) {
    const ours = await scoped(async (t) => {
      const server = await startServer(t);
      const idle = residentKb(server);
      return load(server, args, () =>
        delay(1000).then(() => (residentKb(server) - idle) / viewers),
      );
    });
    const bare = await scoped((t) => loadBareLoop(t, viewers, ours.frame_bytes, args));
    ratios.push(microsecondsEach(ours) / microsecondsEach(bare));
    console.log(
      `${viewers} viewers, ${ours.frame_bytes} B: ${microsecondsEach(ours).toFixed(2)} µs a frame`,
      `at ${ours.frame_rate.p50}/s, bare ${microsecondsEach(bare).toFixed(2)} µs at`,
      `${bare.frame_rate.p50}/s; ${ours.observed.toFixed(1)} KB a viewer;`,
      `joined in ${ours.joining_seconds} s`,
    );
  }
  console.log(`median ratio ${median(ratios).toFixed(3)}`);
}

function describe(label, report) {
  const { tick_rate: ticks, latency_ms: ms } = report;
  console.log(
    `${label}: ${ticks.p50} ticks/s, slowest ${ticks.min}; ${report.frame_rate.p50} frames/s;`,
    `${Math.round((100 * report.cpu) / report.seconds)}% of a core`,
    ms ? `; kick to frame p50 ${ms.p50}, p99 ${ms.p99}, max ${ms.max} ms (${report.kicks})` : "",
  );
}

const kicks = (viewers = 1000, kickers = 200) =>
  scoped(async (t) => {
    const args = ["--viewers", viewers, "--kickers", kickers, "--seconds", 5];
    describe(`${viewers} viewers, ${kickers} kickers`, await load(await startServer(t), args));
  });

const rooms = (count = 500) =>
  scoped(async (t) => {
    const args = ["--rooms", count, "--viewers", 2 * count, "--seconds", 4];
    describe(`${count} rooms`, await load(await startServer(t), args));
  });

/** Small rooms, beside guests' rooms of 5,000 balls, a room of 20,000 and an hour-long `step`. */
const neighbours = (guestRooms = 8) =>
  scoped(async (t) => {
    const server = await startServer(t);
    const make = (room) => ({ room, create: 1, rate: 0 });
    for (let i = 0; i < guestRooms; i++) {
      const guest = await connect(t, server, make(`heavy-${i}`));
      await guest.must({ type: "set", values: { balls: 5000 } });
    }
    const operator = await joinAsHost(t, server, make("huge"));
    await operator.must({ type: "set", values: { balls: 20000 } });
    const stepper = await connect(t, server, make("stepping"));
    await stepper.must({ type: "set", values: { balls: 400 } });
    await stepper.must({ type: "pause" });
    stepper.send({ type: "step", ticks: 216000 });
    const args = ["--viewers", 0, "--kickers", 40, "--seconds", 3];
    describe("main", await load(server, args));
    describe("20 small rooms", await load(server, [...args, "--rooms", 20]));
  });

const stall = () =>
  scoped(async (t) => {
    const server = await startServer(t);
    const [steady, stalled] = [await connect(t, server), await connect(t, server)];
    stalled.socket.pause();
    await delay(10_000);
    const present = steady.last("frame").tick;
    const start = performance.now();
    stalled.socket.resume();
    await stalled.next("frame", (frame) => frame.tick >= present);
    console.log(`at the present ${(performance.now() - start).toFixed(0)} ms after a 10 s stall`);
  });

await runChosen({ fanout, kicks, rooms, neighbours, stall });
