// The page's own keys, which give way to fields, dialogs and the browser's shortcuts.
/** @import { Gesture } from "./drags.js" */
import { withLength } from "../../view/aim.js";

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
// As shares of the drag that gives the hardest kick.
const KEY_DRAG = 0.4;
const SHIFT_KEY_DRAG = 0.75;

/** @param {KeyboardEvent} event */
function isOurs(event) {
  // Many layouts type brackets with AltGr, which Windows reports as Ctrl and Alt.
  const chord = (event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph");
  if (chord || event.metaKey || event.defaultPrevented) return false;
  // Not asked of the target: the focus falls out of a dialog when its element is replaced.
  if (document.querySelector("dialog[open]")) return false;
  const owners = ["input:not([type=range], [type=checkbox], [type=radio])", "select"];
  if (event.key === "Enter") owners.push("a", "button", "input", "summary");
  if (event.key === " ") owners.push(":is(button, input, summary):not([role=tab], [type=range])");
  if (ARROWS[event.key]) owners.push("#lab", "input");
  return !(/** @type {Element} */ (event.target).closest(owners.join()));
}

/** @param {Record<string, (event: KeyboardEvent) => unknown>} actions By `key`, in lower case. */
export function bindKeys(actions) {
  addEventListener("keydown", (event) => {
    const action = actions[event.key?.toLowerCase()];
    if (!action || !isOurs(event)) return;
    event.preventDefault();
    action(event);
  });
}

/** A clicked button must not keep the focus, or Space would press it again instead of pausing. */
export function releaseClickedButtons() {
  /** @param {MouseEvent} event */
  function release({ target, detail: clicks }) {
    const button = /** @type {Element} */ (target).closest("button");
    if (clicks > 0 && !button?.matches("dialog *, [role=tab]")) button?.blur();
  }
  // Ahead of the button's own handler: a dialog gives the focus back to whatever had it.
  addEventListener("click", release, { capture: true });
}

/**
 * Lets the arrow keys stand in for a drag: holding one or two aims, and letting go kicks.
 * @param {() => Gesture | undefined} begin @param {() => number} fullDrag
 */
export function followArrows(begin, fullDrag) {
  /** @type {Gesture | undefined} */
  let gesture;
  let sum = { x: 0, y: 0 };

  /** @param {"release" | "cancel"} how */
  function end(how) {
    gesture?.end(sum.x || sum.y ? how : "cancel");
    gesture = undefined;
    sum = { x: 0, y: 0 };
  }

  addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (event.key === "Escape") end("cancel");
    if (!arrow || event.repeat || !isOurs(event)) return;
    gesture ??= begin();
    sum = { x: sum.x + arrow[0], y: sum.y + arrow[1] };
    gesture?.move(withLength(sum, -(event.shiftKey ? SHIFT_KEY_DRAG : KEY_DRAG) * fullDrag()));
  });
  addEventListener("keyup", (event) => ARROWS[event.key] && end("release"));
  addEventListener("blur", () => end("cancel"));
}
