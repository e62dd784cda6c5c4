// The SDL client in a real window on an X server of its own, driven as a person would drive it.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { ROOT, program, scratchFolder, until } from "./programs.js";

// The share of the window's shorter side that the polygon's circle takes.
const FILL = 0.93;

export const LSAN_OPTIONS = `suppressions="${join(ROOT, "tests/e2e/support/sdl-leaks.txt")}"`;

// Mesa's leaks cannot be suppressed, since it is unloaded before they are counted. So the sanitized
// build draws with SDL's software renderer, which tests that too.
const sanitized = program("heptagon-client").includes("-asan/");
const WITHOUT_OPENGL = { SDL_RENDER_DRIVER: "software", SDL_FRAMEBUFFER_ACCELERATION: "0" };

/** "#rrggbb" as [r, g, b]. */
export const rgb = (color) => [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));

/** A test for pixels within `tolerance` of a colour in each channel. */
export function isColor(color, tolerance = 12) {
  const wanted = rgb(color);
  return (pixel) => pixel.every((value, i) => Math.abs(value - wanted[i]) <= tolerance);
}

/** Every ball is some shade of orange. */
export const isBall = ([r, g, b]) => r > 100 && r > g + 12 && g > b;

/** The pixels of an X screen, from the window dump that Xvfb keeps in a file. */
class Screenshot {
  constructor(dump) {
    const header = (field) => dump.readUInt32BE(4 * field);
    [this.width, this.height, this.stride] = [header(4), header(5), header(12)];
    this.bytes = dump.subarray(header(0) + 12 * header(19));
    this.dump = dump;
  }

  /** [r, g, b] */
  at({ x, y }) {
    const start = Math.floor(y) * this.stride + 4 * Math.floor(x);
    return [this.bytes[start + 2], this.bytes[start + 1], this.bytes[start]];
  }

  /** The points whose pixels pass `test`, in the whole screen or in a box. */
  find(test, { left = 0, top = 0, right = this.width, bottom = this.height } = {}) {
    const points = [];
    for (let y = Math.max(Math.round(top), 0); y < Math.min(bottom, this.height); y++) {
      for (let x = Math.max(Math.round(left), 0); x < Math.min(right, this.width); x++) {
        if (test(this.at({ x, y }))) points.push({ x, y });
      }
    }
    return points;
  }

  /** Writes it in the format that the path's ending names. */
  async save(path) {
    const converted = promisify(execFile)("convert", ["xwd:-", path]);
    converted.child.stdin.end(this.dump);
    await converted;
  }
}

/** The box that reaches `reach` pixels each way from a point. */
export const around = ({ x, y }, reach) => ({
  left: x - reach,
  right: x + reach,
  top: y - reach,
  bottom: y + reach,
});

async function startDisplay(t, [width, height]) {
  const folder = scratchFolder(t);
  const args = ["-displayfd", "3", "-screen", "0", `${width}x${height}x24`, "-fbdir", folder];
  const child = spawn("Xvfb", [...args, "-nolisten", "tcp", "-noreset", "-nocursor"], {
    stdio: ["ignore", "ignore", "ignore", "pipe"],
  });
  const exited = once(child, "close");
  const [number] = await Promise.race([
    once(child.stdio[3], "data"),
    exited.then(() => assert.fail("Xvfb did not start")),
  ]);
  const stop = () => child.kill() && exited;
  return { name: `:${String(number).trim()}`, file: join(folder, "Xvfb_screen0"), stop };
}

class SdlClient {
  /** What it has printed so far. */
  output = "";

  constructor(display, args, env, area) {
    this.display = display;
    /** Where the window is on the screen. A test that moves or resizes it sets this. */
    this.area = area;
    this.child = spawn(program("heptagon-client"), args, {
      env: {
        ...process.env,
        DISPLAY: display.name,
        SDL_VIDEODRIVER: "x11",
        SDL_AUDIODRIVER: "dummy",
        // One thread draws, so that a busy machine keeps a core for the server.
        LP_NUM_THREADS: "0",
        ...(sanitized && WITHOUT_OPENGL),
        LSAN_OPTIONS,
        ...env,
      },
      stdio: ["ignore", "pipe", "pipe"],
    });
    this.child.stdout.on("data", (data) => (this.output += data));
    this.child.stderr.on("data", (data) => (this.output += data));
    /** Resolves to the exit status. */
    this.exited = once(this.child, "close").then(([status, signal]) => status ?? signal);
  }

