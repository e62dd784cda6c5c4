// Small canvas charts. Their colours come from the style sheet, through `color` and --series-N.
import { niceSteps } from "./scales.js";

const GUTTER = 38; // CSS pixels for the labels at the left
const FOOT = 16; // and below
const HEAD = 8;

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/**
 * Clears the canvas and draws the axes. Returns the pen, and what maps data to pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {[number, number]} span of x
 * @param {[string, string]} ends labels for the two ends of x
 * @param {number[]} steps of y
 */
function drawAxes(canvas, [left, right], ends, steps) {
  const { clientWidth: width, clientHeight: height } = canvas;
  const style = getComputedStyle(canvas);
  const unit = parseFloat(style.fontSize) / 10; // the panel grows on a very large screen
  const pixels = [width, height].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== pixels[0] || canvas.height !== pixels[1])
    [canvas.width, canvas.height] = pixels;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(unit * devicePixelRatio, 0, 0, unit * devicePixelRatio, 0, 0);
  const [edge, floor] = [width / unit, height / unit - FOOT];
  pen.clearRect(0, 0, edge, floor + FOOT);

  const [low, high] = [steps[0], steps[steps.length - 1]];
  const x = (/** @type {number} */ v) => GUTTER + ((v - left) / (right - left)) * (edge - GUTTER);
  const y = (/** @type {number} */ v) => floor - ((v - low) / (high - low)) * (floor - HEAD);
  pen.font = `10px ${style.fontFamily}`;
  pen.fillStyle = style.color;
  pen.textAlign = "right";
  for (const step of steps) {
    pen.fillText(compact.format(step), GUTTER - 6, y(step) + 3);
    pen.globalAlpha = 0.2;
    pen.fillRect(GUTTER, Math.round(y(step)), edge, 1);
    pen.globalAlpha = 1;
  }
  pen.fillText(ends[1], edge, floor + 13);
  pen.textAlign = "left";
  pen.fillText(ends[0], GUTTER, floor + 13);
  const color = (/** @type {number} */ series) => style.getPropertyValue(`--series-${series}`);
  return { pen, x, y, color };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {number} seconds how far back the chart reaches
 * @param {number[]} times s before now, so 0 or less
 * @param {number[][]} series a value for each time; NaN leaves a gap
 * @param {number} lines about how many to rule across it
 */
export function drawLines(canvas, seconds, times, series, lines = 4) {
  const values = series.flat().filter(Number.isFinite);
  const steps = niceSteps(Math.min(0, ...values), Math.max(0, ...values), lines);
  const { pen, x, y, color } = drawAxes(canvas, [-seconds, 0], [`−${seconds} s`, "now"], steps);
  pen.lineWidth = 1.5;
  pen.lineJoin = "round";
  // The first is drawn last, to lie on top.
  for (const [index, line] of [...series.entries()].reverse()) {
    pen.strokeStyle = color(index);
    pen.beginPath();
    line.forEach((value, i) =>
      pen[Number.isNaN(line[i - 1]) ? "moveTo" : "lineTo"](x(times[i]), y(value)),
    );
    pen.stroke();
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {number[]} counts
 * @param {string} top the label of the last bin's upper edge
 * @param {number[]} expected a count for each bin, drawn as a line over the bars
 */
export function drawBars(canvas, counts, top, expected) {
  const steps = niceSteps(0, Math.max(3, ...counts));
  const { pen, x, y, color } = drawAxes(canvas, [0, counts.length], ["0", top], steps);
  pen.fillStyle = color(1);
  counts.forEach((count, i) => pen.fillRect(x(i), y(count), x(1) - x(0) - 1.5, y(0) - y(count)));
  pen.strokeStyle = color(0);
  pen.lineWidth = 1.5;
  pen.beginPath();
  expected.forEach((count, i) => pen.lineTo(x(i + 0.5), y(count)));
  pen.stroke();
}
