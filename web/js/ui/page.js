// Puts the page together in one of its three forms.
/** @import { App } from "../app.js" */
import { Kicker } from "../kicker.js";
import { MAIN_ROOM } from "../net/address.js";
import { mountController } from "./controller.js";
import { findAll } from "./dom.js";
import { bindKeys, releaseClickedButtons } from "./input/keys.js";
import { mountMatch } from "./panels/match.js";
import { mountMenu } from "./panels/menu.js";
import { mountPeople } from "./panels/people.js";
import { mountStatus } from "./panels/status.js";
import { mountTransport } from "./panels/transport.js";
import { mountPlayer } from "./player.js";
import { mountStage } from "./stage.js";

const FORMS = { player: mountPlayer, stage: mountStage, controller: mountController };

/** @param {App} app */
export function mountPage(app) {
  const { address } = app;
  const kicker = new Kicker(app);
  document.body.dataset.view = address.view;
  if (address.room !== MAIN_ROOM) document.title = `${address.room} · Heptagon`;

  mountStatus(app);
  mountMatch(app, kicker);
  if (address.view !== "stage") {
    mountTransport(app);
    mountPeople(app);
    mountMenu(app);
  }
  FORMS[address.view](app, kicker);
  mountFullScreen();
  if (address.view !== "player") keepScreenOn();

  for (const link of findAll("[data-link]")) {
    link.setAttribute(
      "href",
      address.link(Object.fromEntries(new URLSearchParams(link.dataset.link))),
    );
  }
  releaseClickedButtons();
  const hostsOnly = findAll("[data-host]");
  app.on("room", ({ you }) => hostsOnly.forEach((element) => (element.hidden = !you.host)));
}

/** Where the browser allows it: in a secure context, while the page is visible. */
function keepScreenOn() {
  const request = () => navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", request);
  request();
}

function mountFullScreen() {
  const toggle = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
  for (const button of findAll("[data-fullscreen]")) {
    Object.assign(button, { onclick: toggle, hidden: !document.fullscreenEnabled });
  }
  if (document.fullscreenEnabled) bindKeys({ f: toggle });
}
