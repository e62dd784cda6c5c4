// Scenes and command files as people really save them, and as earlier releases wrote them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { ROOT, run, scratchFile } from "../support/programs.js";

const SCENE = `{\n  "sides": 5,\n  "gravity": 3.7\n}\n`;
const KICK = `{"tick":2,"type":"kick","ball":5,"impulse":[1,5]}`;
const COMMANDS = `${KICK}\n{"tick":5,"type":"set","values":{"spin":0}}\n`;

const withScene = (t, text, name) =>
  run("heptagon-sim", [scratchFile(t, text, name), "--ticks", 9]);
const withCommands = (t, text, name = "commands.jsonl") =>
  run("heptagon-sim", ["--ticks", 9, "--format", "csv", "--commands", scratchFile(t, text, name)]);

async function assertRefused(result, cause) {
  const { status, stdout, stderr } = await result;
  assert.match(stderr, cause);
  assert.deepEqual([status, stdout], [2, ""]);
}

test("a file from any editor gives the same result as a clean one", async (t) => {
  for (const [runWith, clean] of [
    [withScene, SCENE],
    [withCommands, COMMANDS],
  ]) {
    const expected = await runWith(t, clean);
    assert.equal(expected.status, 0);
    const variants = [
      `\ufeff${clean}`,
      `\ufeff\r\n${clean}`,
      clean.replaceAll("\n", "\r\n"),
      `\n${clean.replaceAll("\n", " \n\t\n")}`,
      clean.trimEnd(),
      clean.replaceAll("5", "5.0"),
    ];
    for (const text of variants) assert.deepEqual(await runWith(t, text), expected, text);
    assert.deepEqual(await runWith(t, clean, "ma scène 李.json"), expected);
  }
});

test("what is not UTF-8 JSON is located by file, line and column, and quoted", async (t) => {
  const cases = [
    [SCENE.replace("3.7", "3.7,"), /scene.json:3:17: not valid JSON.*"gravity": 3.7,$/m],
    [SCENE.replace("5,", "5, // five"), /scene.json:2:15: not valid JSON.*\/\/ five$/m],
    [SCENE.replace("3.7", "3,7"), /scene.json:3:\d+: not valid JSON.*"gravity": 3,7$/m],
    [SCENE.replace("5,", "5"), /scene.json:3:3: not valid JSON/],
    [SCENE.replaceAll('"', "“"), /scene.json:2:3: not valid JSON.*“sides/],
    [SCENE.replace("}", ""), /scene.json:5:1: not valid JSON: the text ends too soon/],
    ["", /scene.json:1:1: not valid JSON/],
    [Buffer.from(`\ufeff${SCENE}`, "utf16le"), /scene.json:1:1: .*not UTF-8/],
    [Buffer.from(SCENE, "utf16le"), /scene.json:1:2: .*not UTF-8/],
    [Buffer.from(SCENE.replace("ty", "té"), "latin1"), /scene.json:3:10: .*not UTF-8/],
  ];
  for (const [text, cause] of cases) await assertRefused(withScene(t, text), cause);
  await assertRefused(
    withCommands(t, `${KICK}\r\n\r\n${KICK},\r\n`),
    /commands.jsonl:3:50: not valid/,
  );
  await assertRefused(withCommands(t, Buffer.from(COMMANDS, "utf16le")), /jsonl:1:2: .*not UTF-8/);
});

test("a wrong key or value is named", async (t) => {
  const cases = [
    [`{"sides":5,"sides":6}`, /"sides" is repeated/],
    [`{"gravty":1}`, /"gravty"; the nearest known one is "gravity"/],
    [`{"Sides":5}`, /"Sides"; the nearest known one is "sides"/],
    [`{"colour":1,"format":2}`, /format is 2, which needs a newer Heptagon/],
    [`{"start":[{},{"x":1,"vz":1}]}`, /ball 2 of start: unknown key "vz"/],
    [`{"start":[{"x":1,"x":2}]}`, /ball 1 of start: the key "x" is repeated/],
    [`{"start":[]}`, /start has 0 balls/],
    [`{"start":[{"x":1},{"x":-1},{"x":1}]}`, /balls 1 and 3/],
    [`{"start":[{},{"x":9}]}`, /ball 2/],
    [`{"ball_radius":0.9}`, /use ball_radius 0\.\d+ or less/],
    [`{"\\u001b[2J":1}`, /unknown key " \[2J"/],
    [`[]`, /the scene is an array/],
  ];
  for (const [text, cause] of cases) await assertRefused(withScene(t, text), cause);
});

test("a bad command stops the run before it prints, and its line is named", async (t) => {
  const cases = [
    [`{"type":"reset"}`, /:2: tick is missing/],
    [`{"tick":-1,"type":"reset"}`, /:2: tick is -1/],
    [`{"tick":8,"type":"pause"}`, /:2: pause needs a room/],
    [`{"tick":1,"type":"set","values":{"balls":4}}`, /:1: ball is 5; it must be 1 to 4/],
    [`{"tick":8,"type":"load","preset":"nope"}`, /:2: unknown preset/],
  ];
  for (const [line, cause] of cases)
    await assertRefused(withCommands(t, `${KICK}\n${line}`), cause);
});

test("a huge or deeply nested file is refused", async (t) => {
  await assertRefused(withScene(t, "[".repeat(100_000)), /nested more than 16 deep/);
  await assertRefused(run("heptagon-sim", ["/dev/zero", "--ticks", 1]), /limit of 16 MiB/);
});

test("a scene and a command file of format 1 open whole", async () => {
  const record = async (...args) => {
    const { stdout } = await run("heptagon-sim", [...args, "--ticks", 6, "--format", "jsonl"]);
    return stdout.trim().split("\n").map(JSON.parse);
  };
  const path = `${ROOT}tests/formats/scene-1.json`;
  const { start, ...settings } = JSON.parse(readFileSync(path, "utf8"));
  const [, { scene }, first] = await record(path);
  for (const [name, value] of Object.entries(settings)) assert.equal(scene[name], value, name);
  assert.deepEqual(first.balls, start.map(Object.values));

  const lines = await record("--commands", `${ROOT}tests/formats/commands-1.jsonl`);
  const frames = lines.filter((line) => line.type === "frame");
  assert.deepEqual(
    frames.map((frame) => frame.epoch),
    [0, 1, 1, 2, 2, 2, 3],
  );
  const velocities = frames.slice(1, 5).map((frame) => frame.balls[0].slice(2, 4));
  assert.deepEqual(velocities, [
    [0, 0],
    [0, 2],
    [0, 0],
    [-1.5, 0],
  ]);
  const sides = lines.filter((line) => line.type === "scene").map((line) => line.scene.sides);
  assert.deepEqual(sides, [7, 7, 5, 6]);
});
