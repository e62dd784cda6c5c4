import assert from "node:assert/strict";
import { test } from "node:test";
import { writeCsv } from "../../../web/js/lab/files/csv.js";
import { checkJsonObject } from "../../../web/js/lab/files/json.js";
import { readRecording, writeRecording } from "../../../web/js/lab/files/recording.js";
import { FileError, readTextFile } from "../../../web/js/lab/files/text-file.js";

const PARAMETERS = [
  { name: "sides", min: 3, max: 32, default: 7, integer: true },
  { name: "radius", min: 0.5, max: 50, default: 3 },
];
const frame = (tick, more = '"balls":[[0.5,-1,2,0,0.25,3]]') =>
  `{"type":"frame","tick":${tick},"epoch":0,"time":${tick / 10},"angle":1.5,${more}}`;
const LINES = [
  '{"type":"recording","format":1}',
  '{"type":"scene","scene":{"sides":5},"ball_radius":0.18}',
  frame(0),
  frame(2, '"kicks":[{"name":"李明"}],"balls":[[1e-7,1,2,3,4,5],[6,7,8,9,1.5,-2]]'),
  '{"type":"end","frames":2}',
];
const CLEAN = `${LINES.join("\n")}\n`;

const fileOf = (content) => Object.assign(new Blob([content]), { name: "é 1.json" });
const open = async (content) => readRecording(await readTextFile(fileOf(content), 1), PARAMETERS);
const check = async (content) => checkJsonObject(await readTextFile(fileOf(content), 1));
const csvOf = async ({ entries }) => new Blob((await writeCsv(entries)).parts).text();

test("a CSV has a row for each ball and tick, and no velocities from a packed frame", async () => {
  const packed = frame(4, '"radius":3,"packed":"wAQAwA"');
  assert.deepEqual((await csvOf(await open(CLEAN.replace(LINES[4], packed)))).split("\n"), [
    "tick,time,wall_angle,ball,x,y,vx,vy,angle,spin",
    "0,0,1.5,1,0.5,-1,2,0,0.25,3",
    "2,0.2,1.5,1,1e-7,1,2,3,4,5",
    "2,0.2,1.5,2,6,7,8,9,1.5,-2",
    "4,0.4,1.5,1,1.5007,-1.4993,,,-1.5708,",
    "",
  ]);
});

test("a recording that is saved again reads the same", async () => {
  const first = await open(CLEAN);
  assert.deepEqual(first.entries[0].setting.scene, { format: 1, sides: 5, radius: 3 });
  assert.deepEqual(await open(writeRecording(first.entries).join("")), first);
});

test("a recording reads the same however an editor saved it", async () => {
  const clean = await open(CLEAN);
  for (const text of [
    `\ufeff${CLEAN}`,
    CLEAN.replaceAll("\n", "\r\n"),
    `\n${CLEAN.replaceAll("\n", "\n \t\r\n")}`,
    CLEAN.trimEnd(),
    CLEAN.replace('"sides":5', '"sides":5.0').replace('"format":1', '"format":1.0'),
  ]) {
    assert.deepEqual(await open(text), clean);
  }
  assert.equal(await csvOf(await open(CLEAN.replace(/[,:]/g, "$& "))), await csvOf(clean));
});

test("a recording cut at any byte plays its whole frames, and says that it is cut off", async () => {
  const bytes = Buffer.from(CLEAN);
  const endOf = (line) => Buffer.byteLength(LINES.slice(0, line + 1).join("\n"));
  for (let length = 0; length < endOf(4); length++) {
    const opening = open(bytes.subarray(0, length));
    if (length < endOf(2)) {
      await assert.rejects(opening, FileError);
      continue;
    }
    const { entries, cutOff } = await opening;
    assert.deepEqual([entries.length, cutOff], [length < endOf(3) ? 1 : 2, true], `at ${length}`);
  }
});

