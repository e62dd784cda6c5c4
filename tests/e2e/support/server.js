// A real heptagon-server on a free port.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { program, until } from "./programs.js";

export const HOST_KEY = "the-key-that-tests-use";

/**
 * Starts a server that is stopped when test `t` ends, and must then exit cleanly, which is how
 * sanitizer reports fail a test. Pass `--port` in `args` to restart one at the same address.
 */
export async function startServer(t, args = [], { env } = {}) {
  const child = spawn(program("heptagon-server"), ["--port", "0", ...args.map(String)], {
    env: { ...process.env, HEPTAGON_HOST_KEY: HOST_KEY, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  let output = "";
  let stopped = false;
  child.stdout.on("data", (data) => (output += data));
  child.stderr.on("data", (data) => (output += data));
  const exited = once(child, "close");

  async function stop(signal = "SIGTERM") {
    if (stopped) return;
    stopped = true;
    child.kill(signal);
    const [status] = await exited;
    if (signal !== "SIGKILL") assert.equal(status, 0, output);
  }
  t.after(() => stop());

  const [, scheme, port] = await until(() => {
    assert.equal(child.exitCode, null, output);
    return output.match(/Listening on (https?):\/\/\S+:(\d+)\/\s/);
  }, "the server to listen");
  const url = `${scheme}://127.0.0.1:${port}/`;
  const hostUrl = `${url}#key=${HOST_KEY}`;
  return { url, hostUrl, port: Number(port), pid: child.pid, stop, output: () => output };
}
