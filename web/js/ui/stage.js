// The big screen: the world, the score, the QR code and the feed, with nothing to press by mistake.
/** @import { App } from "../app.js" */
/** @import { Kicker } from "../kicker.js" */
/** @import { Layer, Player } from "../types.js" */
import { find } from "./dom.js";
import { Effects } from "./draw/effects.js";
import { Renderer } from "./draw/renderer.js";
import { mountFeed } from "./panels/feed.js";
import { mountInvite } from "./panels/invite.js";
import { drawCaption, drawRing, drawTag } from "./shapes.js";

const AWAKE_MS = 2500;
const NAME_TURN_MS = 2000;
const MOST_TAGS = 10;

/** @param {App} app @param {Kicker} kicker */
export function mountStage(app, kicker) {
  document.documentElement.classList.toggle("transparent", app.address.transparent);
  app.demand(mountStage, { everyone: true });
  const effects = new Effects(app, kicker);
  const owners = ownerLayers(app, effects);
  const [under, over] = [false, true].map((loud) => [owners(loud), effects.layer(loud)]);
  new Renderer(app, find("#canvas", HTMLCanvasElement), { under, over }).start();
  mountFeed(app);
  mountInvite(app);
  mountTools(app);
}

/**
 * Marks each controller's ball with their name. Those who share a ball take turns.
 * @param {App} app @param {Effects} effects
 * @returns {(loud: boolean) => Layer} A few names go over the balls, and a crowd's behind them.
 */
function ownerLayers(app, effects) {
  /** @type {Map<number, Player[]>} */
  const owners = new Map();
  app.on("room", ({ players }, notice) => {
    if (notice !== "players") return;
    owners.clear();
    for (const player of players.list) {
      if (player.ball) owners.set(player.ball, [...(owners.get(player.ball) ?? []), player]);
    }
  });

  return (loud) => (context, picture, camera) => {
    if (loud !== owners.size <= MOST_TAGS) return;
    const { unit } = camera;
    const radius = picture.ballRadius * camera.scale;
    const turn = Math.floor(performance.now() / NAME_TURN_MS);
    for (const [ball, players] of owners) {
      // A kick already shows its own name there.
      if (ball > picture.count || effects.showing.has(`kick ${ball}`)) continue;
      const { name, color, team } = players[turn % players.length];
      const symbol = (team !== null && app.room?.match?.teams[team].symbol) || "";
      const label =
        `${symbol} ${name} ${players.length > 1 ? `+${players.length - 1}` : ""}`.trim();
      const { x, y } = camera.ballOnScreen(picture, ball);
      if (loud) drawRing(context, { x, y }, radius + unit, color, 2 * unit);
      (loud ? drawTag : drawCaption)(
        context,
        { x, y: y - radius - 3 * unit },
        label,
        color,
        11 * unit,
      );
    }
  };
}

/**
 * The few buttons show only while the pointer moves.
 * @param {App} app
 */
function mountTools(app) {
  const world = find("#world");
  let timer = 0;
  world.onpointermove = world.onpointerdown = () => {
    world.classList.add("awake");
    clearTimeout(timer);
    timer = setTimeout(() => world.classList.remove("awake"), AWAKE_MS);
  };
  const sound = find("#stage-sound");
  sound.onclick = async () => {
    const on = sound.getAttribute("aria-pressed") !== "true";
    sound.setAttribute("aria-pressed", String(on));
    (await import("../lab/sound/sound.js")).soundOf(app).turn(on);
  };
}
