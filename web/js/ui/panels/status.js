// How the connection and the room are doing: a line in the corner, a banner when the room is out
// of reach, and toasts.
/** @import { App } from "../../app.js" */
/** @import { Status } from "../../types.js" */
import { MAIN_ROOM } from "../../net/address.js";
import { isFinal } from "../../net/connection.js";
import { find, setText } from "../dom.js";

const TOAST_MS = 2500;
const TOAST_MS_A_CHARACTER = 40;

/** @type {Record<Status, string>} */
const STATUS_TEXT = {
  connecting: "Connecting…",
  online: "Live",
  reconnecting: "Reconnecting…",
  waiting: "Waiting for the room…",
  full: "Waiting for space…",
  removed: "Removed",
  deleted: "Room deleted",
  refused: "Refused",
};

/** @type {Partial<Record<Status, {title: string, text?: string, action?: string}>>} */
const BANNERS = {
  waiting: {
    title: "This room is not open",
    text: "You will join as soon as its host opens it.",
    action: "Open it as host",
  },
  full: { title: "No space just now" },
  removed: {
    title: "The host removed you",
    text: "You have left this room.",
    action: "Join again",
  },
  deleted: { title: "This room is gone", text: "Its host deleted it." },
  refused: { title: "The server refused this link" },
};

/** @param {App} app */
export function mountStatus(app) {
  const line = find("#status");
  function describe() {
    setText(line, app.status === "online" ? liveText(app) : STATUS_TEXT[app.status]);
    line.classList.toggle("online", app.status === "online");
  }
  app.on("room", describe);
  app.on("frame", describe);
  app.on("status", (status, reason) => {
    describe();
    const banner = BANNERS[status];
    const unreachable = !app.room && status === "reconnecting";
    if (banner) showBanner(banner.title, banner.text ?? reason, banner.action);
    else if (unreachable) showBanner("Cannot reach the server", unreachableAdvice(app));
    else find("#banner").hidden = true;
    if (isFinal(status)) document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  });

  find("#banner button").onclick = () =>
    app.status === "waiting" ? app.session.create() : app.session.connection.open();
  Object.assign(find("#to-main-room"), {
    href: app.address.link({ room: MAIN_ROOM }),
    hidden: app.address.room === MAIN_ROOM,
  });
  mountToasts(app);
}

/** @param {string} title @param {string} text @param {string} [action] */
export function showBanner(title, text, action = "") {
  setText(find("#banner h2"), title);
  setText(find("#banner p"), text);
  Object.assign(find("#banner button"), { textContent: action, hidden: !action });
  find("#banner").hidden = false;
}

/** @param {App} app */
function liveText({ room, frame, address }) {
  const percent = (/** @type {number} */ share) => `${Math.max(Math.round(share * 20) * 5, 5)}%`;
  const notes = [
    room?.paused ? "Paused" : STATUS_TEXT.online,
    address.room !== MAIN_ROOM && address.room,
    room?.mode === "demo" && "demo",
    room?.rules.locked && "locked",
    room && room.speed < 1 && `${Number(room.speed.toFixed(2))}× speed`,
    frame?.lag && !room?.paused && `server busy: ${percent(frame.lag)} speed`,
  ];
  return notes.filter(Boolean).join(" · ");
}

/**
 * A browser does not tell a page why a socket failed.
 * @param {App} app
 */
function unreachableAdvice({ address: { server, page } }) {
  const foreign = new URL(server).origin !== page.origin;
  const advice = foreign ? `, which must run with --allow-origin ${page.origin}` : "";
  return `Still trying ${server}${advice}`;
}

/** @param {App} app */
function mountToasts(app) {
  const toast = find("#toast");
  let timer = 0;
  app.on("toast", (text) => {
    // Nothing shows above a modal dialog but its own children.
    const parent = document.querySelector("dialog[open]") ?? find("#world");
    if (toast.parentNode !== parent) parent.append(toast);
    setText(toast, text[0].toUpperCase() + text.slice(1));
    clearTimeout(timer);
    timer = setTimeout(() => setText(toast, ""), TOAST_MS + TOAST_MS_A_CHARACTER * text.length);
  });
  app.on("message", ({ type, id, message }) => {
    if (type === "error" && id === undefined && app.status === "online") app.toast(message);
  });
}
