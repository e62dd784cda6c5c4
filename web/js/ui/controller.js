// A thumb pad for a phone whose owner watches the stage. It takes no frames.
/** @import { App } from "../app.js" */
/** @import { Kicker } from "../kicker.js" */
/** @import { Gesture } from "./input/drags.js" */
import { HARDEST_KICK, hop, lengthOf, sling, withLength } from "../view/aim.js";
import { BALL_COLORS } from "../view/palette.js";
import { find, setText, tint } from "./dom.js";
import { followDrags } from "./input/drags.js";
import { bindKeys, followArrows } from "./input/keys.js";

const BUZZ_MS = 15;

/** @param {App} app @param {Kicker} kicker */
export function mountController(app, kicker) {
  const pad = find("#pad");
  const fullDrag = () => 0.4 * pad.clientWidth;
  const begin = () => startAim(app, kicker, fullDrag());
  followDrags(pad, begin);
  followArrows(begin, fullDrag);
  bindKeys({ k: () => begin().end("tap"), enter: () => begin().end("tap") });
  kicker.on("kick", () => navigator.vibrate?.(BUZZ_MS));

  app.on("room", ({ you: { ball, name, color } }) => {
    tint(pad, color).style.setProperty(
      "--ball",
      ball ? BALL_COLORS[(ball - 1) % BALL_COLORS.length] : "",
    );
    setText(find("#pad-ball"), ball ? String(ball) : "");
    const caption = ball
      ? `${name}, you have ball ${ball}.\nPull back and let go.`
      : "You have no ball yet.";
    setText(find("#pad-caption"), caption);
  });
}

/** @param {App} app @param {Kicker} kicker @param {number} fullDrag @returns {Gesture} */
function startAim(app, kicker, fullDrag) {
  const { classList } = find("#pad");
  let impulse = { x: 0, y: 0 };

  /** @type {Gesture["move"]} */
  function move(drag) {
    impulse = sling(drag, fullDrag);
    const { x, y } = withLength(drag, Math.min(lengthOf(drag), fullDrag) * 0.8);
    const power = lengthOf(kicker.affordable(impulse)) / HARDEST_KICK;
    find("#pad-ball").style.translate = `${x}px ${y}px`;
    Object.assign(find("#pad-arrow").style, {
      rotate: `${Math.atan2(-drag.y, -drag.x)}rad`,
      scale: String(power && 0.4 + 0.6 * power),
    });
  }

  classList.add("aiming");
  return {
    move,
    end(how) {
      const { room } = app;
      if (how !== "cancel" && room?.you.ball) {
        kicker.kick(room.you.ball, how === "tap" ? hop(room.scene) : impulse);
      }
      classList.remove("aiming");
      move({ x: 0, y: 0 });
    },
  };
}