  /** Waits until it has printed something, `times` times. */
  printed(pattern, times = 1) {
    return until(() => {
      assert.equal(this.child.exitCode ?? this.child.signalCode, null, this.output);
      return this.output.split("\n").filter((line) => pattern.test(line)).length >= times;
    }, `the client to print ${pattern}`);
  }

  async xdotool(...args) {
    const env = { ...process.env, DISPLAY: this.display.name };
    return (await promisify(execFile)("xdotool", args.map(String), { env })).stdout.trim();
  }

  /** Its X window's id. */
  window() {
    return this.xdotool("search", "--sync", "--onlyvisible", "--name", "^Heptagon");
  }

  /** Presses keys in turn, by their X names, such as "space", "Down" or "shift+Right". */
  press(...keys) {
    return this.xdotool("key", ...keys);
  }

  /** Where a point of the world is on the screen, for a polygon of this radius, with no list open. */
  onScreen({ x, y }, radius = 3) {
    const { left, top, width, height } = this.area;
    const scale = (FILL * Math.min(width, height)) / (2 * radius);
    return { x: left + width / 2 + x * scale, y: top + height / 2 - y * scale };
  }

  move({ x, y }) {
    return this.xdotool("mousemove", Math.floor(x), Math.floor(y));
  }

  /** Presses the mouse at a point of the screen, moves it by [right, down] and keeps holding. */
  hold({ x, y }, [right, down] = [0, 0]) {
    const [from, to] = [
      [x, y],
      [x + right, y + down],
    ].map((point) => point.map(Math.floor));
    return this.xdotool("mousemove", ...from, "mousedown", 1, "mousemove", ...to);
  }

  release() {
    return this.xdotool("mouseup", 1);
  }

  /** On a ball, this kicks it the opposite way. With no distance it is a click. */
  async drag(point, by) {
    await this.hold(point, by);
    await this.release();
  }

  screenshot() {
    return new Screenshot(readFileSync(this.display.file));
  }

  /** Waits until `check(screenshot)` gives something truthy, and resolves to that. */
  async shows(check) {
    try {
      return await until(() => check(this.screenshot()), `the window to show ${check}`);
    } catch (error) {
      const path = join(tmpdir(), `heptagon-screen-${this.child.pid}-${Date.now()}.png`);
      await this.screenshot().save(path);
      throw new Error(`${error.message}; it shows ${path}, and printed:\n${this.output}`, {
        cause: error,
      });
    }
  }

  /** Waits until a ball is drawn at a point of the world. */
  showsBallAt(point, radius) {
    const box = around(this.onScreen(point, radius), 5);
    return this.shows((screen) => screen.find(isBall, box).length > 0);
  }
}

/**
 * Starts the client on a link, and waits until it has joined and shows balls, unless `joins` is
 * false. The window fills its screen unless `screen` is larger. When test `t` ends it must exit
 * cleanly, which is how sanitizer reports fail a test.
 */
export async function openSdl(t, link, options = {}) {
  const { args = [], size = [640, 360], screen = size, env, joins = true } = options;
  const running = {};
  t.after(async () => {
    const { client, display } = running;
    client?.child.kill("SIGCONT");
    client?.child.kill();
    const status = await client?.exited;
    await display?.stop();
    assert.equal(status, 0, client?.output);
  });
  running.display = await startDisplay(t, screen);
  const [width, height] = size;
  const area = { left: (screen[0] - width) / 2, top: (screen[1] - height) / 2, width, height };
  const flags = ["--width", width, "--height", height, ...args, link].map(String);
  const client = (running.client = new SdlClient(running.display, flags, env, area));
  if (joins) {
    await client.printed(/ joined /);
    const box = around(client.onScreen({ x: 0, y: 0 }), 0.42 * Math.min(...size));
    await client.shows((shot) => shot.find(isBall, box).length > 0);
  }
  return client;
}
