// Each viewer's own ways of seeing the world.
/** @import { App } from "../../app.js" */
/** @import { Lab } from "../types.js" */
/** @import { View } from "../views/vectors.js" */
import { el, find, setText } from "../../ui/dom.js";
import { SPEED_COLORS } from "../../view/palette.js";
import { speedsOf } from "../mechanics.js";
import { diagnosticsCard, networkCard } from "../views/cards.js";
import { MOST_TRAILS, Trails } from "../views/trails.js";
import {
  drawForces,
  drawMarks,
  drawVelocities,
  drawWallField,
  MOST_ARROWS,
} from "../views/vectors.js";
import { toggle } from "../widgets.js";

/**
 * @param {App} app
 * @param {"under" | "over"} level
 * @param {View} view
 * @returns {(on: boolean) => void}
 */
function layerSwitch(app, level, view, plain = false) {
  /** @type {import("../../types.js").Layer} */
  const layer = (...args) => view(app.options, ...args);
  return (on) => {
    app.layers[level][on ? "add" : "delete"](layer);
    app.demand(layer, on ? { plain } : null);
  };
}

/** @param {App} app */
function trailsSwitch(app) {
  let trails = new Trails();
  /** A crowd would hide trails that lay under it. @param {boolean} crowded @returns {View} */
  const view =
    (crowded) =>
    ({ rotating, selected }, pen, picture, camera) => {
      if (picture.count > MOST_TRAILS !== crowded) return;
      trails.note(picture, selected);
      trails.draw(rotating, pen, picture, camera);
    };
  const switches = [layerSwitch(app, "under", view(false)), layerSwitch(app, "over", view(true))];
  return (/** @type {boolean} */ on) => {
    trails = new Trails();
    for (const set of switches) set(on);
  };
}

/** @param {App} app */
function rotatingSwitch(app) {
  const setForces = layerSwitch(app, "over", drawForces);
  // Only the Coriolis arrow needs velocities, so a large world stays packed until a ball is picked.
  const demand = () =>
    app.demand(drawForces, { plain: app.options.rotating && app.options.selected !== null });
  app.on("options", demand);
  return (/** @type {boolean} */ on) => {
    setForces(on);
    app.setOptions({ rotating: on });
  };
}

/**
 * The colours' scale, which follows the world's speeds by halving and doubling.
 * @param {Lab} lab
 * @param {HTMLElement} cards
 */
function speedScale({ app, whileShown }, cards) {
  const [bar, top] = [el("span"), el("span")];
  bar.style.background = `linear-gradient(90deg, ${SPEED_COLORS})`;
  const element = el("div", { className: "lab-card lab-scale", hidden: true }, "0", bar, top);
  cards.append(element);
  let usual = 0;
  whileShown(element, (picture) => {
    const wanted = 2 * speedsOf(picture).rms;
    if (wanted > 0) usual = usual ? usual + (wanted - usual) / 10 : wanted;
    const ratio = usual / app.options.topSpeed;
    if (usual && (ratio > 1.3 || ratio < 0.45))
      app.setOptions({ topSpeed: 2 ** Math.max(0, Math.round(Math.log2(usual))) });
    setText(top, `${app.options.topSpeed} m/s`);
  });
  return (/** @type {boolean} */ on) => {
    element.hidden = !on;
    app.setOptions({ colorBySpeed: on });
  };
}

/** @param {Lab} lab */
export function viewsSection(lab) {
  const { app } = lab;
  const cards = el("div", { className: "lab-cards" });
  find("#overlay").append(cards);
  const cardSwitch = (/** @type {HTMLElement} */ card) => {
    cards.append(card);
    return (/** @type {boolean} */ on) => (card.hidden = !on);
  };
  return [
    toggle("Trails", `Where balls have been; ${MOST_TRAILS} of a crowd`, trailsSwitch(app)),
    toggle(
      "Velocity arrows",
      `The next 0.15 s; ${MOST_ARROWS} of a crowd`,
      layerSwitch(app, "over", drawVelocities, true),
    ),
    toggle("Colour by speed", "From blue at rest to yellow", speedScale(lab, cards)),
    toggle(
      "Wall velocity grid",
      "How a point fixed to the walls moves",
      layerSwitch(app, "under", drawWallField),
    ),
    toggle(
      "Vertices and spin",
      "Numbered corners, and the way they turn",
      layerSwitch(app, "over", drawMarks),
    ),
    toggle(
      "Rotating frame",
      "The walls stand still; pick a ball for its forces",
      rotatingSwitch(app),
    ),
    toggle("Diagnostics", "The solver's own checks", cardSwitch(diagnosticsCard(lab))),
    toggle(
      "Network graph",
      "Round trip, buffer, skipped frames and bytes",
      cardSwitch(networkCard(lab)),
    ),
  ].map(({ element }) => element);
}
