// Turns gestures, in CSS pixels with y down, into impulses, in N·s with y up.
/** @import { Picture, Point, Scene } from "../types.js" */
/** @import { Camera } from "./camera.js" */

export const HARDEST_KICK = 40;
/** A drag shorter than this is a tap. */
export const TAP_SLOP = 8;
const HOP = 6;
const NEAR_MISS = 24;

/** @param {Point} vector */
export const lengthOf = ({ x, y }) => Math.hypot(x, y);

/** @param {Point} vector @param {number} length */
export function withLength(vector, length) {
  const scale = length / (lengthOf(vector) || 1);
  return { x: vector.x * scale, y: vector.y * scale };
}

/**
 * The number of the ball nearest a point on the canvas, and whether the point counts as on it.
 * @param {Picture} picture @param {Camera} camera @param {Point} point
 */
export function nearestBall({ count, x, y, ballRadius }, camera, point) {
  const at = camera.toWorld(point.x, point.y);
  let [ball, least] = [1, Infinity];
  for (let i = 0; i < count; i++) {
    const squared = (x[i] - at.x) ** 2 + (y[i] - at.y) ** 2;
    if (squared < least) [ball, least] = [i + 1, squared];
  }
  const reach = ballRadius + Math.max(ballRadius, NEAR_MISS / camera.scale);
  return { ball, hit: Math.sqrt(least) <= reach };
}

/**
 * The kick opposite a drag. It grows slowly at first, so that gentle kicks are easy.
 * @param {Point} drag @param {number} full The length that gives the hardest kick.
 */
export function sling(drag, full) {
  const power = Math.min(lengthOf(drag) / full, 1) ** 1.5;
  return withLength({ x: -drag.x, y: drag.y }, power * HARDEST_KICK);
}

/**
 * The usual length of drag for the hardest kick.
 * @param {Camera} camera
 */
export const fullDrag = ({ width, height }) => Math.min(width, height) / 2;

/**
 * Balls rest near the screen's edge, where a finger has no room to pull back. So a drag toward
 * the edge reaches full power sooner.
 * @param {Point} start @param {Point} drag @param {Camera} camera
 */
export function fullDragFrom(start, drag, camera) {
  const { width, height } = camera;
  const usual = fullDrag(camera);
  const { x, y } = withLength(drag, 1);
  const room = Math.min(
    (x > 0 ? width - start.x : start.x) / Math.abs(x),
    (y > 0 ? height - start.y : start.y) / Math.abs(y),
  );
  return room < usual ? Math.max(room, usual / 3) : usual;
}

/**
 * Against gravity.
 * @param {Scene} scene
 */
export const hop = ({ gravity_angle: angle }) => ({
  x: -HOP * Math.sin(angle),
  y: HOP * Math.cos(angle),
});
