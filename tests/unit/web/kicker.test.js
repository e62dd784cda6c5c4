import assert from "node:assert/strict";
import { test } from "node:test";
import { Emitter } from "../../../web/js/emitter.js";
import { Kicker } from "../../../web/js/kicker.js";

test("energy comes back on the match's clock, which pauses and slows", (t) => {
  let now = 0;
  t.mock.method(performance, "now", () => now);
  const app = new Emitter();
  const kicker = new Kicker(app);
  const match = { phase: "playing", energy: { max: 30, recharge: 6, least: 5 } };
  function energyAfterASecond(room) {
    app.room = { match, paused: false, speed: 1, ...room };
    app.emit("room", app.room);
    now += 1000;
    return kicker.energy;
  }
  assert.deepEqual([{}, { paused: true }, { speed: 0.5 }].map(energyAfterASecond), [6, 6, 9]);
});
