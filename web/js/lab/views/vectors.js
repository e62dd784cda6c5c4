// The views that are made of arrows. They draw in metres, so they turn with the camera.
/** @import { Layer, Point, ViewOptions } from "../../types.js" */
/** @import { Camera } from "../../view/camera.js" */
import { apparentForces, ballOf } from "../mechanics.js";

/** @typedef {(options: ViewOptions, ...layer: Parameters<Layer>) => void} View */

export const MOST_ARROWS = 400;
const ARROW_SECONDS = 0.15; // a velocity arrow reaches where the ball would be this much later
const GRID_STEPS = 7; // from the centre to a vertex
const FORCE_COLORS = { gravity: "#8be28b", centrifugal: "#ff8fb8", Coriolis: "#6fd3ff" };

/**
 * A length in metres that looks the same on any screen, but never too fine.
 * @param {Camera} camera
 */
const hairline = (camera) =>
  Math.max(0.8, Math.min(camera.width, camera.height) / 700) / camera.scale;

/**
 * Strokes many arrows as one path. One with no length is a dot.
 * @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {string} color
 * @param {number} weight in hairlines
 * @param {(add: (x: number, y: number, dx: number, dy: number) => void) => void} fill
 */
function drawArrows(pen, camera, color, weight, fill) {
  pen.save();
  pen.transform(...camera.matrix);
  const width = (pen.lineWidth = weight * hairline(camera));
  pen.strokeStyle = color;
  pen.lineCap = "round";
  pen.beginPath();
  fill((x, y, dx, dy) => {
    const length = Math.hypot(dx, dy);
    pen.moveTo(x, y);
    if (length < width / 4) return pen.lineTo(x + width / 20, y);
    const head = Math.min(0.4, (4 * width) / length);
    const [hx, hy] = [dx * head, dy * head];
    pen.lineTo(x + dx, y + dy);
    pen.moveTo(x + dx - hx - hy / 2, y + dy - hy + hx / 2);
    pen.lineTo(x + dx, y + dy);
    pen.lineTo(x + dx - hx + hy / 2, y + dy - hy - hx / 2);
  });
  pen.stroke();
  pen.restore();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} camera
 * @param {string} text
 * @param {Point} at
 * @param {string} color
 * @param {number} lean From -1, to end at that point, to 1, to start there.
 */
function drawLabel(pen, camera, text, at, color, lean = 0) {
  const size = 13 * hairline(camera) * camera.scale;
  pen.font = `600 ${size}px system-ui, sans-serif`;
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
  Object.assign(pen, { fillStyle: color, strokeStyle: "#000b", lineWidth: size / 4 });
  const half = pen.measureText(text).width / 2;
  const { x, y } = camera.toScreen(at.x, at.y);
  const inside = Math.max(half, Math.min(x + lean * half, camera.width - half));
  pen.strokeText(text, inside, y);
  pen.fillText(text, inside, y);
}

/** Relative to the walls in the rotating frame. @type {View} */
export function drawVelocities({ rotating }, pen, { count, x, y, motion, scene }, camera) {
  if (!motion) return;
  const spin = rotating ? scene.spin : 0;
  drawArrows(pen, camera, "#e8f4ff", count > MOST_ARROWS ? 1 : 1.6, (add) => {
    for (let i = 0; i < count; i += Math.ceil(count / MOST_ARROWS)) {
      const [vx, vy] = [motion.vx[i] + spin * y[i], motion.vy[i] - spin * x[i]];
      add(x[i], y[i], vx * ARROW_SECONDS, vy * ARROW_SECONDS);
    }
  });
}

/**
 * How a point fixed to the walls would move, ω × r. Seen from them, it stands still.
 * @type {View}
 */
