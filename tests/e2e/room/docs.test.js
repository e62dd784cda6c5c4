// The examples in docs/protocol.md are real.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { promisify } from "node:util";
import { ROOT } from "../support/programs.js";
import { checkCommand, checkMessage } from "../support/schema.js";
import { startServer } from "../support/server.js";
import { connect } from "../support/socket.js";

const page = readFileSync(`${ROOT}docs/protocol.md`, "utf8");
const blocks = (language) =>
  [...page.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map((match) => match[1]);

test("the example messages and commands fit the schema", () => {
  const messages = blocks("json").flatMap((block) => block.split(/\n(?=\{)/));
  const commands = [...page.matchAll(/^\| `(\{[^`…]*\})`/gm)].map((match) => match[1]);
  assert.ok(messages.length > 10 && commands.length > 10);
  messages.forEach((text) => checkMessage(JSON.parse(text)));
  commands.forEach((text) => checkCommand(JSON.parse(text)));
});

test("the example bot juggles", async (t) => {
  const server = await startServer(t);
  const watcher = await connect(t, server);
  const args = ["--input-type=module", "--eval", blocks("js")[0]];
  const env = { ...process.env, HEPTAGON_URL: `${server.url.replace("http", "ws")}ws` };
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: ROOT, env });
  assert.equal(stdout.match(/^Kick \d shows from tick \d+$/gm).length, 5);
  assert.equal((await watcher.next("frame", (frame) => frame.kicks)).kicks[0].name, "Juggler");
});
