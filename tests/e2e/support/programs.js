// Finding and running the built programs.
import { execFile } from "node:child_process";
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

// Only a failing test waits this long, so it can be generous to a loaded machine.
export const PATIENCE_MS = 60_000;

export const program = (name) => resolve(ROOT, process.env.HEPTAGON_BIN ?? "build-test/bin", name);

/** Runs a program to its end. Resolves to {status, stdout, stderr} whatever the status. */
export function run(name, args, options = {}) {
  return new Promise((done) => {
    const settings = { maxBuffer: 1 << 29, timeout: 5 * PATIENCE_MS, ...options };
    execFile(program(name), args.map(String), settings, (error, stdout, stderr) =>
      done({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });
}

// Removed on exit and not after each test, whose servers may still be saving into it.
const scratch = mkdtempSync(join(tmpdir(), "heptagon-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));
chmodSync(scratch, 0o755); // nginx's workers run as another user

/** An empty folder, named after test `t`. */
export function scratchFolder(t) {
  return mkdtempSync(join(scratch, `${t.name.replace(/\W+/g, "-").slice(0, 20)}-`));
}

/** Writes text or bytes as they are, and anything else as JSON. Returns the path. */
export function scratchFile(t, content, name = "scene.json") {
  const path = join(scratchFolder(t), name);
  const raw = typeof content === "string" || Buffer.isBuffer(content);
  writeFileSync(path, raw ? content : JSON.stringify(content));
  return path;
}

/** Runs heptagon-sim on a scene and a list of commands, and resolves to what it printed. */
export async function simulate(t, scene, { ticks, every = 1, format = "summary", commands }) {
  const args = [scratchFile(t, scene), "--ticks", ticks, "--every", every, "--format", format];
  if (commands) {
    const lines = commands.map((command) => JSON.stringify(command)).join("\n");
    args.push("--commands", scratchFile(t, lines, "commands.jsonl"));
  }
  const { status, stdout, stderr } = await run("heptagon-sim", args);
  if (status !== 0) throw new Error(`heptagon-sim exited ${status}: ${stderr}`);
  return stdout;
}

/** Turns a CSV of numbers into one object a row. */
export function readCsv(text) {
  const [names, ...rows] = text
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(names.map((name, i) => [name, Number(row[i])])));
}

/** Polls `check` until it gives something truthy, and resolves to that. */
export async function until(check, what = check.toString()) {
  const deadline = performance.now() + PATIENCE_MS;
  for (;;) {
    const value = await check();
    if (value) return value;
    if (performance.now() > deadline) throw new Error(`gave up waiting for ${what}`);
    await delay(20);
  }
}
