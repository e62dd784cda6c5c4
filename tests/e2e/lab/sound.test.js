import assert from "node:assert/strict";
import { test } from "node:test";
import { pausedLab, press, turn } from "../support/lab.js";
import { until } from "../support/programs.js";
import { inApp, openViewer, untilApp } from "../support/viewer.js";

// A ball that strikes a wall every third of a second, for ever.
const RALLY = {
  sides: 4,
  angle: Math.PI / 4,
  spin: 0,
  gravity: 0,
  wall_restitution: 1,
  wall_friction: 0,
  start: [{ vx: 12 }],
};

/** Runs in the page: notes each oscillator that starts, and stands in for a MIDI port. */
function listen() {
  window.played = [];
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (when) {
    window.audio = this.context;
    window.played.push({ type: this.type, hertz: this.frequency.value });
    start.call(this, when);
  };
  window.sent = [];
  const port = (id) => [
    id,
    { id, name: id, state: "connected", send: (bytes, at) => window.sent.push({ id, bytes, at }) },
  ];
  navigator.requestMIDIAccess = async () => ({ outputs: new Map([port("Piano"), port("Organ")]) });
}
const prepare = (page) => page.addInitScript(listen);
const playedCount = (page) => page.evaluate(() => window.played.length);

/** Renders 0.6 s of notes offline, and measures it. */
const render = (page, notes, timbre = "sine") =>
  page.evaluate(
    async ([all, type]) => {
      const { Synth } = await import("./js/lab/sound/synth.js");
      const context = new OfflineAudioContext(2, 0.6 * 44_100, 44_100);
      const synth = new Synth(context);
      for (const note of all) synth.play({ key: 69, loudness: 0.5, x: 0, y: 0, ...note }, type, 0);
      const buffer = await context.startRendering();
      const [left, right] = [0, 1].map((channel) => buffer.getChannelData(channel));
      const peak = (samples) =>
        samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
      const strength = (hertz) => {
        const sum = (wave) =>
          left.reduce((total, v, i) => total + v * wave((2 * Math.PI * hertz * i) / 44_100), 0);
        return Math.hypot(sum(Math.sin), sum(Math.cos));
      };
      const harmonics = [2, 3].map((n) => strength(440 * n) / strength(440));
      return { left: peak(left), right: peak(right), tail: peak(left.subarray(-2000)), harmonics };
    },
    [notes, timbre],
  );

