import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "../support/programs.js";
import { startRelay } from "../support/relay.js";
import { around, isBall, isColor, openSdl } from "../support/sdl.js";
import { startServer } from "../support/server.js";
import { join, joinAsHost } from "../support/socket.js";
import {
  ACCENT,
  LEFT,
  MIDDLE,
  RIGHT,
  STILL,
  TOAST,
  nextEvent,
  nextPlayer,
  openTable,
} from "./support.js";

const HOP = [0, 6];

test("the pointer kicks, hops and pulls", async (t) => {
  const { host, client } = await openTable(t, { paused: true });
  const { color } = await nextPlayer(host, "Ada");
  const middle = client.onScreen(MIDDLE);

  await t.test("a drag shows an arrow, and letting go kicks the opposite way", async () => {
    const arrow = {
      left: middle.x + 30,
      right: middle.x + 70,
      top: middle.y - 3,
      bottom: middle.y + 3,
    };
    await client.hold(middle, [-90, 0]);
    await client.shows((screen) => screen.find(isColor(color), arrow).length > 100);
    await client.release();
    const { ball, impulse, name } = await nextEvent(host, "kicks");
    assert.deepEqual([ball, impulse.map(Math.round), name], [1, [14, 0], "Ada"]);
    await client.shows((screen) => screen.find(isColor(color), arrow).length === 0);
  });

  await t.test("a tap just beside a ball makes it hop", async () => {
    await client.drag(client.onScreen({ x: RIGHT.x + 0.5, y: RIGHT.y }));
    const { ball, impulse } = await nextEvent(host, "kicks");
    assert.deepEqual([ball, impulse], [3, HOP]);
  });

  await t.test("a press in empty space pulls for as long as it is held, and follows", async () => {
    await client.hold(client.onScreen({ x: -1, y: 1.5 }));
    const { x, y, strength } = await nextEvent(host, "pulls");
    assert.ok(Math.hypot(x + 1, y - 1.5) < 0.03 && strength > 0, `${x}, ${y}, ${strength}`);
    await client.move(client.onScreen({ x: 1, y: -1.5 }));
    await host.next("frame", ({ pulls }) => pulls?.some((pull) => pull.x > 0.9));
    await client.release();
    await client.xdotool("click", 3);
    await host.next("frame", ({ pulls }) => pulls?.some((pull) => pull.strength < 0));
  });

  await t.test("the grabbed ball stays the target as it moves", async () => {
    const [start, end] = [
      { x: 1, y: -1.5 },
      { x: -1, y: -1.5 },
    ];
    await host.must({ type: "load", scene: { ...STILL, start: [MIDDLE, { ...start, vx: -2 }] } });
    await client.showsBallAt(start);
    await client.hold(client.onScreen(start), [0, 40]);
    const isAimedAt = (point) => (screen) =>
      screen.find(isColor(color), around(client.onScreen({ x: point.x + 0.3, y: point.y }), 2))
        .length;
    await client.shows(isAimedAt(start));
    await host.must({ type: "step", ticks: 60 });
    await client.shows(isAimedAt(end));
    await client.release();
    assert.equal((await nextEvent(host, "kicks")).ball, 2);
  });
});

test("no gesture leaves a stuck aim or a stray kick", async (t) => {
  const { host, client } = await openTable(t, { paused: true, screen: [800, 500] });
  const { color } = await nextPlayer(host, "Ada");
  const window = await client.window();
  const middle = client.onScreen(MIDDLE);
  const aiming = (screen) => screen.find(isColor(color), around(middle, 22)).length > 0;

  const ways = {
    "a second button": () => client.xdotool("click", 3),
    "a reset": () => host.must({ type: "reset" }),
    "losing the focus": async () => {
      await client.xdotool(
        "windowfocus",
        await client.xdotool("search", "--maxdepth", 0, "--name", ""),
      );
    },
  };
  for (const [way, cancel] of Object.entries(ways)) {
    await t.test(`${way} calls an aim off`, async () => {
      await client.hold(middle, [60, 0]);
      await client.shows(aiming);
      await cancel();
      await client.shows((screen) => !aiming(screen));
      await client.release();
      // The next kick of all is this one.
      await client.xdotool("windowfocus", window);
      await client.drag(client.onScreen(RIGHT));
      const { ball, impulse } = await nextEvent(host, "kicks");
      assert.deepEqual([ball, impulse], [3, HOP]);
    });
  }

  await t.test("letting go outside the window kicks once, as aimed", async () => {
    await client.hold(middle, [60, 0]);
    await client.shows(aiming);
    await client.move({ x: 790, y: middle.y });
    await client.release();
    assert.deepEqual((await nextEvent(host, "kicks")).impulse.map(Math.round), [-40, 0]);
    await client.move(middle);
    await client.shows((screen) => !aiming(screen));
  });

  await t.test(
    "after the window is made tall, the pointer still hits the ball under it",
    async () => {
      await client.xdotool("windowsize", window, 340, 500, "windowmove", window, 0, 0);
      client.area = { left: 0, top: 0, width: 340, height: 500 };
      await client.shows((screen) => !isBall(screen.at(middle)));
      await client.showsBallAt(LEFT);
      await client.drag(client.onScreen(LEFT));
      assert.equal((await nextEvent(host, "kicks")).ball, 2);
    },
  );
});

test("a guest's own kick shows with no answer from the server, and others' in their colour", async (t) => {
  const server = await startServer(t);
  const host = await joinAsHost(t, server);
  await host.must({ type: "load", scene: STILL });
  const relay = await startRelay(t, server);
  const client = await openSdl(t, relay.url, { args: ["--name", "Ada"] });
  const { color } = await nextPlayer(host, "Ada");
  // A name stands above its ball.
  const nameOver = (ball) => {
    const { x, y } = client.onScreen(ball);
    return { left: x - 40, right: x + 40, top: y - 33, bottom: y - 21 };
  };

  const other = await join(t, server, { name: "WWWWWWWW" });
  const kicking = setInterval(
    () => other.send({ type: "kick", ball: 3, impulse: [0, 0.001] }),
    200,
  );
  t.after(() => clearInterval(kicking));
  const isTheirs = isColor(other.welcome.you.color, 40);
  await client.shows((screen) => screen.find(isTheirs, nameOver(RIGHT)).length > 80);

  await client.press("space");
  await client.shows((screen) => screen.find(isColor(ACCENT), TOAST).length > 500);
  await client.drag(client.onScreen(MIDDLE));
  await host.next("frame", ({ kicks }) => kicks?.some((kick) => kick.name === "Ada"));
  assert.ok(host.messages.every((message) => !message.paused));

  relay.silence();
  await until(async () => {
    await client.drag(client.onScreen(LEFT));
    return client.screenshot().find(isColor(color, 40), nameOver(LEFT)).length > 10;
  });
});
