// The room's settings, made from the server's table of parameters.
/** @import { Room } from "../../types.js" */
/** @import { Lab } from "../types.js" */
import { Slider } from "../slider.js";
import { button, hostOnly, toggle } from "../widgets.js";

const SLOW_MOTION = {
  name: "speed",
  label: "Slow motion",
  unit: "×",
  help: "Fewer ticks a second, each the same",
  auto: false,
  slider: { min: 0.1, max: 1, step: 0.05, log: false },
};

/** @param {Lab} lab */
export function settingsSection({ app }) {
  const room = /** @type {Room} */ (app.room);
  const demo = toggle("Demo mode", "The room plays with its own settings", async (on) => {
    await app.command({ type: "mode", mode: on ? "demo" : "free" });
    update(/** @type {Room} */ (app.room));
  });
  const speed = new Slider(SLOW_MOTION, (value) => app.ask({ type: "speed", speed: value }));
  const parameters = room.parameters.filter(({ live }) => live);
  const sliders = parameters.map(
    (parameter) =>
      new Slider(parameter, (value) =>
        app.ask({ type: "set", values: { [parameter.name]: value } }),
      ),
  );
  const baseline = button("Reset baseline", () => app.command({ type: "baseline" }));
  baseline.title = "Go back to the loaded scene's settings and balls";

  /** @param {Room} latest */
  function update(latest) {
    demo.input.checked = latest.mode === "demo";
    speed.follow(latest.speed);
    sliders.forEach((slider, i) =>
      slider.follow(latest.scene[parameters[i].name], latest.ball_radius),
    );
  }
  app.on("room", update);
  update(room);
  return [
    hostOnly(app, baseline, demo.element, ...[speed, ...sliders].map(({ element }) => element)),
  ];
}
