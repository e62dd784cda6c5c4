// A small canvas chart. Its colours come from the style sheet, through `color` and --series-N.
import { el } from "../ui/dom.js";
import { contextOf } from "../ui/shapes.js";
import { niceSteps } from "./scales.js";

// In tenths of the font's size, so that a chart grows with the panel.
const GUTTER = 38;
const FOOT = 16;
const HEAD = 8;
const SERIES = 5;

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export class Chart {
  #pen;
  #edge = 0;
  #floor = 0;
  #ink = "";
  /** @type {string[]} */
  #colors = [];

  /** @param {string} description For those who cannot see it. */
  constructor(description) {
    this.element = el("canvas", { className: "lab-chart", role: "img", ariaLabel: description });
    this.#pen = contextOf(this.element);
    // Asking for sizes and styles while drawing would lay the page out again for each chart.
    new ResizeObserver(() => this.#fit()).observe(this.element);
  }

  /**
   * @param {number} seconds How far back the chart reaches.
   * @param {number[]} times Seconds before now, so 0 or less.
   * @param {number[][]} series A value for each time; NaN leaves a gap.
   * @param {number} rules About how many lines to rule across it.
   */
  drawLines(seconds, times, series, rules = 4) {
    const values = series.flat().filter(Number.isFinite);
    const steps = niceSteps(Math.min(0, ...values), Math.max(0, ...values), rules);
    const { x, y } = this.#drawAxes([-seconds, 0], [`−${seconds} s`, "now"], steps);
    // The first is drawn last, to lie on top.
    for (let i = series.length - 1; i >= 0; i--) this.#drawLine(i, times.map(x), series[i].map(y));
  }

  /**
   * @param {number[]} counts
   * @param {string} top The label of the last bin's upper edge.
   * @param {number[]} expected A count for each bin, drawn as a line over the bars.
   */
  drawBars(counts, top, expected) {
    const steps = niceSteps(0, Math.max(3, ...counts));
    const { x, y } = this.#drawAxes([0, counts.length], ["0", top], steps);
    this.#pen.fillStyle = this.#colors[1];
    counts.forEach((n, i) => this.#pen.fillRect(x(i), y(n), x(1) - x(0) - 1.5, y(0) - y(n)));
    const middles = counts.map((_, i) => x(i + 0.5));
    this.#drawLine(0, middles, expected.map(y));
  }

  #fit() {
    const canvas = this.element;
    const style = getComputedStyle(canvas);
    const unit = (parseFloat(style.fontSize) / 10) * devicePixelRatio;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    this.#edge = canvas.width / unit;
    this.#floor = canvas.height / unit - FOOT;
    this.#ink = style.color;
    this.#colors = Array.from({ length: SERIES }, (_, i) =>
      style.getPropertyValue(`--series-${i}`),
    );
    this.#pen.scale(unit, unit);
    Object.assign(this.#pen, {
      font: `10px ${style.fontFamily}`,
      lineWidth: 1.5,
      lineJoin: "round",
    });
  }

  /**
   * Clears the chart first. Returns what maps data to places.
   * @param {number[]} span Of x.
   * @param {string[]} ends Labels for the two ends of x.
   * @param {number[]} steps Of y.
   */
  #drawAxes([left, right], ends, steps) {
    const [pen, edge, floor] = [this.#pen, this.#edge, this.#floor];
    const [low, high] = [steps[0], steps[steps.length - 1]];
    const x = (/** @type {number} */ v) => GUTTER + ((v - left) / (right - left)) * (edge - GUTTER);
    const y = (/** @type {number} */ v) => floor - ((v - low) / (high - low)) * (floor - HEAD);
    pen.clearRect(0, 0, edge, floor + FOOT);
    pen.fillStyle = this.#ink;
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
    return { x, y };
  }

  /** @param {number} series @param {number[]} xs @param {number[]} ys */
  #drawLine(series, xs, ys) {
    const pen = this.#pen;
    pen.strokeStyle = this.#colors[series];
    pen.beginPath();
    ys.forEach((y, i) => pen[Number.isNaN(ys[i - 1]) ? "moveTo" : "lineTo"](xs[i], y));
    pen.stroke();
  }
}
