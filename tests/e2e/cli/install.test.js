import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { program, scratchFolder } from "../support/programs.js";

test("an install holds the programs, their manual pages, the schema and the examples", (t) => {
  const prefix = scratchFolder(t);
  execFileSync("cmake", ["--install", program(".."), "--prefix", prefix]);

  for (const name of ["heptagon-server", "heptagon-client", "heptagon-sim", "heptagon-load"]) {
    const help = execFileSync(`${prefix}/bin/${name}`, ["--help"], { cwd: prefix }).toString();
    const page = readFileSync(`${prefix}/share/man/man1/${name}.1`, "utf8").replaceAll("\\-", "-");
    for (const [, flag] of help.matchAll(/^ {2}(--[a-z-]+)/gm)) {
      assert.ok(page.includes(`.TP\n\\fB${flag}`), `${name}'s page lacks ${flag}`);
    }
  }
  const files = [
    "heptagon/schema/scene.schema.json",
    "heptagon/web/index.html",
    "heptagon/presets/bounce.json",
    "doc/heptagon/docs/operating.md",
    "doc/heptagon/deploy/nginx.conf",
    "doc/heptagon/deploy/heptagon@.service",
  ];
  for (const file of files) assert.ok(existsSync(`${prefix}/share/${file}`), file);
});
