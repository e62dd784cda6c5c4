// What heptagon-sim's reading and printing cost beside its physics, at growing sizes.
// Usage: node tests/bench/offline/timings.js
import { spawnSync } from "node:child_process";
import { placedScene } from "../../e2e/server/support.js";
import { program, scratchFile } from "../../e2e/support/programs.js";
import { median } from "../server/measure.js";

const file = (content) => scratchFile({ name: "offline" }, content);

function milliseconds(...args) {
  const once = () => {
    const start = performance.now();
    const { status } = spawnSync(program("heptagon-sim"), args.map(String), { stdio: "ignore" });
    if (status !== 0) throw new Error(`heptagon-sim ${args.join(" ")} exited ${status}`);
    return performance.now() - start;
  };
  return median(Array.from({ length: 5 }, once));
}

const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
const shown = (ms) => `${Number(ms.toPrecision(2))} ms`;

row("Balls", "Ticks", "Summary", "CSV", "JSON Lines", "Reading them as `start`");
for (const [balls, ticks] of [
  [20, 30_000],
  [2000, 300],
  [20_000, 30],
]) {
  const run = (format) =>
    milliseconds("--set", `balls=${balls}`, "--ticks", ticks, "--format", format);
  const reading = milliseconds(file(placedScene(balls)), "--ticks", 0);
  row(balls, ticks, ...[...["summary", "csv", "jsonl"].map(run), reading].map(shown));
}

row("Commands", "Read, checked and applied");
for (const count of [10_000, 100_000]) {
  const kick = (i) => `{"tick":${i % 60},"type":"kick","ball":${(i % 20) + 1},"impulse":[0,0.001]}`;
  const commands = file(Array.from({ length: count }, (_, i) => kick(i)).join("\n"));
  row(count, shown(milliseconds("--commands", commands, "--ticks", 60)));
}
