// The ordinary viewer: the world to play with, and the lab beside it.
/** @import { App } from "../app.js" */
/** @import { Kicker } from "../kicker.js" */
import { find } from "./dom.js";
import { aimLayer } from "./draw/aims.js";
import { Effects } from "./draw/effects.js";
import { Renderer } from "./draw/renderer.js";
import { bindKeys } from "./input/keys.js";
import { mountWorldInput } from "./input/world.js";
import { mountFeed } from "./panels/feed.js";
import { mountInvite } from "./panels/invite.js";

const EARLY_LAB_MS = 2000;

/** @param {App} app @param {Kicker} kicker */
export function mountPlayer(app, kicker) {
  const canvas = find("#canvas", HTMLCanvasElement);
  const effects = new Effects(app, kicker);
  const over = [effects.layer(true), aimLayer(app, kicker)];
  new Renderer(app, canvas, { under: [effects.layer(false)], over }).start();
  mountWorldInput(app, kicker, canvas);
  mountFeed(app);
  mountInvite(app);
  mountLabPanel(app);
}

/** @param {App} app */
function mountLabPanel(app) {
  const button = find("#toggle-lab", HTMLButtonElement);
  const panel = find("#lab");
  /** @type {Promise<unknown> | undefined} */
  let loading;

  const load = () =>
    (loading ??= import("../lab/lab.js").then(
      ({ mountLab }) => mountLab(app, find("#lab-body")),
      () => app.toast("The lab did not load; reload the page to try again"),
    ));

  function toggle() {
    const heldFocus = panel.contains(document.activeElement);
    panel.hidden = !panel.hidden;
    button.setAttribute("aria-expanded", String(!panel.hidden));
    if (heldFocus) find("#canvas").focus();
    if (!panel.hidden) load();
  }
  button.onclick = find("#close-lab").onclick = toggle;
  bindKeys({ l: () => button.click() });
  const stopWaiting = app.on("room", () => {
    stopWaiting();
    button.disabled = false;
    // Started early, the lab has the last minute ready. A crowd's phones are spared that.
    const wanted = () =>
      app.status === "online" && (app.room?.you.host || matchMedia("(hover)").matches);
    setTimeout(() => wanted() && load(), EARLY_LAB_MS);
  });
}
