import assert from "node:assert/strict";
import { test } from "node:test";
import { decodeFrame } from "../../../web/js/net/frame.js";
import { parseMessage } from "../../../web/js/net/message.js";

const SETTING = { scene: {}, ball_radius: 0.1 };
const frameWith = (balls, before = "") => `{"type":"frame",${before}"balls":${balls},"tick":3}`;

const assertReadsAsJson = (text) =>
  assert.deepEqual(
    decodeFrame(parseMessage(text), SETTING),
    decodeFrame(JSON.parse(text), SETTING),
  );

test("the quick reader gives exactly the balls that JSON.parse gives", () => {
  const value = (i) => Number((Math.sin(i) * 10 ** (i % 4)).toFixed(i % 5));
  const balls = Array.from({ length: 2000 }, (_, i) =>
    [0, 1, 2, 3, 4, 5].map((j) => value(6 * i + j)),
  );
  const text = frameWith(JSON.stringify(balls));
  assert.ok(parseMessage(text).balls instanceof Float32Array);
  assertReadsAsJson(text);
});

test("other ways of writing a frame read the same", () => {
  for (const balls of [
    "[[1e-3,0,0,0,0,0]]",
    "[[1, 2,3,4,5,6]]",
    "[[1,2,3,4,5,6,7]]",
    "[[1,2,3,4,5,6] ]",
    "[]",
  ]) {
    assertReadsAsJson(frameWith(balls));
  }
});

test("a name or a later member that looks like the balls is not taken for them", () => {
  const decoy = '"balls":[[9,9,9,9,9,9]]';
  assertReadsAsJson(frameWith("[[1,2,3,4,5,6]]", `"kicks":[{"name":${JSON.stringify(decoy)}}],`));
  assertReadsAsJson(frameWith("[[1,2,3,4,5,6]]", `"later":{${decoy}},`));
});
