// The polygon: its floor, its walls, bent if they are soft, and a match's goals.
/** @import { Match, Picture, Point, Team } from "../../types.js" */
/** @import { Camera } from "../../view/camera.js" */
import { setFont } from "../shapes.js";

const NODES_A_WALL = 7;
const WALL_COLOR = "#c3d2f7";
// As shares of the polygon's radius.
const THICKNESS = 0.014;
const SYMBOL_SIZE = 0.085;
// Where the light comes from, as for the balls.
const LIGHT_ANGLE = 2.2;

/**
 * @param {CanvasRenderingContext2D} context @param {Picture} picture @param {Camera} camera
 * @param {Match | null} [match]
 */
export function drawWalls(context, picture, camera, match) {
  const { sides, radius } = picture.scene;
  const thickness = THICKNESS * radius;
  // The line runs outside the true wall, so that balls touch its inner edge.
  const walls = Array.from({ length: sides }, (_, wall) =>
    wallPoints(picture, camera, wall, thickness / 2),
  );

  walls.forEach((points, wall) => {
    const lit = Math.cos(normalAngle(picture, wall) + camera.turn - LIGHT_ANGLE);
    trace(context, [camera.toScreen(0, 0), ...points]);
    context.fillStyle = `rgba(120, 150, 235, ${(0.075 - 0.04 * lit).toFixed(3)})`;
    context.fill();
  });

  context.lineJoin = context.lineCap = "round";
  trace(
    context,
    walls.flatMap((points) => points.slice(1)),
  );
  context.closePath();
  glow(context, WALL_COLOR, thickness * camera.scale);

  for (const team of match?.teams ?? []) {
    if (team.goal < sides) drawGoal(context, picture, camera, team);
  }
}

/** @param {Picture} picture @param {number} wall */
const normalAngle = ({ wallAngle, scene }, wall) =>
  wallAngle + (2 * Math.PI * (wall + 0.5)) / scene.sides;

/**
 * A wall from vertex to vertex on the canvas, moved outward by `offset` metres.
 * @param {Picture} picture @param {Camera} camera @param {number} wall @param {number} offset
 */
function wallPoints(picture, camera, wall, offset) {
  const { sides, radius } = picture.scene;
  const normal = normalAngle(picture, wall);
  const [cos, sin] = [Math.cos(normal), Math.sin(normal)];
  const distance = radius * Math.cos(Math.PI / sides) + offset;
  const halfLength = distance * Math.tan(Math.PI / sides);
  const nodes = picture.bend?.subarray(wall * NODES_A_WALL, (wall + 1) * NODES_A_WALL) ?? [];
  return [0, ...nodes, 0].map((bend, i, all) => {
    const along = halfLength * ((2 * i) / (all.length - 1) - 1);
    const out = distance + bend;
    return camera.toScreen(out * cos - along * sin, out * sin + along * cos);
  });
}

/**
 * A goal is a thick wall in its team's colour, with a row of the team's symbol before it.
 * @param {CanvasRenderingContext2D} context @param {Picture} picture @param {Camera} camera
 * @param {Team} team
 */
function drawGoal(context, picture, camera, { goal, color, symbol }) {
  const { radius } = picture.scene;
  const thickness = 2.2 * THICKNESS * radius;
  const size = SYMBOL_SIZE * radius;
  const wall = wallPoints(picture, camera, goal, thickness / 2);
  const mouth = wallPoints(picture, camera, goal, -1.7 * size);
  trace(context, [...wall, ...mouth.reverse()]);
  context.fillStyle = color;
  context.globalAlpha = 0.16;
  context.fill();
  trace(context, wall);
  glow(context, color, thickness * camera.scale);

  const row = wallPoints(picture, camera, goal, -0.85 * size);
  const [first, last] = [row[0], row[row.length - 1]];
  setFont(context, size * camera.scale);
  for (const share of picture.scene.sides > 12 ? [0.5] : [0.2, 0.5, 0.8]) {
    context.fillText(
      symbol,
      first.x + share * (last.x - first.x),
      first.y + share * (last.y - first.y),
    );
  }
}

/** @param {CanvasRenderingContext2D} context @param {Point[]} points */
function trace(context, points) {
  context.beginPath();
  for (const { x, y } of points) context.lineTo(x, y);
}

/**
 * Strokes the path over a halo. Wide faint strokes cost far less than a blur.
 * @param {CanvasRenderingContext2D} context @param {string} color @param {number} width
 */
function glow(context, color, width) {
  context.strokeStyle = color;
  for (const [spread, alpha] of [
    [3.4, 0.04],
    [2, 0.09],
    [1, 1],
  ]) {
    context.lineWidth = width * spread;
    context.globalAlpha = alpha;
    context.stroke();
  }
}
