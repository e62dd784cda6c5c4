import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "../support/programs.js";
import {
  ballOnScreen,
  drag,
  dragBall,
  inApp,
  openViewer,
  PHONE,
  pixelAt,
  seeText,
  swipe,
  untilApp,
  worldOnScreen,
} from "../support/viewer.js";
import { assertNear, countPixels, listen, nextEvent, startWorld, STILL } from "./support.js";

const heading = ([x, y]) => Math.atan2(y, x);

test("the mouse kicks and pulls", async (t) => {
  const { server, host } = await startWorld(t, STILL, { paused: true });
  const page = await openViewer(t, server.hostUrl);
  const you = await inApp(page, (app) => app.room.you);
  const nextKick = () => nextEvent(host, "kicks");

  await t.test("a drag shows an arrow, then kicks the other way in the player's name", async () => {
    const ball = await ballOnScreen(page, 2);
    await page.mouse.move(ball.x, ball.y);
    await page.mouse.down();
    await page.mouse.move(ball.x - 120, ball.y);
    const onArrow = { x: ball.x + ball.radius + 20, y: ball.y };
    const color = you.color.match(/\w\w/g).map((hex) => parseInt(hex, 16));
    await until(async () => String(await pixelAt(page, onArrow)) === `${color},255`);
    await page.mouse.up();
    const kick = await nextKick();
    assert.deepEqual([kick.ball, kick.name, kick.color], [2, you.name, you.color]);
    assertNear(heading(kick.impulse), 0, 0.01);
    await seeText(page, "#feed li", `${you.name} kicked 2`);
  });

  await t.test("a drag of any length kicks as hard as the server allows", async () => {
    await dragBall(page, 2, [-480, 0]);
    assertNear((await nextKick()).impulse[0], 40, 0.1);
  });

  await t.test("a near miss takes the nearest ball, and a tap makes it hop", async () => {
    const { x, y, radius } = await ballOnScreen(page, 1);
    await page.mouse.click(x + radius + 15, y);
    const kick = await nextKick();
    assert.equal(kick.ball, 1);
    assertNear(heading(kick.impulse), Math.PI / 2, 0.01);
  });

  await t.test("the grabbed ball stays the target when another takes its place", async () => {
    const { x, y } = await ballOnScreen(page, 1);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await host.must({ type: "load", scene: { ...STILL, start: [{ x: 1 }, { x: -1 }] } });
    await untilApp(page, (app) => app.picture.x[0] === 1);
    await page.mouse.move(x, y + 60);
    await page.mouse.up();
    assert.equal((await nextKick()).ball, 1);
  });

  await t.test("in the rotating frame a kick goes where its arrow points", async () => {
    await host.must({ type: "load", scene: { ...STILL, spin: Math.PI / 2 } });
    await host.must({ type: "step", ticks: 60 });
    await inApp(page, (app) => app.setOptions({ rotating: true }));
    await untilApp(page, (app) => app.camera.turn < -1.5);
    await dragBall(page, 2, [-80, 0]);
    const kick = await nextKick();
    assert.equal(kick.ball, 2);
    assertNear(heading(kick.impulse), Math.PI / 2, 0.01);
    await inApp(page, (app) => app.setOptions({ rotating: false }));
    await untilApp(page, (app) => app.camera.turn === 0);
  });

  await t.test("a press in empty space pulls, and follows the pointer while held", async () => {
    const [first, second] = await Promise.all([1, -1].map((y) => worldOnScreen(page, { x: 0, y })));
    await page.mouse.move(first.x, first.y);
    await page.mouse.down();
    const pull = await nextEvent(host, "pulls");
    assert.ok(pull.strength > 0);
    assertNear(pull.y, 1, 0.02);
    await page.mouse.move(second.x, second.y);
    await host.next("frame", ({ pulls }) => pulls?.some(({ y }) => y < -0.98));
    await page.mouse.up();
  });
});

