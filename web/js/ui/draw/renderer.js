// Keeps the canvas sharp, and draws the picture on it at the display's rate.
/** @import { App } from "../../app.js" */
/** @import { Layer } from "../../types.js" */
import { contextOf } from "../shapes.js";
import { BallPainter } from "./balls.js";
import { drawWalls } from "./walls.js";

export class Renderer {
  #balls = new BallPainter();

  /**
   * @param {App} app
   * @param {HTMLCanvasElement} canvas
   * @param {{under: Layer[], over: Layer[]}} layers
   */
  constructor(app, canvas, layers) {
    this.app = app;
    this.context = contextOf(canvas);
    this.layers = layers;
    new ResizeObserver(([{ contentRect }]) => {
      app.camera.width = contentRect.width;
      app.camera.height = contentRect.height;
      this.draw(performance.now());
    }).observe(canvas);
  }

  start() {
    requestAnimationFrame((now) => {
      this.start();
      this.draw(now);
    });
  }

  /** @param {number} now */
  draw(now) {
    const { app, context } = this;
    app.advance(now);
    const { picture, camera } = app;
    // Zooming, or moving to another screen, changes the ratio with no event that all browsers send.
    const width = Math.round(camera.width * devicePixelRatio);
    const height = Math.round(camera.height * devicePixelRatio);
    if (context.canvas.width !== width || context.canvas.height !== height) {
      Object.assign(context.canvas, { width, height });
    }
    if (!picture || width * height === 0) return;

    context.resetTransform();
    context.clearRect(0, 0, width, height);
    context.scale(width / camera.width, height / camera.height);
    /** @type {Layer[]} */
    const layers = [
      () => drawWalls(context, picture, camera, app.source ? null : app.room?.match),
      ...app.layers.under,
      ...this.layers.under,
      () => this.#balls.draw(context, picture, camera, app.options),
      ...app.layers.over,
      ...this.layers.over,
    ];
    for (const layer of layers) {
      context.save();
      layer(context, picture, camera);
      context.restore();
    }
  }
}
