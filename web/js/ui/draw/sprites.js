// Balls and their numbers, drawn once and then copied. Sizes are in device pixels.
import { contextOf } from "../shapes.js";

/** A square grid of square cells on a canvas. */
export class Sheet {
  /**
   * @param {number} count @param {number} cell
   * @param {(context: CanvasRenderingContext2D, index: number) => void} paint
   *   Draws one cell, round the origin.
   */
  constructor(count, cell, paint) {
    this.count = count;
    this.cell = cell;
    this.columns = Math.ceil(Math.sqrt(count));
    this.canvas = document.createElement("canvas");
    this.canvas.width = this.canvas.height = this.columns * cell;
    const context = contextOf(this.canvas);
    for (let index = 0; index < count; index++) {
      context.setTransform(1, 0, 0, 1, this.left(index) + cell / 2, this.top(index) + cell / 2);
      paint(context, index);
    }
  }

  /** @param {number} index */
  left(index) {
    return (index % this.columns) * this.cell;
  }

  /** @param {number} index */
  top(index) {
    return Math.floor(index / this.columns) * this.cell;
  }

  /**
   * Copies a cell so that it is centred on a point.
   * @param {CanvasRenderingContext2D} context @param {number} index
   * @param {number} x @param {number} y
   */
  copy(context, index, x, y) {
    const { canvas, cell } = this;
    const [left, top] = [this.left(index), this.top(index)];
    context.drawImage(canvas, left, top, cell, cell, x - cell / 2, y - cell / 2, cell, cell);
  }
}

/**
 * Spheres lit from the upper left.
 * @param {string[]} colors
 * @param {number} radius
 */
export function sphereSheet(colors, radius) {
  return new Sheet(colors.length, 2 * Math.ceil(radius) + 2, (context, index) => {
    const [lightX, lightY] = [-0.35 * radius, -0.42 * radius];
    const shading = context.createRadialGradient(
      lightX,
      lightY,
      0,
      lightX / 3,
      lightY / 3,
      1.2 * radius,
    );
    shading.addColorStop(0, "#fffaf0d9");
    shading.addColorStop(0.13, "#fff3d966");
    shading.addColorStop(0.45, "#ffe0b000");
    shading.addColorStop(0.5, "#2a060000");
    shading.addColorStop(0.8, "#2a060042");
    shading.addColorStop(1, "#1c0408a6");
    context.beginPath();
    context.arc(0, 0, radius, 0, 2 * Math.PI);
    for (const style of [colors[index], shading]) {
      context.fillStyle = style;
      context.fill();
    }
  });
}

/**
 * The numbers from 1, underlined so that 6 and 9 differ.
 * @param {number} count
 * @param {number} radius
 */
export function numberSheet(count, radius) {
  return new Sheet(count, Math.ceil(1.6 * radius) + 2, (context, index) => {
    const text = String(index + 1);
    const size = radius * (text.length > 2 ? 0.72 : 0.98);
    context.font = `700 ${size}px system-ui, sans-serif`;
    context.textAlign = "center";
    context.fillStyle = "#2a1000";
    context.fillText(text, 0, 0.35 * size, 1.5 * radius);
    if (/^[689]+$/.test(text))
      context.fillRect(-0.28 * size, 0.46 * size, 0.56 * size, 0.09 * size);
  });
}