test("sound and MIDI", async (t) => {
  const { server, host, page } = await pausedLab(t, RALLY, "Sound", { prepare });
  /** Waits until the page has shown this many more impacts. */
  async function seeImpacts(count) {
    await page.evaluate(() => (window.seen = 0));
    await page.waitForFunction((wanted) => window.seen >= wanted, count);
  }
  await inApp(
    page,
    (app) => void app.on("picture", (_, { impacts }) => (window.seen += impacts.length)),
  );

  await t.test("each timbre has its own harmonics", async () => {
    const shapes = {};
    for (const timbre of ["sine", "triangle", "square", "sawtooth"]) {
      shapes[timbre] = (await render(page, [{}], timbre)).harmonics;
    }
    const present = Object.values(shapes).map((pair) => pair.map((share) => share > 0.03));
    assert.deepEqual(present, [
      [false, false],
      [false, true],
      [false, true],
      [true, true],
    ]);
    assert.ok(shapes.square[1] > 2 * shapes.triangle[1]);
  });

  await t.test("a note comes from its side, is as loud as its impact, and dies away", async () => {
    const [left, right] = [
      await render(page, [{ x: -1 }]),
      await render(page, [{ x: 1, loudness: 1 }]),
    ];
    assert.ok(left.left > 1.2 * left.right && right.right > 1.2 * right.left);
    assert.ok(right.right > 1.6 * left.left && left.left > 0.05);
    assert.ok(right.tail < 1e-4);
  });

  await t.test("a thousand hard impacts at once take twelve voices, and do not clip", async () => {
    const before = await playedCount(page);
    const { left, right } = await render(page, new Array(1000).fill({ loudness: 1, x: 1 }));
    assert.equal((await playedCount(page)) - before, 12);
    assert.ok(right > 0.8 && Math.max(left, right) < 0.96);
  });

  await t.test("sound is off until asked for, then plays the chosen timbre and scale", async () => {
    await page.evaluate(() => (window.played = []));
    await host.must({ type: "resume" });
    await seeImpacts(1);
    assert.equal(await playedCount(page), 0);
    await page.getByLabel("Timbre").selectOption("square");
    await page.getByLabel("Scale").selectOption("Major chord");
    await turn(page, "Sound");
    await page.waitForFunction(() => new Set(window.played.map(({ hertz }) => hertz)).size >= 2);
    // The middles of the left and right walls are 3/8 and 7/8 of the way round: E4 and E5.
    const notes = await page.evaluate(() =>
      window.played.map(({ type, hertz }) => `${type} ${Math.round(hertz)}`),
    );
    assert.deepEqual(new Set(notes), new Set(["square 330", "square 659"]));
  });

  await t.test(
    "after a phone's lock, sound is back at the next touch, with no backlog",
    async () => {
      await page.evaluate(() => window.audio.suspend());
      const before = await playedCount(page);
      await seeImpacts(2);
      assert.equal(await playedCount(page), before);
      await page.locator("#lab-title").click();
      await until(async () => (await playedCount(page)) > before);
    },
  );

  await t.test("impacts that came while the tab was hidden make no sound", async () => {
    // A hidden tab gets messages and no animation frames.
    await page.evaluate(() => {
      const request = window.requestAnimationFrame;
      window.held = [];
      window.requestAnimationFrame = (callback) => window.held.push(callback);
      window.show = () => {
        window.requestAnimationFrame = request;
        for (const callback of window.held) request(callback);
      };
    });
    await until(() => page.evaluate(() => window.held.length));
    const before = await playedCount(page);
    const { tick } = host.last("frame");
    await untilApp(page, ({ frame }, from) => frame.tick > from + 60, tick);
    await host.must({ type: "pause" });
    await untilApp(page, (app) => app.room.paused);
    await page.evaluate(() => window.show());
    await untilApp(page, ({ picture, frame }) => picture.tick === frame.tick);
    assert.equal(await playedCount(page), before);
  });

  await t.test("MIDI sends each note to the chosen port, and ends it", async () => {
    await turn(page, "MIDI out");
    await page.getByLabel("MIDI port").selectOption("Organ");
    await host.must({ type: "resume" });
    await page.waitForFunction(() => window.sent.length > 0);
    const [on, off] = await page.evaluate(() => window.sent);
    assert.ok([64, 76].includes(on.bytes[1]) && off.at > 0);
    assert.deepEqual(
      [on.id, on.bytes, off.bytes],
      ["Organ", [0x90, on.bytes[1], 127], [0x80, on.bytes[1], 0]],
    );
  });

  await t.test("a resting pile is silent", async () => {
    await host.must({ type: "pause" });
    await host.must({ type: "load", scene: { spin: 0, balls: 60, air_drag: 1 } });
    const { tick } = await host.must({ type: "step", ticks: 1200 });
    await untilApp(page, ({ picture }, wanted) => picture.tick >= wanted, tick);
    const before = await playedCount(page);
    await host.must({ type: "resume" });
    await untilApp(page, ({ picture }, from) => picture.tick > from + 45, tick);
    assert.equal(await playedCount(page), before);
  });

  await t.test("the stage has sound without the panel", async (inner) => {
    await page.close();
    await host.must({ type: "load", scene: RALLY });
    const stage = await openViewer(inner, `${server.url}?view=stage`, { prepare });
    await stage.mouse.move(10, 10);
    await press(stage, "Sound");
    await stage.waitForFunction(() => window.played.length > 0);
  });
});
