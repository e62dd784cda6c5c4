import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "../support/programs.js";
import { isBall, openSdl } from "../support/sdl.js";
import { startServer } from "../support/server.js";
import { joinAsHost } from "../support/socket.js";
import { dragBall, openViewer, pixelAt, worldOnScreen } from "../support/viewer.js";

// Thick air stops a kicked ball within a couple of metres, where everyone can look for it.
const SCENE = { gravity: 0, spin: 0, air_drag: 5, start: [-1, 0, 1].map((x) => ({ x, y: -1 })) };

// Beside its number, where a ball shows its colour.
const onSkin = ({ x, y }) => ({ x: x - 0.13, y });

test("a real drag in either of two pages, or in the SDL client, moves the ball for the other two", async (t) => {
  const server = await startServer(t);
  const host = await joinAsHost(t, server);
  await host.must({ type: "load", scene: SCENE });
  const [sdl, ...pages] = await Promise.all([
    openSdl(t, server.url),
    openViewer(t, server.url),
    openViewer(t, server.url),
  ]);
  const clients = [
    ...pages.map((page, i) => ({
      name: `page ${i + 1}`,
      kick: (ball) => dragBall(page, ball, [0, 90]),
      pixel: async (point) => pixelAt(page, await worldOnScreen(page, point)),
    })),
    {
      name: "the SDL client",
      kick: (ball) => sdl.drag(sdl.onScreen(SCENE.start[ball - 1]), [0, 55]),
      pixel: (point) => sdl.screenshot().at(sdl.onScreen(point)),
    },
  ];
  const showsBall = async (client, point) => isBall(await client.pixel(onSkin(point)));

  async function kickFrom(kicker, index) {
    const start = SCENE.start[index];
    const others = clients.filter((client) => client !== kicker);
    for (const other of others) await until(() => showsBall(other, start));

    await kicker.kick(index + 1);
    const { kicks } = await host.next("frame", (frame) => frame.kicks);
    assert.equal(kicks[0].ball, index + 1);
    const { balls } = await host.next("frame", (frame) => frame.balls[index][3] < 0.05);
    const [x, y] = balls[index];
    assert.ok(y > start.y + 0.5, `it rose only to ${y}`);

    for (const other of others) {
      await until(
        async () => (await showsBall(other, { x, y })) && !(await showsBall(other, start)),
      );
    }
  }
  for (const [index, kicker] of clients.entries()) {
    await t.test(`from ${kicker.name}`, () => kickFrom(kicker, index));
  }
});
