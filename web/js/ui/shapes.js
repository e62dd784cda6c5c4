// Shapes on a canvas, in CSS pixels.
/** @import { Point } from "../types.js" */

// In text sizes. A longer name is squeezed.
const WIDEST_TEXT = 12;

/** @param {HTMLCanvasElement} canvas */
export const contextOf = (canvas) =>
  /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/**
 * @param {CanvasRenderingContext2D} context @param {Point} from @param {Point} to
 * @param {string} color @param {number} width
 */
export function drawArrow(context, from, to, color, width) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  if (length < 1) return;
  const head = Math.min(4 * width, length);
  const [alongX, alongY] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const neck = length - head;
  const side = [
    [0, width / 2],
    [neck, width / 2],
    [neck, head / 2],
  ];
  const outline = [...side, [length, 0], ...side.map(([x, y]) => [x, -y]).reverse()];
  context.beginPath();
  for (const [x, y] of outline) {
    context.lineTo(from.x + x * alongX - y * alongY, from.y + x * alongY + y * alongX);
  }
  context.fillStyle = color;
  context.fill();
}

/**
 * @param {CanvasRenderingContext2D} context @param {Point} at @param {number} radius
 * @param {string} color @param {number} width
 */
export function drawRing(context, at, radius, color, width) {
  context.beginPath();
  context.arc(at.x, at.y, radius, 0, 2 * Math.PI);
  context.strokeStyle = color;
  context.lineWidth = width;
  context.stroke();
}

/**
 * Text that stands on a point.
 * @param {CanvasRenderingContext2D} context @param {Point} at @param {string} text
 * @param {string} color @param {number} size
 */
export function drawCaption(context, at, text, color, size) {
  setFont(context, size);
  context.fillStyle = color;
  context.fillText(text, at.x, at.y - 0.5 * size, WIDEST_TEXT * size);
}

/**
 * The same, dark on a pill of the colour.
 * @type {typeof drawCaption}
 */
export function drawTag(context, at, text, color, size) {
  setFont(context, size);
  const width = Math.min(context.measureText(text).width, WIDEST_TEXT * size) + size;
  context.beginPath();
  context.roundRect(at.x - width / 2, at.y - 1.5 * size, width, 1.5 * size, size);
  context.fillStyle = color;
  context.fill();
  drawCaption(context, { x: at.x, y: at.y - 0.2 * size }, text, "#0a0d18", size);
}

/**
 * Centres text on the point that it is drawn at.
 * @param {CanvasRenderingContext2D} context
 * @param {number} size
 */
export function setFont(context, size) {
  context.font = `600 ${Math.round(size)}px system-ui, sans-serif`;
  context.textAlign = "center";
  context.textBaseline = "middle";
}
