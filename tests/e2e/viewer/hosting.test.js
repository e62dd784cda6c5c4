import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join as joinPath } from "node:path";
import { test } from "node:test";
import { openPage } from "../support/browser.js";
import { ROOT, until } from "../support/programs.js";
import { HOST_KEY, startServer } from "../support/server.js";
import { connect, join } from "../support/socket.js";
import {
  dragBall,
  inApp,
  joined,
  openViewer,
  PHONE,
  seeText,
  untilApp,
} from "../support/viewer.js";
import { listen, startWorld } from "./support.js";

const press = (page, name) => page.getByRole("button", { name }).click();
const isHost = (page) => inApp(page, (app) => app.room.you.host);

async function rename(page, name) {
  await press(page, "who is here");
  await page.getByLabel("Your name").fill(name);
  await press(page, "Save");
}

/** Serves web/ under /some/folder/ as any static host would, and resolves to that link. */
async function startStaticHost(t) {
  const types = { ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
  const host = createServer(async (request, response) => {
    const path =
      new URL(request.url, "http://host").pathname.replace("/some/folder/", "") || "index.html";
    const body = await readFile(joinPath(ROOT, "web", path)).catch(() => null);
    response
      .writeHead(body ? 200 : 404, { "content-type": types[extname(path)] ?? "text/html" })
      .end(body);
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    host.close();
    host.closeAllConnections();
  });
  return `http://127.0.0.1:${host.address().port}/some/folder/`;
}

test("the key leaves the address bar, lasts a reload, and outlives a stale link", async (t) => {
  const server = await startServer(t);
  const page = await openViewer(t, server.hostUrl);
  assert.equal(page.url(), server.url);
  await page.reload();
  assert.ok(await isHost(await joined(page)));

  await page.goto(`${server.url}?room=main#key=a-key-from-last-week`);
  await seeText(page, "#toast", "key in that link");
  await untilApp(page, (app) => app.room.you.host);
});

test("a stale link costs a host nothing, pasted over the page or in a locked room", async (t) => {
  const { server, host } = await startWorld(t);
  const page = await openViewer(t, server.hostUrl);
  await host.must({ type: "rules", locked: true });
  const stale = `${server.url}#key=a-key-from-last-week`;
  for (const tab of [page, await page.context().newPage()]) {
    await tab.goto(stale);
    await seeText(tab, "#toast", "key in that link");
    assert.ok(await isHost(tab));
    assert.equal(await inApp(tab, (app) => app.session.identity.roomKey.get()), HOST_KEY);
  }
});

test("a key is tried again, as a room just made again may not have it back yet", async (t) => {
  const server = await startServer(t);
  const maker = await connect(t, server, { room: "club", create: 1 });
  const key = "the-key-from-before";
  // The page's second try is held back until the room has the key.
  const prepare = (page) =>
    page.routeWebSocket(/ws/, (near) => {
      const far = near.connectToServer();
      let hellos = 0;
      near.onMessage(async (text) => {
        if (text.includes('"hello"') && ++hellos === 2) await maker.must({ type: "rekey", key });
        far.send(text);
      });
    });
  const page = await openViewer(t, `${server.url}?room=club#key=${key}`, { prepare });
  await untilApp(page, (app) => app.room.you.host);
  await untilApp(page, (app, kept) => app.session.identity.roomKey.get() === kept, key);
  assert.equal(await page.locator("#toast").textContent(), "");
});

test("from a static host, a key goes only to the server that it came with", async (t) => {
  const site = await startStaticHost(t);
  const allow = ["--allow-origin", new URL(site).origin];
  const [ours, other, closed] = await Promise.all(
    [allow, allow, []].map((args) => startServer(t, args)),
  );
  const { prepare, sent } = listen();
  const page = await openViewer(t, `${site}?server=${ours.url}#key=${HOST_KEY}`, { prepare });
  assert.ok(await isHost(page));

  await page.goto(`${site}?server=${other.url}`);
  assert.equal(await isHost(await joined(page)), false);
  await page.goto(`${site}?server=${ours.url}`);
  assert.ok(await isHost(await joined(page)));
  assert.deepEqual(
    sent("hello").map(({ key }) => key),
    [HOST_KEY, undefined, HOST_KEY],
  );

  await page.goto(`${site}?server=${closed.url}`);
  await seeText(page, "#banner", `--allow-origin ${allow[1]}`);
});

test("a ?server= that is no link is explained", async (t) => {
  const server = await startServer(t);
  await seeText(await openPage(t, `${server.url}?server=nonsense`), "#banner", "must be a link");
});

test("a loopback server's page says how to let others in", async (t) => {
  const server = await startServer(t);
  const page = await openViewer(t, server.hostUrl);
  await press(page, "Invite");
  await seeText(page, "#loopback-advice", "--lan");
  assert.ok(await page.locator("#qr-code").isHidden());
});

test("on plain http the link can be copied, and holds no key", async (t) => {
  const server = await startServer(t, ["--public-url", "http://lan.test/"]);
  const page = await openViewer(t, server.hostUrl.replace("127.0.0.1", "lan.test"));
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await press(page, "Invite");
  await until(() => page.$eval("#qr-code", (image) => image.naturalWidth));
  await press(page, "Copy link");
  await seeText(page, "#toast", "Link copied");
  await page.keyboard.press("Escape");
  await press(page, "who is here");
  await page.getByLabel("Your name").clear();
  await page.keyboard.press("Control+v");
  assert.equal(await page.getByLabel("Your name").inputValue(), "http://lan.test/");
});

test("names are shown as text, cut at a whole character, and remembered", async (t) => {
  const server = await startServer(t);
  const page = await openViewer(t, server.url);
  const names = ["<b>Ada</b>", "=1+1", "李明"];
  const [ada] = await Promise.all(names.map((name) => join(t, server, { name })));
  await ada.must({ type: "kick", ball: 1, impulse: [0, 5] });
  await seeText(page, "#feed li", "<b>Ada</b> kicked 1");

  await rename(page, "🎱".repeat(200));
  await press(page, "who is here");
  const wanted = [...names, "🎱".repeat(24)].sort().join();
  await until(
    async () => (await page.locator("#players .name").allTextContents()).sort().join() === wanted,
  );
  assert.equal(await page.locator("#players b, #feed b").count(), 0);

  const tab = await page.context().newPage();
  await tab.goto(server.url);
  await seeText(tab, "#open-people", "🎱".repeat(24));
});

test("a host's tools", async (t) => {
  const server = await startServer(t);
  const host = await openViewer(t, server.url);
  await press(host, "Menu");
  await press(host, "New room");
  await host.waitForURL(/room=/);
  await joined(host);
  const room = new URL(host.url()).searchParams.get("room");
  const phone = await openViewer(t, host.url(), PHONE);
  await rename(phone, "Grace");

  await t.test("make a phone a host without the key, and take that back", async () => {
    await press(host, "who is here");
    await press(host, "Make host: Grace");
    await press(phone, "Pause");
    await seeText(host, "#status", "Paused");
    await press(phone, "Resume");
    await seeText(host, "#status", "Live");
    await press(host, "Make guest: Grace");
    await seeText(phone, "#transport-reason", "Only the host");
  });

  await t.test(
    "keys do not reach the room from the list, once a pressed row has gone",
    async () => {
      await host.getByRole("button", { name: "Make host: Grace" }).waitFor();
      await host.keyboard.press("p");
      await inApp(host, (app) => app.ask({ type: "ping" }));
      assert.equal(await inApp(host, (app) => app.room.paused), false);
    },
  );

  await t.test("remove a player, whose page does not come back by itself", async () => {
    await phone.clock.install();
    await press(host, "Remove: Grace");
    await seeText(phone, "#banner", "removed you");
    await phone.clock.fastForward(60_000);
    await phone.evaluate(() => dispatchEvent(new Event("online")));
    await untilApp(host, (app) => app.room.players.viewers === 1);
    assert.equal(await inApp(phone, (app) => app.status), "removed");
    await host.keyboard.press("Escape");
  });

  await t.test("lock the room; whoever waited joins when it is unlocked", async () => {
    await press(host, "Menu");
    await host.getByLabel("Lock out").check();
    await untilApp(host, (app) => app.room.rules.locked);
    await press(phone, "Join again");
    await seeText(phone, "#toast", "locked");
    await host.getByLabel("Lock out").uncheck();
    await untilApp(phone, ({ room: { you } }) => you.role === "player" && you.name === "Grace");
  });

  await t.test("set what guests may do, and the idle demo", async () => {
    await host.getByLabel("Guests may").selectOption("watch");
    await host.getByLabel("Demo when idle").selectOption("120");
    const { welcome } = await until(async () => {
      const client = await join(t, server, { role: "spectator" }, { room, rate: 0 });
      return client.welcome.rules.idle_demo && client;
    });
    assert.deepEqual(welcome.rules, { locked: false, guests: "watch", idle_demo: 120 });
    await dragBall(phone, 1, [30, 30]);
    await seeText(phone, "#toast", /watch/i);
  });

  await t.test("delete the room, which its own page then does not make again", async () => {
    host.once("dialog", (question) => question.accept());
    await press(host, "Delete room");
    await seeText(phone, "#banner", "gone");
    await seeText(host, "#banner", "gone");
    await host.reload();
    await seeText(host, "#banner", "not open");
  });
});

test("where only the operator makes rooms, New room works for the operator alone", async (t) => {
  const { server } = await startWorld(t, {}, { args: ["--rooms", "operator"] });
  const page = await openViewer(t, server.url);
  for (const key of ["", `#key=${HOST_KEY}`]) {
    await page.goto(`${server.url}?room=main${key}`);
    await press(await joined(page), "Menu");
    await press(page, "New room");
    await page.waitForURL(/room=\w+-/);
    if (key) assert.ok(await isHost(await joined(page)));
    else await seeText(page, "#banner", "refused");
  }
});