test("a fault in a recording is named and placed", async () => {
  for (const [right, wrong, message] of [
    ["{", "{\n", /:1:1: not a recording, which has one whole object on each line/],
    ['"format":1', '"format":2', /:1:21: "format" is 2, newer than this release reads/],
    ['"sides":5', '"sids":5', /:2:26: "sids" is not a key of a scene/],
    ['"sides":5', '"sides":1e9', /:2:26: "sides" must be a whole number from 3 to 32/],
    ['"tick":0', '"tick":0,"tick":1', /:3:26: the key "tick" is repeated/],
    ['"tick":0', '"tik":0', /:3:1: "tick" is missing among type, tik, epoch/],
    ['"tick":0', '"tick":7', /:4:17: "tick" must be 7 or more/],
    ["[0.5,", "[0,5,", /:3:\d+: "balls" must be a list of 6 numbers/],
    ["[0.5,", "[1e999,", /:3:\d+: "balls" must be/],
    ['"angle":1.5', '"angle":1,5', /:3:\d+: not JSON.*decimal points/],
    ['"frame"', '"frme"', /:3:2: "type" must be "frame" or "scene" or "end" here, not "frme"/],
    [`${LINES[0]}\n`, "", /:1:2: "type" must be "recording" here, not "scene"/],
    ['"frames":2}', '"frames":2,}', /:5:26: not JSON.*trailing commas/],
    ['"frames":2}', `"frames":2}\n${frame(9)}`, /:6:2: "type" comes after the end line/],
  ]) {
    await assert.rejects(open(CLEAN.replace(right, wrong)), { message });
  }
});

test("what is not UTF-8 JSON is named, with its line and column", async () => {
  for (const [content, message] of [
    ['{\r\n  "spin": 1,\r\n}', /^é 1.json:3:1: not JSON: .*no trailing commas$/],
    ['{\n  // fast\n  "spin": 1\n}', /:2:3: not JSON: .*no comments$/],
    ['\ufeff{"spin": 1,5}', /:1:12: not JSON: .*decimal points/],
    ['{"😀": 1 2}', /:1:9: not JSON: expected "," or "}", found "2"/],
    ['{"spin": 1, "sp\\u0069n": 2}', /:1:13: the key "sp\\u0069n" is repeated/],
    ['{"spin": 1}, "type": "delete"', /:1:12: not JSON: expected nothing more/],
    ["", /:1:1: not JSON: expected "{", found the end/],
    [Buffer.from("\ufeff{}", "utf16le"), /:1:1: not UTF-8/],
    [Buffer.from("{}", "utf16le"), /:1:2: not JSON: .*not UTF-16/],
    [Buffer.from('{\n"é": 1}', "latin1"), /:2:2: not UTF-8/],
    [`{"start":${"[".repeat(900_000)}`, /:1:26: nested over 16 deep/],
    [" ".repeat(2e6), /^é 1.json is 2 MB; the limit is 1 MB$/],
  ]) {
    await assert.rejects(check(content), { message });
  }
  await assert.rejects(check('{\r\n\t"spin": x,\r\n}'), { excerpt: ' "spin": x,\n         ^' });
});

test("the checker agrees with JSON.parse about every small change to a file", () => {
  const text = '{"a":[[1,-2.5,3e1,0,5,6],[]],"bb":{"ccc":"\\u00e9\\n"},"dddd":[true,null]}';
  const passes = (job) => {
    try {
      job();
      return true;
    } catch {
      return false;
    }
  };
  for (let at = 0; at <= text.length; at++) {
    for (const mark of ["", ...'{}[]",:\\ \n\t0-+.eu/']) {
      for (const dropped of [0, 1]) {
        const changed = text.slice(0, at) + mark + text.slice(at + dropped);
        const verdict = passes(() => checkJsonObject({ name: "", text: changed }));
        assert.equal(
          verdict,
          passes(() => JSON.parse(changed)),
          changed,
        );
      }
    }
  }
});
