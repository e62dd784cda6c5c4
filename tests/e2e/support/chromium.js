// Real Chromium, found on PATH or in $CHROMIUM.
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

export function launch() {
  const onPath = () => execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath(),
    args: [
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      // A name for loopback that is not a secure context, as a LAN address is not.
      "--host-resolver-rules=MAP lan.test 127.0.0.1",
    ],
  });
}
