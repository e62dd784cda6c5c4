// An event from start to end: a QR code on the stage, phones, a crowd, and a match.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { startBots } from "../support/bots.js";
import { scratchFile, until } from "../support/programs.js";
import { startRelay } from "../support/relay.js";
import { isColor, openSdl } from "../support/sdl.js";
import { HOST_KEY, startServer } from "../support/server.js";
import { connect } from "../support/socket.js";
import { inApp, openViewer, PHONE, seeText, swipe, swipePad, untilApp } from "../support/viewer.js";

const ROOM = "meetup";
const MATCH_SECONDS = 60;

async function readQrCode(t, page) {
  await until(() => page.$eval("#qr-code", (image) => image.naturalWidth));
  const path = scratchFile(t, await page.screenshot(), "stage.png");
  return execFileSync("zbarimg", ["--quiet", "--raw", "--nodbus", path]).toString().trim();
}

/**
 * The relay stands in for the address on the LAN, whose port must be known before the server
 * starts.
 */
async function startVenue(t) {
  const behind = {};
  const publicUrl = (await startRelay(t, behind)).url.replace("127.0.0.1", "lan.test");
  const server = await startServer(t, ["--public-url", publicUrl]);
  behind.port = server.port;
  return { server, publicUrl };
}

/** What a page has been sent, and in how long, since an earlier reading. */
const trafficOf = (page, since = { bytes: 0, seconds: 0 }) =>
  inApp(
    page,
    async (app, { bytes, seconds }) => {
      await app.ask({ type: "ping" }); // its answer comes behind all that was sent before
      return { bytes: app.network.bytes - bytes, seconds: performance.now() / 1000 - seconds };
    },
    since,
  );

/** A match long enough for a slow machine's kicks need not be sat through on a quick one. */
async function runToLastSeconds(host) {
  await host.must({ type: "pause" });
  const spare = Math.floor(host.last("match").remaining) - 2;
  if (spare > 0) await host.must({ type: "step", ticks: 60 * spare });
  await host.must({ type: "resume" });
}

test("phones join by the stage's QR code, and play a match with the SDL client and 200 bots", async (t) => {
  const { server, publicUrl } = await startVenue(t);
  const host = await connect(t, server, { room: ROOM, create: 1, rate: 10 });
  const roomUrl = `${server.url}?room=${ROOM}`;
  const [stage, sdl, crowd] = await Promise.all([
    openViewer(t, `${roomUrl}&view=stage#key=${HOST_KEY}`, {
      viewport: { width: 800, height: 450 },
    }),
    openSdl(t, roomUrl, { args: ["--name", "Desk"] }),
    startBots(t, server, 200, { room: ROOM }),
  ]);

  const link = await readQrCode(t, stage);
  assert.equal(link, `${publicUrl}?room=${ROOM}`);
  const [player, controller] = await Promise.all([
    openViewer(t, link, PHONE),
    openViewer(t, `${link}&view=controller`, PHONE),
  ]);
  await seeText(stage, "#stage-link", "203 players");
  const nameOf = (page) => inApp(page, (app) => app.room.you.name);
  const trafficAtStart = await trafficOf(controller);

  // The countdown waits, so that a busy machine has time to look at it.
  await host.must({ type: "pause" });
  await host.must({ type: "mode", mode: "match", seconds: MATCH_SECONDS });
  await Promise.all(
    [stage, player, controller].map((page) => seeText(page, "#countdown", /^[123]$/)),
  );
  const { teams } = await host.next("match");
  for (const { color } of teams) await sdl.shows((shot) => shot.find(isColor(color)).length > 100);
  await seeText(
    controller,
    "#mission",
    new RegExp(`Hit the [${teams.map(({ symbol }) => symbol)}] wall`),
  );
  await host.must({ type: "resume" });
  await host.next("match", ({ phase }) => phase === "playing");

  const kickers = [
    [await nameOf(player), () => swipe(player, { x: 180, y: 320 }, [40, 90])],
    [await nameOf(controller), () => swipePad(controller, [40, 90])],
    ["Desk", () => sdl.drag(sdl.onScreen(ballPlace(crowd.stage)), [30, 60])],
  ];
  for (const [name, kick] of kickers) {
    await until(async () => {
      await kick();
      return crowd.stage.messages.some(({ kicks }) => kicks?.some((one) => one.name === name));
    }, `a kick by ${name}`);
  }
  await host.next("match", ({ remaining }) => remaining <= MATCH_SECONDS - 5);
  const opening = await trafficOf(controller, trafficAtStart);
  await runToLastSeconds(host);
  const trafficAfterSkip = await trafficOf(controller);

  const result = await host.next("match", ({ phase }) => phase === "result");
  const scores = result.teams.map(({ score }) => score);
  assert.ok(scores[0] + scores[1] > 0);
  assert.deepEqual(result.teams.map(({ players }) => players).sort(), [101, 102]);
  for (const page of [stage, player, controller]) {
    await seeText(page, "#result-score", scores.join(" – "));
    await seeText(page, "#result-title", result.teams[result.winner]?.name ?? "draw");
    await seeText(page, "#top-scorers li:first-child", result.top[0].name);
  }
  const ending = await trafficOf(controller, trafficAfterSkip);
  const rate = Math.round((opening.bytes + ending.bytes) / (opening.seconds + ending.seconds));
  t.diagnostic(`the controller took ${rate} bytes a second`);
  assert.ok(rate < 1000);

  await host.must({
    type: "promote",
    player: await inApp(controller, (app) => app.room.you.id),
    host: true,
  });
  await controller.getByRole("button", { name: "Rematch" }).tap();
  await untilApp(stage, ({ room }) => room.match.phase !== "result");
});

function ballPlace(watcher) {
  const [x, y] = watcher.last("frame").balls[0];
  return { x, y };
}