export function drawWallField({ rotating }, pen, { scene }, camera) {
  const step = scene.radius / GRID_STEPS;
  const inner = scene.radius * Math.cos(Math.PI / scene.sides) - step / 3;
  // To the balls' scale, until arrows would run into each other.
  const turn = rotating
    ? 0
    : Math.sign(scene.spin) * Math.min(Math.abs(scene.spin) * ARROW_SECONDS, 0.19);
  drawArrows(pen, camera, "#7f9bd080", turn ? 1.1 : 2.5, (add) => {
    for (let row = -GRID_STEPS; row <= GRID_STEPS; row++) {
      for (let column = -GRID_STEPS; column <= GRID_STEPS; column++) {
        const { x, y } = camera.unturn(column * step, row * step);
        if (Math.hypot(x, y) < inner)
          add(x + (turn * y) / 2, y - (turn * x) / 2, -turn * y, turn * x);
      }
    }
  });
}

/** Numbered vertices, and an arc at the centre that points the way the walls turn. @type {View} */
export function drawMarks(_options, pen, { scene, wallAngle }, camera) {
  const polar = (/** @type {number} */ angle, /** @type {number} */ share) => ({
    x: share * scene.radius * Math.cos(angle),
    y: share * scene.radius * Math.sin(angle),
  });
  for (let vertex = 0; vertex < scene.sides; vertex++) {
    const angle = wallAngle + (2 * Math.PI * vertex) / scene.sides;
    const color = vertex ? "#cfd8ee" : FORCE_COLORS.Coriolis;
    const { x, y } = polar(angle, 1);
    drawArrows(pen, camera, color, 11, (add) => add(x, y, 0, 0));
    drawLabel(pen, camera, `${vertex}`, polar(angle, 0.93), color);
  }
  if (scene.spin === 0) return;
  const way = Math.sign(scene.spin);
  const end = Math.PI / 2 - camera.turn + way * 2.2;
  drawArrows(pen, camera, "#cfd8eeb0", 2.5, (add) => {
    pen.arc(0, 0, 0.14 * scene.radius, end - way * 4.4, end, way < 0);
    const [from, along] = [polar(end, 0.14), polar(end + way * 1.75, 0.06)];
    add(from.x, from.y, along.x, along.y);
  });
  drawLabel(pen, camera, "ω", { x: 0, y: 0 }, "#cfd8ee");
}

/**
 * The selected ball's apparent forces, to one scale. With none selected, gravity alone.
 * @type {View}
 */
export function drawForces({ selected }, pen, picture, camera) {
  const { scene, count } = picture;
  const chosen = count === 1 || (selected !== null && selected <= count);
  const ball = chosen ? ballOf(picture, selected) : { x: 0, y: 0, vx: 0, vy: 0 };
  const forces = Object.entries(apparentForces(scene, ball));
  const sizes = forces.map(([, { x, y }]) => Math.hypot(x, y) || 0);
  const scale = (0.4 * scene.radius) / Math.max(scene.spin ** 2 * scene.radius, ...sizes);
  const labels = /** @type {number[]} */ ([]);
  const line = 16 * hairline(camera);
  forces.forEach(([name, { x, y }], i) => {
    if (sizes[i] < 0.005) return;
    const color = FORCE_COLORS[/** @type {keyof FORCE_COLORS} */ (name)];
    drawArrows(pen, camera, color, 2.5, (add) => add(ball.x, ball.y, x * scale, y * scale));
    const beyond = scale + (1.2 * line) / sizes[i];
    const at = { x: ball.x + x * beyond, y: ball.y + y * beyond };
    // Arrows that point the same way would print their labels over each other.
    const down = camera.unturn(0, -line);
    const row = () => camera.toScreen(at.x, at.y).y / (line * camera.scale);
    while (labels.some((other) => Math.abs(other - row()) < 1))
      [at.x, at.y] = [at.x + down.x, at.y + down.y];
    labels.push(row());
    const lean = Math.cos(Math.atan2(y, x) + camera.turn);
    drawLabel(pen, camera, `${name} ${sizes[i].toFixed(1)} m/s²`, at, color, lean);
  });
}
