// Debian's nginx, running deploy/nginx.conf with only its addresses and certificate changed.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, scratchFolder, until } from "../support/programs.js";

export async function startNginx(t, port, servers, { certificate, key }) {
  let site = readFileSync(join(ROOT, "deploy/nginx.conf"), "utf8");
  for (const [example, real] of [
    ["listen 443", `listen 127.0.0.1:${port}`],
    ["127.0.0.1:8081 ", `127.0.0.1:${servers[0].port} `],
    ["127.0.0.1:8082 ", `127.0.0.1:${servers[1].port} `],
    ["/etc/ssl/certs/example.org.pem", certificate],
    ["/etc/ssl/private/example.org.key", key],
  ]) {
    assert.ok(site.includes(example), example);
    site = site.replace(example, real);
  }
  const folder = scratchFolder(t);
  const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${kind};`,
  );
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; events {}
     http { access_log off; ${paths.join(" ")}\n${site} }`,
  );

  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const child = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], { env });
  let output = "";
  child.stderr.on("data", (data) => (output += data));
  const exited = once(child, "close");
  t.after(() => child.kill() && exited);
  await until(() => {
    assert.equal(child.exitCode, null, output);
    return existsSync(join(folder, "nginx.pid"));
  }, "nginx to listen");
}
