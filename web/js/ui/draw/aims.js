// This player's slingshots, and the ring round the selected ball.
/** @import { App } from "../../app.js" */
/** @import { Kicker } from "../../kicker.js" */
/** @import { Layer } from "../../types.js" */
import { HARDEST_KICK, lengthOf, withLength } from "../../view/aim.js";
import { drawArrow, drawRing } from "../shapes.js";

/** @param {App} app @param {Kicker} kicker @returns {Layer} */
export const aimLayer = (app, kicker) => (context, picture, camera) => {
  const { unit } = camera;
  const radius = picture.ballRadius * camera.scale + 3 * unit;
  const { selected, markSelected } = app.options;
  if (
    selected &&
    selected <= picture.count &&
    (markSelected || context.canvas.matches(":focus-visible"))
  ) {
    drawRing(context, camera.ballOnScreen(picture, selected), radius, "#fff", 2 * unit);
  }

  const color = app.room?.you.color ?? "#fff";
  for (const { ball, impulse, drag } of kicker.aims) {
    if (ball > picture.count) continue;
    const at = camera.ballOnScreen(picture, ball);
    drawRing(context, at, radius, color, 3 * unit);
    const power = lengthOf(kicker.affordable(impulse)) / HARDEST_KICK;
    if (power === 0) continue;
    const ahead = (/** @type {number} */ distance) => {
      const { x, y } = withLength(drag, -distance);
      return { x: at.x + x, y: at.y + y };
    };
    const tip = ahead(radius + (20 + 190 * power) * unit);
    drawArrow(context, ahead(radius), tip, color, (4 + 4 * power) * unit);
    context.setLineDash([2 * unit, 6 * unit]);
    context.beginPath();
    for (const { x, y } of [ahead(-radius), ahead(-radius - lengthOf(drag))]) context.lineTo(x, y);
    context.stroke();
    context.setLineDash([]);
  }
};
