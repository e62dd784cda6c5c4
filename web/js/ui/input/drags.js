// Follows each finger or mouse from press to release, however that ends.
/** @import { Point } from "../../types.js" */
import { lengthOf, TAP_SLOP } from "../../view/aim.js";

/**
 * `end` is called exactly once. A drag that comes back to its start is cancelled.
 * @typedef {object} Gesture
 * @property {(drag: Point) => void} move Given the way from the start, in CSS pixels.
 * @property {(how: "tap" | "release" | "cancel") => void} end
 */

/**
 * @param {HTMLElement} element
 * @param {(start: Point, event: PointerEvent) => Gesture | undefined} begin
 */
export function followDrags(element, begin) {
  /** @type {Map<number, {gesture: Gesture, x: number, y: number, moved: boolean}>} */
  const presses = new Map();

  /** @param {number} id @param {"tap" | "release" | "cancel"} how */
  function end(id, how) {
    presses.get(id)?.gesture.end(how);
    presses.delete(id);
  }
  const cancelAll = () => presses.forEach((_, id) => end(id, "cancel"));

  /** @param {PointerEvent} event @returns {"tap" | "release" | "cancel"} How it would end here. */
  function move({ pointerId, clientX, clientY }) {
    const press = presses.get(pointerId);
    if (!press) return "cancel";
    const drag = { x: clientX - press.x, y: clientY - press.y };
    const far = lengthOf(drag) >= TAP_SLOP;
    press.moved ||= far;
    press.gesture.move(far ? drag : { x: 0, y: 0 });
    if (far) return "release";
    return press.moved ? "cancel" : "tap";
  }

  element.addEventListener("pointerdown", (event) => {
    const { pointerId, clientX: x, clientY: y } = event;
    end(pointerId, "cancel");
    const { left, top } = element.getBoundingClientRect();
    const gesture = begin({ x: x - left, y: y - top }, event);
    if (!gesture) return;
    presses.set(pointerId, { gesture, x, y, moved: false });
    element.setPointerCapture(pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    // No button is down if the release happened where the page could not see it.
    if (event.buttons === 0) end(event.pointerId, "cancel");
    else move(event);
  });
  element.addEventListener("pointerup", (event) => end(event.pointerId, move(event)));
  element.addEventListener("lostpointercapture", (event) => end(event.pointerId, "cancel"));
  // Else Chromium takes a quick swipe for a fling, and spends the next tap on stopping it.
  element.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  addEventListener("blur", cancelAll);
  addEventListener("keydown", (event) => event.key === "Escape" && cancelAll());
}
