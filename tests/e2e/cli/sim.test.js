import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { program, readCsv, ROOT, run, scratchFolder, simulate } from "../support/programs.js";
import { checkMessage, checkScene } from "../support/schema.js";

const sim = (...args) => run("heptagon-sim", args);
const lines = (text) => text.trim().split("\n").map(JSON.parse);

test("every program has --help and --version, and exits 2 on a wrong call", async () => {
  for (const name of ["heptagon-server", "heptagon-client", "heptagon-sim", "heptagon-load"]) {
    assert.match((await run(name, ["--help"])).stdout, new RegExp(`^Usage: ${name} `));
    assert.match(
      (await run(name, ["--version"])).stdout,
      new RegExp(`^${name} \\d+\\.\\d+\\.\\d+\n$`),
    );
    const wrong = await run(name, ["--hlep"]);
    assert.equal(wrong.status, 2);
    assert.match(wrong.stderr, /unknown option --hlep; the nearest is --help/);
  }
});

test("a wrong call names its cause", async () => {
  const cases = [
    [[], /--ticks/],
    [["--ticks", "1.5"], /--ticks is "1.5"; it must be a whole number/],
    [["--ticks"], /--ticks needs a value/],
    [["--ticks", 1, "--every", 0], /--every/],
    [["--ticks", 1, "--format", "xml"], /summary\|csv\|jsonl/],
    [["--ticks", 1, "--preset", "hexagn"], /nearest known one is "hexagon"/],
    [["--ticks", 1, "--preset", "index"], /unknown preset/],
    [["--ticks", 1, "--set", "sides"], /name=value/],
    [["--ticks", 1, "--set", "sides=2"], /sides is 2; it must be 3 to 32/],
    [["--ticks", 1, "--set", "gravity=9,81"], /gravity is the text "9,81"/],
    [["--ticks", 1, "--set", "radius=10", "--set", "spin=5"], /40/],
    [["--ticks", 1, "--preset", "cradle", "--set", "balls=2"], /start places 5 balls/],
    [["--ticks", 1, "missing.json"], /missing.json: No such file/],
    [["--ticks", 1, "a.json", "--preset", "lab"], /not both/],
  ];
  for (const [args, cause] of cases) {
    const { status, stdout, stderr } = await sim(...args);
    assert.deepEqual([status, stdout], [2, ""], args.join(" "));
    assert.match(stderr, cause);
  }
});

test("CSV holds tick 0 and every Kth, and the recording the same digits", async (t) => {
  const options = { ticks: 25, every: 10 };
  const csv = await simulate(t, { balls: 2 }, { ...options, format: "csv" });
  assert.match(csv, /^tick,time,wall_angle,ball,x,y,vx,vy,angle,spin\n0,0,1.5707963267948966,1,/);
  const rows = readCsv(csv);
  assert.deepEqual(
    rows.map((row) => [row.tick, row.ball]),
    [0, 10, 20].flatMap((tick) => [1, 2].map((ball) => [tick, ball])),
  );

  const recording = lines(await simulate(t, { balls: 2 }, { ...options, format: "jsonl" }));
  recording.forEach(checkMessage);
  const types = recording.map((line) => line.type);
  assert.deepEqual(types, ["recording", "scene", "frame", "frame", "frame", "end"]);
  assert.deepEqual(recording[4].balls[1], Object.values(rows[5]).slice(4));
});

test("commands apply on their ticks, in whatever order the file has them", async (t) => {
  const commands = [
    { tick: 4, type: "kick", ball: 1, impulse: [0, 2] },
    { tick: 2, type: "kick", ball: 1, impulse: [1, 0] },
  ];
  const csv = await simulate(t, { gravity: 0, start: [{}] }, { ticks: 5, format: "csv", commands });
  assert.deepEqual(
    readCsv(csv).map((row) => row.vx + row.vy),
    [0, 0, 0, 1, 1, 3],
  );
});

test("--set changes the scene before it is checked as a whole", async () => {
  const { stdout } = await sim(
    "--ticks",
    0,
    "--set",
    "ball_radius=2",
    "--set",
    "balls=3",
    "--set",
    "radius=9",
  );
  assert.deepEqual([JSON.parse(stdout).balls, JSON.parse(stdout).ball_radius], [3, 2]);
});

test("a decimal-comma locale changes nothing", async (t) => {
  const LOCPATH = scratchFolder(t);
  execFileSync("localedef", ["-i", "de_DE", "-f", "ISO-8859-1", `${LOCPATH}/de_DE`]);
  const env = { ...process.env, LOCPATH, LC_ALL: "de_DE" };
  assert.equal(execFileSync("locale", ["decimal_point"], { env }).toString(), ",\n");
  for (const format of ["summary", "csv", "jsonl"]) {
    const args = ["--ticks", 30, "--set", "gravity=1.5", "--format", format];
    assert.deepEqual(await run("heptagon-sim", args, { env }), await sim(...args));
  }
});

test("output that cannot be written is an error", () => {
  const call = `"$0" --ticks 100 --format csv >/dev/full`;
  const { status, stderr } = spawnSync("sh", ["-c", call, program("heptagon-sim")]);
  assert.equal(status, 2);
  assert.match(stderr.toString(), /No space left/);
});

test("every preset is listed, fits the schema and runs", async () => {
  const read = (file) => JSON.parse(readFileSync(`${ROOT}server/presets/${file}`, "utf8"));
  const names = read("index.json").map((entry) => entry.name);
  const files = readdirSync(`${ROOT}server/presets`).filter((file) => file.endsWith(".json"));
  assert.deepEqual([...names, "index"].map((name) => `${name}.json`).sort(), files.sort());
  for (const name of names) {
    checkScene(read(`${name}.json`));
    const { stdout, stderr } = await sim("--preset", name, "--ticks", 10);
    assert.equal(stderr, "");
    assert.equal(JSON.parse(stdout).diagnostics.outside, 0);
  }
});

test("the published schemas are those of the server's own tables", async () => {
  for (const name of ["scene", "command"]) {
    const published = readFileSync(`${ROOT}docs/schema/${name}.schema.json`, "utf8");
    const advice = "run: cmake --build build-test --target schema";
    assert.equal((await run("print-schema", [name])).stdout, published, advice);
  }
});
