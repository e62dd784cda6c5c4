// What the server's benchmarks share: a scope for the tests' helpers, and readings from /proc.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { program } from "../../e2e/support/programs.js";

/** Runs `body(t)` with a stand-in for a test, whose `after` hooks run when it ends. */
export async function scoped(body) {
  const hooks = [];
  try {
    return await body({ name: "bench", after: (hook) => hooks.unshift(hook) });
  } finally {
    for (const hook of hooks) await hook();
  }
}

/** Seconds that all of a process's threads have spent on a processor. */
export function cpuSeconds(pid) {
  const ofThread = (id) => parseInt(readFileSync(`/proc/${pid}/task/${id}/schedstat`, "utf8"));
  return readdirSync(`/proc/${pid}/task`).reduce((sum, id) => sum + ofThread(id), 0) / 1e9;
}

export const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

/** Resolves to how many ms `action` took. */
export async function timed(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

/**
 * Runs heptagon-load against `server`, and adds to its report the server's `cpu` seconds while it
 * measured, and what `meanwhile()`, called as it starts to, resolves to.
 */
export async function load(server, args, meanwhile = () => {}) {
  const child = spawn(program("heptagon-load"), [server.url, "--format=json", ...args.map(String)]);
  const exited = once(child, "close");
  const [said] = await Promise.race([once(child.stderr, "data"), exited]);
  if (!String(said).startsWith("Measuring")) throw new Error(`heptagon-load: ${said}`);
  const before = cpuSeconds(server.pid);
  const observing = meanwhile();
  const [line] = await once(child.stdout, "data");
  const cpu = cpuSeconds(server.pid) - before;
  const report = JSON.parse(line);
  if (report.errors > 0) throw new Error(`heptagon-load: ${report.first_error}`);
  await exited;
  return { ...report, cpu, observed: await observing };
}

/** Runs the benchmarks that the command line names, or else all. Numbers go to each of them. */
export async function runChosen(benchmarks) {
  const words = process.argv.slice(2);
  const names = words.filter((word) => Number.isNaN(Number(word)));
  const numbers = words.map(Number).filter((number) => !Number.isNaN(number));
  for (const name of names.length ? names : Object.keys(benchmarks)) {
    if (!benchmarks[name]) throw new Error(`choose from ${Object.keys(benchmarks).join(", ")}`);
    await benchmarks[name](...numbers);
  }
}
