// The guest link and its QR code: in a dialog, or standing on the stage.
/** @import { App } from "../../app.js" */
import { isLoopback } from "../../net/address.js";
import { copyText, counted, el, find } from "../dom.js";
import { bindKeys } from "../input/keys.js";
import { mountDialog } from "./dialog.js";

/** @param {App} app */
export function mountInvite(app) {
  const field = find("#guest-link", HTMLInputElement);
  const code = find("#qr-code", HTMLImageElement);
  const onStage = app.address.view === "stage";

  function show() {
    const { room, address } = app;
    if (!room) return;
    // A server behind a proxy may not know its link, but the address that got us here will do.
    const localOnly = !room.link && isLoopback(address.server);
    const link = room.link ?? address.link();
    find("#loopback-advice").hidden = !localOnly;
    code.hidden = !room.link;
    if (room.link && field.value !== link) code.src = address.qrCode();
    if (field.value !== link) field.value = link;
    const invitation = localOnly
      ? []
      : [el("b", {}, "Join in"), link.replace(/^https?:\/\/|\/$/g, ""), el("br")];
    find("#stage-link").replaceChildren(...invitation, counted(room.players.count, "player"));
  }

  if (onStage) {
    find("#stage-invite").append(find("#invitation"));
    app.on("room", show);
    return;
  }
  const dialog = mountDialog("invite", show);
  app.on("room", () => dialog.open && show());
  bindKeys({ j: () => find("#open-invite").click() });
  field.onfocus = () => field.select();
  const copy = find("#copy-link");
  copy.onclick = () =>
    app.toast(copyText(field.value, copy) ? "Link copied" : "Select the link to copy it");
}
