// Shapes on a canvas, in CSS pixels.
/** @import { Point } from "../types.js" */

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
  const side = [[0, width / 2], [neck, width / 2], [neck, head / 2]];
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
 * Dark text on a pill of colour, standing on a point.
 * @param {CanvasRenderingContext2D} context @param {Point} at @param {string} text
 * @param {string} color @param {number} size Of the text.
 */
export function drawTag(context, at, text, color, size) {
  context.font = `600 ${Math.round(size)}px system-ui, sans-serif`;
  const width = Math.min(context.measureText(text).width, 12 * size);
  const y = at.y - 0.75 * size;
  context.beginPath();
  context.roundRect(at.x - width / 2 - size / 2, y - 0.75 * size, width + size, 1.5 * size, size);
  context.fillStyle = color;
  context.fill();
  context.fillStyle = "#0a0d18";
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.fillText(text, at.x, y + 0.05 * size, width);
}