test("a gesture that goes wrong leaves no aim and sends no kick", async (t) => {
  const { server, host } = await startWorld(t, STILL, { paused: true });
  const { prepare, sent } = listen();
  const page = await openViewer(t, server.hostUrl, { ...PHONE, prepare });
  const { color } = await inApp(page, (app) => app.room.you);
  const ball = await ballOnScreen(page, 1);

  async function aim() {
    await page.mouse.move(ball.x, ball.y);
    await page.mouse.down();
    await page.mouse.move(ball.x, ball.y + 80);
    await until(() => countPixels(page, color));
  }
  async function assertNothingHappened() {
    await until(async () => (await countPixels(page, color)) === 0);
    await page.mouse.up();
    await inApp(page, (app) => app.ask({ type: "ping" }));
    assert.deepEqual(sent("kick"), []);
  }

  await t.test("a cancelled touch, which scrolls nothing either", async () => {
    await swipe(page, ball, [0, -150], "touchCancel");
    await assertNothingHappened();
    assert.deepEqual(await page.evaluate(() => [scrollY, visualViewport.offsetTop]), [0, 0]);
  });

  await t.test("a release that the page never saw", async () => {
    await aim();
    const session = await page.context().newCDPSession(page);
    await session.send("Input.dispatchMouseEvent", {
      type: "mouseMoved",
      x: 20,
      y: 300,
      buttons: 0,
    });
    await assertNothingHappened();
  });

  await t.test("Escape", async () => {
    await aim();
    await page.keyboard.press("Escape");
    await assertNothingHappened();
  });

  await t.test("a drag back to where it began", async () => {
    await aim();
    await page.mouse.move(ball.x, ball.y);
    await page.mouse.up();
    await assertNothingHappened();
  });

  await t.test("but a release past the window's edge kicks once", async () => {
    await drag(page, ball, [-300, 0]);
    assertNear(heading((await nextEvent(host, "kicks")).impulse), 0, 0.01);
    await page.mouse.move(ball.x, ball.y + 50);
    await until(async () => (await countPixels(page, color)) === 0);
    assert.equal(sent("kick").length, 1);
  });
});

test("a host does it all by keyboard", async (t) => {
  const { server, host } = await startWorld(t);
  const page = await openViewer(t, server.hostUrl);
  const press = (key) => page.keyboard.press(key);

  await press("Space");
  await host.next("scene", ({ paused }) => paused);
  await page.getByRole("button", { name: "Resume" }).waitFor();
  const { tick } = await host.must({ type: "ping" });
  await press(".");
  await host.next("frame", (frame) => frame.tick === tick + 1);

  await press("]");
  await press("]");
  await seeText(page, "#announcer", "Ball 2 of 2");
  await page.keyboard.down("ArrowUp");
  await press("ArrowLeft");
  await page.keyboard.up("ArrowUp");
  const kick = await nextEvent(host, "kicks");
  assert.equal(kick.ball, 2);
  assertNear(heading(kick.impulse), (3 * Math.PI) / 4, 0.01);

  await press("k");
  assertNear(heading((await nextEvent(host, "kicks")).impulse), Math.PI / 2, 0.01);
  await press("g");
  assert.equal((await nextEvent(host, "pulls")).x, 0);

  const { epoch } = host.last("frame");
  await press("r");
  await host.next("frame", (frame) => frame.epoch > epoch);
  await page.getByRole("button", { name: "Resume" }).press("Space");
  await host.next("scene", ({ paused }) => !paused);

  // Space still pauses after a click on another button.
  await page.locator("#canvas").focus();
  await page.getByRole("button", { name: "Reset", exact: true }).click();
  await press("Space");
  await host.next("scene", ({ paused }) => paused);
});

test("a guest is told why the transport is off", async (t) => {
  const { server } = await startWorld(t);
  const { prepare, sent } = listen();
  const page = await openViewer(t, server.url, { prepare });
  await seeText(page, "#transport-reason", "Only the host");
  assert.ok(await page.getByRole("button", { name: "Pause" }).isDisabled());
  await page.keyboard.press("Space");
  await seeText(page, "#toast", "Only the host can pause");
  assert.deepEqual(sent("pause"), []);
});
