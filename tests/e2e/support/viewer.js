// The web viewer in real Chromium, driven as a person would drive it.
import { openPage } from "./browser.js";
import { until } from "./programs.js";

/** Context options for a phone with a touch screen. */
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** Resolves to `read(app, argument)`, run in the page. `app` is web/js/app.js's App. */
export async function inApp(page, read, argument) {
  const app = await page.evaluateHandle(async () => (await import("./js/main.js")).app);
  return app.evaluate(read, argument).finally(() => app.dispose());
}

/** Waits until `inApp` gives something truthy, and resolves to that. */
export const untilApp = (page, read, argument) =>
  until(() => inApp(page, read, argument), read.toString());

/** Waits until the page has joined its room and, unless it is a controller, shows the world. */
export async function joined(page) {
  await untilApp(page, ({ status, room, picture, address }) => {
    if (status !== "online") return false;
    if (address.view === "controller") return room.you.ball;
    return picture && (address.view === "stage" || room.you.role === "player" || room.rules.locked);
  });
  return page;
}

/** `openPage`, then `joined`. */
export const openViewer = async (t, url, options) => joined(await openPage(t, url, options));

/** Waits until an element shows some text. */
export const seeText = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor();

/** Where a point of the world is in the window, in CSS pixels. */
export const worldOnScreen = (page, point) =>
  inApp(page, (app, { x, y }) => app.camera.toScreen(x, y), point);

/** Where a ball is in the window, and its radius, in CSS pixels. */
export const ballOnScreen = (page, ball) =>
  inApp(
    page,
    ({ camera, picture }, i) => ({
      ...camera.toScreen(picture.x[i], picture.y[i]),
      radius: picture.ballRadius * camera.scale,
    }),
    ball - 1,
  );

/** The colour of the canvas at a point of the window, as [r, g, b, a]. */
export const pixelAt = (page, point) =>
  page.evaluate(({ x, y }) => {
    const canvas = document.querySelector("#canvas");
    const ratio = canvas.width / canvas.clientWidth;
    return [...canvas.getContext("2d").getImageData(x * ratio, y * ratio, 1, 1).data];
  }, point);

/** Drags the mouse from a point by [right, down] pixels, and lets go. */
export async function drag(page, { x, y }, [right, down]) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + right, y + down, { steps: 2 });
  await page.mouse.up();
}

/** The same with a finger. `end` may be "touchCancel". */
export async function swipe(page, { x, y }, [right, down], end = "touchEnd") {
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x, y });
  await touch("touchMove", { x: x + right, y: y + down });
  await touch(end);
  await session.detach();
}

/** Pulls a ball back by [right, down] pixels and lets go, which kicks it the opposite way. */
export const dragBall = async (page, ball, by) => drag(page, await ballOnScreen(page, ball), by);

/** The same on a controller's pad. */
export async function swipePad(page, by) {
  const { x, y, width, height } = await page.locator("#pad").boundingBox();
  await swipe(page, { x: x + width / 2, y: y + height / 2 }, by);
}
