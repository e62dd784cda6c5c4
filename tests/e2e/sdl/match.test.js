import assert from "node:assert/strict";
import { test } from "node:test";
import { around, isColor } from "../support/sdl.js";
import { join } from "../support/socket.js";
import { openTable } from "./support.js";

const TEXT = "#eef2fb";
const SCORE_CARD = { left: 470, right: 630, top: 10, bottom: 155 };
const ENERGY_BAR = { left: 535, right: 620, top: 125, bottom: 145 };

test("a match is started, played and ended from the client", async (t) => {
  const { server, host, client } = await openTable(t, { paused: true });
  const phone = await join(t, server, { name: "WWWWWWWW", role: "controller" });
  await client.press("m");
  const { teams } = await host.next("match", ({ phase }) => phase === "countdown");
  await host.must({ type: "ping" }); // so that the arena's first frame is in
  const { radius, sides } = host.last("scene").scene;
  const onScreen = ([x, y]) => client.onScreen({ x, y }, radius);
  const centre = onScreen([0, 0]);

  await t.test("the countdown is large, and the card has both teams", async () => {
    await client.shows((screen) => screen.find(isColor(TEXT), around(centre, 30)).length > 600);
    for (const { color } of teams) {
      await client.shows((screen) => screen.find(isColor(color, 40), SCORE_CARD).length > 50);
    }
  });

  await t.test("each goal is lit, behind symbols that differ in shape", async () => {
    const areas = [];
    for (const { goal, color } of teams) {
      const angle = host.last("frame").angle + (2 * Math.PI * (goal + 0.5)) / sides;
      const out = (share) => {
        const distance = radius * (Math.cos(Math.PI / sides) + share);
        return onScreen([distance * Math.cos(angle), distance * Math.sin(angle)]);
      };
      const screen = await client.shows((shot) => isColor(color)(shot.at(out(0.015))) && shot);
      areas.push(screen.find(isColor(color, 30), around(out(-0.08), 7)).length);
    }
    assert.ok(areas[1] > 15 && areas[0] > 1.2 * areas[1], `a circle and a triangle of ${areas} px`);
  });

  await host.must({ type: "resume" });
  await host.next("match", ({ phase }) => phase === "playing");
  await host.must({ type: "pause" });

  await t.test("a controller's name is under its ball", async () => {
    const { ball, team } = phone.last("you");
    const { x, y } = onScreen(host.last("frame").balls[ball - 1]);
    const tag = { left: x - 50, right: x + 50, top: y + 12, bottom: y + 40 };
    await client.shows((screen) => screen.find(isColor(teams[team].color, 40), tag).length > 100);
  });

  await t.test("a kick is cut to the energy left, and empties the bar", async () => {
    const { team } = host.last("players").list.find(({ name }) => name === "Ada");
    const bar = (screen) => screen.find(isColor(teams[team].color), ENERGY_BAR).length;
    const full = await client.shows((screen) => bar(screen) > 300 && bar(screen));
    await client.drag(onScreen(host.last("frame").balls[0]), [-200, 0]);
    const { kicks } = await host.next("frame", (frame) => frame.kicks);
    const { max } = host.last("match").energy;
    assert.ok(Math.abs(kicks[0].impulse[0] / max - 1) < 0.05, `${kicks[0].impulse} of ${max}`);
    await client.shows((screen) => bar(screen) < full / 2);
  });

  await t.test("the result covers the middle until the host ends the match", async () => {
    await host.must({ type: "mode", mode: "match", seconds: 5 });
    while (host.last("match").phase !== "result") await host.must({ type: "step", ticks: 120 });
    const card = (screen) => screen.find(isColor("#141a2b", 0), around(centre, 50)).length > 6000;
    await client.shows(card);
    await client.press("e");
    await host.next("scene", ({ mode }) => mode === "free");
    const score = (screen) => screen.find(isColor(teams[0].color), SCORE_CARD).length > 0;
    await client.shows((screen) => !card(screen) && !score(screen));
  });
});
