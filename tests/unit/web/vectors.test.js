// The cases that the web viewer and the SDL client must both pass.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { decodeFrame } from "../../../web/js/net/frame.js";
import { Interpolator } from "../../../web/js/view/interpolate.js";
import { Playback } from "../../../web/js/view/playback.js";

const SETTING = { scene: { sides: 3, radius: 2 }, ball_radius: 0.1 };

function testEach(file, check) {
  const url = new URL(`../../vectors/${file}.json`, import.meta.url);
  const { tolerance, cases } = JSON.parse(readFileSync(url));
  const near = (actual, expected, what) =>
    assert.ok(Math.abs(actual - expected) <= tolerance, `${what} is ${actual}, not ${expected}`);
  for (const vector of cases) test(vector.name, () => check(vector, near));
}

function checkPicture(picture, { balls, bend = [] }, near) {
  assert.equal(picture.count, balls.length);
  balls.forEach(([x, y, angle], i) => {
    near(picture.x[i], x, "x");
    near(picture.y[i], y, "y");
    near(Math.sin((picture.angle[i] - angle) / 2), 0, "the error in angle");
  });
  assert.equal(picture.bend?.length ?? 0, bend.length);
  bend.forEach((node, i) => near(picture.bend[i], node, "bend"));
}

testEach("decode", (vector, near) =>
  checkPicture(decodeFrame(vector.frame, SETTING), vector, near),
);

testEach("interpolate", (vector, near) => {
  const [from, to] = [vector.from, vector.to].map((frame) => decodeFrame(frame, vector.setting));
  const picture = new Interpolator().blend({ from, to, share: vector.share });
  near(picture.wallAngle, vector.angle, "the wall's angle");
  checkPicture(picture, vector, near);
});

testEach("playback", ({ steps }, near) => {
  const playback = new Playback();
  for (const { impacts = [], kicks = [], ...step } of steps) {
    if ("arrive" in step) {
      const events = {
        impacts: impacts.map((tick) => [tick, 0, 0, 1, -1]),
        kicks: kicks.map((tick) => ({ tick })),
      };
      const frame = decodeFrame({ ...step, ...events, balls: [] }, SETTING);
      playback.push(frame, step.arrive, step.paused ?? false);
    } else {
      const { from, to, share, events } = playback.advance(step.show);
      const ticks = (list) => list.map(({ tick }) => tick);
      near(playback.playhead, step.playhead, `the playhead at ${step.show}`);
      near(share, step.share, `the share at ${step.show}`);
      assert.deepEqual(
        [from.tick, to.tick, ticks(events.impacts), ticks(events.kicks)],
        [step.from, step.to, impacts, kicks],
      );
    }
  }
});
