// Pause, Step and Reset. A guest's stay focusable, and say why they are off.
/** @import { App } from "../../app.js" */
import { find } from "../dom.js";
import { bindKeys } from "../input/keys.js";

/** @param {App} app */
export function mountTransport(app) {
  const [pause, step, reset] = ["#pause", "#step", "#reset"].map((id) => find(id));
  const reason = find("#transport-reason");

  /** @param {string[]} types */
  function command(...types) {
    if (!app.room?.you.host) app.toast("Only the host can pause, step or reset");
    else for (const type of types) app.command({ type });
  }
  pause.onclick = () => command(app.room?.paused ? "resume" : "pause");
  step.onclick = () => (app.room?.paused ? command("step") : command("pause", "step"));
  reset.onclick = () => command("reset");
  /** @param {KeyboardEvent} event */
  const toggle = (event) => event.repeat || pause.click();
  bindKeys({ " ": toggle, p: toggle, ".": () => step.click(), r: () => reset.click() });

  function show() {
    const { paused = false, you } = app.room ?? {};
    const label = paused ? "Resume" : "Pause";
    pause.setAttribute("aria-label", label);
    pause.title = `${label} (Space)`;
    find("#pause use", SVGUseElement).setAttribute("href", paused ? "#i-play" : "#i-pause");
    for (const button of [pause, step, reset])
      button.setAttribute("aria-disabled", String(!you?.host));
    reason.hidden = you?.host ?? true;
  }
  show();
  app.on("room", show);
}
