// The menu: the page's other forms, a new room, and the host's rules for this one.
/** @import { App } from "../../app.js" */
import { MAIN_ROOM } from "../../net/address.js";
import { Identity } from "../../net/identity.js";
import { copyText, el, find } from "../dom.js";
import { bindKeys } from "../input/keys.js";
import { mountDialog } from "./dialog.js";

// No vowels, so that a name spells nothing, and nothing that is easily misread.
const NAME_CHARACTERS = "bcdfghjkmnpqrstvwxz23456789";

/** @param {App} app */
export function mountMenu(app) {
  const { address, session } = app;
  const copy = find("#copy-host-link");
  mountDialog("menu", () => {
    // The server's own key is good in every room, so it is handed out for the main one alone.
    copy.hidden = !(app.room?.you.host && session.identity.roomKey.get());
  });
  const open = () => find("#open-menu").click();
  bindKeys({ h: open, "?": open });

  copy.onclick = () => {
    const key = new URLSearchParams({ key: session.identity.roomKey.get() ?? "" });
    const copied = copyText(`${app.room?.link ?? address.link()}#${key}`, copy);
    app.toast(copied ? "Host link copied. Whoever has it can run this room." : "Could not copy");
  };
  find("#new-room").onclick = () => {
    const room = newRoomName();
    new Identity(address.server, room).founding.set("yes");
    location.assign(address.link({ room }));
  };
  mountRules(app);
}

function newRoomName() {
  const random = crypto.getRandomValues(new Uint8Array(8));
  const name = Array.from(random, (byte) => NAME_CHARACTERS[byte % NAME_CHARACTERS.length]).join(
    "",
  );
  return `${name.slice(0, 4)}-${name.slice(4)}`;
}

/** @param {App} app */
function mountRules(app) {
  const guests = find("[name=guests]", HTMLSelectElement);
  const idle = find("[name=idle_demo]", HTMLSelectElement);
  const locked = find("[name=locked]", HTMLInputElement);
  let shown = "";

  function show() {
    if (!app.room) return;
    const { rules } = app.room;
    const seconds = String(rules.idle_demo);
    if (![...idle.options].some(({ value }) => value === seconds)) {
      idle.append(el("option", { value: seconds }, `after ${seconds} s`));
    }
    guests.value = rules.guests;
    idle.value = seconds;
    locked.checked = rules.locked;
    shown = JSON.stringify(rules);
  }
  // Demo mode repeats the rules many times a second, which must not disturb an open list.
  app.on("room", ({ rules }) => JSON.stringify(rules) !== shown && show());

  /** @param {object} rule */
  const change = async (rule) =>
    (await app.command({ type: "rules", ...rule })).type === "error" && show();
  guests.onchange = () => change({ guests: guests.value });
  idle.onchange = () => change({ idle_demo: Number(idle.value) });
  locked.onchange = () => change({ locked: locked.checked });

  const remove = find("#delete-room");
  remove.hidden = app.address.room === MAIN_ROOM;
  remove.onclick = () => confirm("Delete this room for everyone?") && app.ask({ type: "delete" });
}
