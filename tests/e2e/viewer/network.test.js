import assert from "node:assert/strict";
import { test } from "node:test";
import { openPage } from "../support/browser.js";
import { until } from "../support/programs.js";
import { startRelay } from "../support/relay.js";
import { startServer } from "../support/server.js";
import { connect } from "../support/socket.js";
import { dragBall, inApp, joined, openViewer, seeText, untilApp } from "../support/viewer.js";
import { countPixels, startWorld } from "./support.js";

const SMALL = { viewport: { width: 400, height: 400 } };

const whoAmI = (page) => inApp(page, ({ room: { you } }) => [you.id, you.name, you.color]);

/**
 * Resolves once the walls have turned at their true speed, within 12%, for 30 displayed frames in a
 * row.
 */
const runsSmoothly = async (page) => {
  await inApp(page, (app) => {
    let [last, run] = [{}, 0];
    window.smooth = false;
    app.on("picture", ({ wallAngle, scene }, _events, now) => {
      const speed = (wallAngle - last.wallAngle) / scene.spin / ((now - last.now) / 1000);
      run = Math.abs(speed - 1) < 0.12 ? run + 1 : 0;
      window.smooth ||= run === 30;
      last = { wallAngle, now };
    });
  });
  await untilApp(page, () => window.smooth);
};

test("with 150 ms of delay and 30 ms of jitter", async (t) => {
  const scene = { gravity: 0, start: [{ x: 1 }] };
  const { server } = await startWorld(t, scene, { args: ["--allow-origin", "*"] });
  const relay = await startRelay(t, server, { delay: 150, jitter: 30 });
  // The page's files come straight from the server, to save time; its socket takes the slow way.
  const page = await openViewer(t, `${server.url}?server=${relay.url}`, SMALL);

  await t.test("the picture is smooth", () => runsSmoothly(page));

  await t.test("a kick shows before the server has heard of it", async () => {
    const { color } = await inApp(page, (app) => app.room.you);
    relay.silence();
    await until(async () => {
      await dragBall(page, 1, [0, 40]);
      await page.evaluate(() => new Promise(requestAnimationFrame));
      return (await countPixels(page, color)) > 300;
    });
  });
});

test("setting the computer's clock changes nothing", async (t) => {
  const server = await startServer(t);
  const page = await openViewer(t, server.url, SMALL);
  await page.evaluate(() => {
    const RealDate = Date;
    const anyTime = () => Math.random() * 2e12;
    window.Date = class extends RealDate {
      static now = anyTime;
      constructor() {
        super(anyTime());
      }
    };
  });
  await runsSmoothly(page);
});

test("a tab that was hidden comes back at the present, with no burst of impacts", async (t) => {
  const { server, host } = await startWorld(t, { wall_restitution: 1, ball_restitution: 1 });
  const page = await openViewer(t, server.url);
  // A hidden tab goes on hearing its socket, but is given no animation frames.
  await page.evaluate(() => {
    const request = requestAnimationFrame;
    return new Promise((hidden) => {
      window.requestAnimationFrame = (callback) => {
        window.show = () => (window.requestAnimationFrame = request)(callback);
        hidden();
      };
    });
  });
  const hiddenAt = await inApp(page, (app) => app.frame.tick);
  const { tick } = await host.next("frame", (frame) => frame.tick > hiddenAt + 90 && frame.impacts);
  await untilApp(page, (app, wanted) => app.frame.tick >= wanted, tick);
  const first = await inApp(page, (app) => {
    window.show();
    return new Promise((seen) =>
      app.on("picture", (picture, { impacts }) =>
        seen({ behind: app.frame.tick - picture.tick, impacts }),
      ),
    );
  });
  assert.deepEqual(first.impacts, []);
  assert.ok(first.behind < 45, `${first.behind} ticks behind`);
});

test("the same player comes back, and leaves no ghost", async (t) => {
  const server = await startServer(t);
  const relay = await startRelay(t, server);
  const watcher = await connect(t, server, { rate: 0 });
  const page = await openViewer(t, relay.url, { prepare: (opening) => opening.clock.install() });
  const before = await whoAmI(page);
  async function assertBack() {
    await joined(page);
    assert.deepEqual(await whoAmI(page), before);
    await untilApp(page, ({ room }) => room.players.count === 1);
    await until(
      () => String(watcher.last("players")?.list.map(({ id }) => id)) === String(before[0]),
    );
  }

  await t.test("after a reload", async () => {
    await page.reload();
    await assertBack();
  });

  await t.test("after ten seconds without a network", async () => {
    relay.cut();
    await seeText(page, "#status", "Reconnecting");
    await watcher.next("players", ({ count }) => count === 0);
    await page.clock.fastForward(10_000);
    relay.restore();
    await assertBack();
  });

  await t.test("after its connection dies with no word", async () => {
    await inApp(page, (app) => void app.on("status", () => (window.dropped = true)));
    relay.silence();
    await until(async () => {
      await page.clock.fastForward(2000);
      return page.evaluate(() => window.dropped);
    });
    await assertBack();
  });
});

test("after a restart the host's page makes its room again, and a guest waits and stays a guest", async (t) => {
  const server = await startServer(t);
  const host = await openViewer(t, server.url);
  await host.getByRole("button", { name: "Menu" }).click();
  await host.getByRole("button", { name: "New room" }).click();
  await host.waitForURL(/room=/);
  await joined(host);
  const link = host.url();
  const key = await inApp(host, (app) => app.session.identity.roomKey.get());
  const guest = await openViewer(t, link);
  await host.goto("about:blank");

  await server.stop();
  await seeText(guest, "#status", "Reconnecting");
  await startServer(t, ["--port", server.port]);
  await seeText(guest, "#banner", "not open");

  await host.goto(link);
  await untilApp(host, (app) => app.room?.you.host);
  await guest.evaluate(() => dispatchEvent(new Event("online")));
  await joined(guest);
  assert.ok(await guest.locator("#banner").isHidden());
  assert.equal(await inApp(guest, (app) => app.room.you.host), false);
  const tick = await untilApp(guest, (app) => app.frame?.tick);
  await untilApp(
    guest,
    ({ picture, frame }, from) => picture.tick > from && picture.tick <= frame.tick,
    tick,
  );

  // The old host link still works.
  await guest.evaluate((old) => (location.hash = `key=${old}`), key);
  await untilApp(guest, (app) => app.room.you.host);
});

test("a link alone makes no room, but its visitor may", async (t) => {
  const server = await startServer(t);
  const page = await openPage(t, `${server.url}?room=class-7b`);
  await page.getByRole("button", { name: "Open it as host" }).click();
  await untilApp(page, (app) => app.room?.you.host);

  await page.goto(`${server.url}?room=No_Such!`);
  await seeText(page, "#banner", /refused.*room/s);
});

test("a room that cannot keep up says so", async (t) => {
  const server = await startServer(t);
  // No world is too heavy for every machine, so the frames are given their `lag` on the way.
  const prepare = (page) =>
    page.routeWebSocket(/ws/, (near) =>
      near
        .connectToServer()
        .onMessage((text) => near.send(text.replace('"epoch"', '"lag":0.4,"epoch"'))),
    );
  await seeText(await openViewer(t, server.url, { prepare }), "#status", "server busy: 40% speed");
});
