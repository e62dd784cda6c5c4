// Kicking and pulling in the player's view, by pointer and by key.
/** @import { App } from "../../app.js" */
/** @import { Kicker } from "../../kicker.js" */
/** @import { Point } from "../../types.js" */
/** @import { Gesture } from "./drags.js" */
import { fullDrag, fullDragFrom, hop, nearestBall, sling } from "../../view/aim.js";
import { announce, find } from "../dom.js";
import { followDrags } from "./drags.js";
import { bindKeys, followArrows } from "./keys.js";

const PULL_EVERY_MS = 100;
// In N·s. The first is harder, so that one short press is seen.
const FIRST_PULL = 4;
const HELD_PULL = 2;

/** @param {App} app @param {Kicker} kicker @param {HTMLCanvasElement} canvas */
export function mountWorldInput(app, kicker, canvas) {
  canvas.tabIndex = 0;
  canvas.setAttribute("role", "application");
  canvas.setAttribute(
    "aria-label",
    "The world. Square brackets choose a ball and the arrow keys kick it",
  );
  kicker.on("kick", () => (find("#hint").hidden = true));

  followDrags(canvas, (start, event) => {
    if (!app.picture) return;
    const { ball, hit } = nearestBall(app.picture, app.camera, start);
    const onlyLooking = app.options.pickOnly || app.source;
    const pushing = event.shiftKey || event.button === 2;
    if (kicker.mayPull && !onlyLooking && (pushing || !hit)) {
      return startPull(app, kicker, start, pushing ? -1 : 1);
    }
    app.setOptions({ selected: ball });
    if (onlyLooking) return;
    return startAim(app, kicker, ball, (drag) => fullDragFrom(start, drag, app.camera));
  });
  bindWorldKeys(app, kicker, canvas);
}

/** @param {App} app @param {Kicker} kicker @param {HTMLCanvasElement} canvas */
function bindWorldKeys(app, kicker, canvas) {
  /**
   * Moves the selection along, and gives the ball.
   * @param {number} step
   */
  function choose(step) {
    const count = app.picture?.count ?? 1;
    const { selected } = app.options;
    const ball = selected ? ((selected - 1 + step + count) % count) + 1 : 1;
    app.setOptions({ selected: ball });
    canvas.focus();
    announce(`Ball ${ball} of ${count}`);
    return ball;
  }
  const reach = () => fullDrag(app.camera);
  const aim = () => (app.source ? undefined : startAim(app, kicker, choose(0), reach));
  /** @param {KeyboardEvent} event */
  const tap = (event) => event.repeat || aim()?.end("tap");

  followArrows(aim, reach);
  bindKeys({
    "[": () => choose(-1),
    "]": () => choose(1),
    k: tap,
    enter: tap,
    g: (event) =>
      app.source || kicker.pull({ x: 0, y: 0 }, event.shiftKey ? -FIRST_PULL : FIRST_PULL),
  });
}

/**
 * @param {App} app @param {Kicker} kicker @param {number} ball
 * @param {(drag: Point) => number} reach The length of drag that gives the hardest kick.
 * @returns {Gesture}
 */
function startAim(app, kicker, ball, reach) {
  const aim = { ball, impulse: { x: 0, y: 0 }, drag: { x: 0, y: 0 } };
  kicker.aims.add(aim);
  return {
    move: (drag) => Object.assign(aim, { drag, impulse: sling(drag, reach(drag)) }),
    end(how) {
      kicker.aims.delete(aim);
      // The view may have turned since the last move, and the arrow on the screen is the promise.
      if (how === "release") kicker.kick(ball, app.camera.unturn(aim.impulse.x, aim.impulse.y));
      if (how === "tap" && app.room) kicker.kick(ball, hop(app.room.scene));
    },
  };
}

/**
 * @param {App} app @param {Kicker} kicker @param {Point} start @param {number} sign
 * @returns {Gesture}
 */
function startPull(app, kicker, start, sign) {
  let at = start;
  /** @param {number} strength */
  const pull = (strength) => kicker.pull(app.camera.toWorld(at.x, at.y), sign * strength);
  pull(FIRST_PULL);
  const timer = setInterval(pull, PULL_EVERY_MS, HELD_PULL);
  return {
    move: (drag) => (at = { x: start.x + drag.x, y: start.y + drag.y }),
    end: () => clearInterval(timer),
  };
}
