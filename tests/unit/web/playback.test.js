// Playback on a simulated network and display, over minutes that pass in an instant.
import assert from "node:assert/strict";
import { test } from "node:test";
import { retryDelay } from "../../../web/js/net/connection.js";
import { decodeFrame } from "../../../web/js/net/frame.js";
import { Playback } from "../../../web/js/view/playback.js";

const SETTING = { scene: { sides: 7, radius: 3 }, ball_radius: 0.18 };
const TICK_MS = 1000 / 60;

function seededRandom(seed) {
  return () => (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff;
}

/**
 * Plays a 30 Hz stream with an impact in each frame, and gives what each displayed frame showed.
 */
function play({ seconds, hertz = 60, delay = 0, jitter = 0, drift = 1, isHidden = () => false }) {
  const random = seededRandom(7);
  const playback = new Playback();
  const shown = [];
  let [tick, arrival] = [0, delay];
  for (let now = 0; now < 1000 * seconds; now += 1000 / hertz) {
    while (arrival <= now) {
      const message = { tick, clock: tick * TICK_MS, balls: [], impacts: [[tick, 0, 0, 1, 0]] };
      playback.push(decodeFrame(message, SETTING), arrival, false);
      tick += 2;
      arrival = Math.max(arrival, tick * TICK_MS * drift + delay + jitter * random());
    }
    const moment = !isHidden(now) && playback.advance(now);
    if (moment) shown.push({ now, playhead: playback.playhead, impacts: moment.events.impacts });
  }
  return shown;
}

/** The least and greatest speed of the picture after its first second. */
function speedsOf(shown) {
  const settled = shown.filter(({ now }) => now > 1000);
  const speeds = settled
    .slice(1)
    .map(({ now, playhead }, i) => (playhead - settled[i].playhead) / (now - settled[i].now));
  return [Math.min(...speeds), Math.max(...speeds)];
}

for (const hertz of [60, 144]) {
  test(`at ${hertz} Hz the picture runs evenly at the true speed`, () => {
    const [least, most] = speedsOf(play({ seconds: 10, hertz }));
    assert.ok(least > 0.999 && most < 1.001, `${least} to ${most}`);
  });

  test(`at ${hertz} Hz, 150 ms of delay and 30 ms of jitter change its speed by under 3%`, () => {
    const shown = play({ seconds: 60, hertz, delay: 150, jitter: 30 });
    const [least, most] = speedsOf(shown);
    assert.ok(least > 0.97 && most < 1.03, `${least} to ${most}`);
    const { now, playhead } = shown.at(-1);
    assert.ok(now - playhead < 150 + 30 + 40, `${now - playhead} ms behind`);
  });
}

test("a server whose clock runs fast or slow is followed", () => {
  for (const drift of [0.999, 1.001]) {
    const { now, playhead } = play({ seconds: 300, drift }).at(-1);
    const behind = now / drift - playhead;
    assert.ok(behind > 30 && behind < 50, `${behind} ms behind`);
  }
});

test("every impact is told once, in order", () => {
  const ticks = play({ seconds: 5, jitter: 30 }).flatMap(({ impacts }) =>
    impacts.map(({ tick }) => tick),
  );
  assert.ok(ticks.length > 140);
  assert.deepEqual(
    ticks,
    ticks.map((_, i) => 2 * i),
  );
});

test("after five hidden minutes the picture is at the present, with no impacts to tell", () => {
  const shown = play({ seconds: 303, isHidden: (now) => now > 1000 && now < 301_000 });
  const back = shown.filter(({ now }) => now >= 301_000);
  assert.ok(back[0].now - back[0].playhead < 50);
  assert.deepEqual(back[0].impacts, []);
  assert.ok(speedsOf(back)[1] < 1.01);
});

test("a crowd's retries are spread out, and slow down to a limit", () => {
  const spanAfter = (failures) => {
    const delays = Array.from({ length: 1000 }, () => retryDelay(failures));
    return [Math.min(...delays), Math.max(...delays)];
  };
  const [first, later, last] = [0, 3, 2000].map(spanAfter);
  assert.ok(first[0] > 100 && first[1] > 3 * first[0] && first[1] <= 500);
  assert.ok(later[0] > first[1]);
  assert.ok(last[1] > 3 * last[0] && last[1] <= 8000);
});
