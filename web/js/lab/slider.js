// One setting of the room: a slider and a typed entry, kept in step with the server.
/** @import { Answer, Parameter } from "../types.js" */
import { el, setText } from "../ui/dom.js";
import { stopsOf } from "./scales.js";

const SLIDE_PIXELS = 8;

/** @typedef {number | "auto"} Value */

/** @param {number} value */
const shorten = (value) => String(Number.isInteger(value) ? value : Number(value.toPrecision(5)));

export class Slider {
  /** The room's value, and the number that it stands for. @type {[Value, number]} */
  #actual = [0, 0];
  /** The newest value that is not yet sent. @type {Value | undefined} */
  #wanted;
  #sending = false;
  #held = false;
  #typing = false;

  /**
   * @param {Pick<Parameter, "name" | "label" | "unit" | "help" | "auto" | "slider">} parameter
   * @param {(value: Value) => Promise<Answer>} send
   */
  constructor({ name, label, unit, help, auto, slider }, send) {
    this.send = send;
    this.unit = unit;
    this.stops = stopsOf(slider);
    const id = `lab-${name}`;
    this.range = el("input", { id, type: "range", min: "0", max: `${this.stops.length - 1}` });
    this.entry = el("input", {
      type: "number",
      step: "any",
      ariaLabel: unit ? `${label} in ${unit}` : `${label} value`,
    });
    this.auto = el("input", { type: "checkbox", ariaLabel: `Auto ${label.toLowerCase()}` });
    this.problem = el("p", { id: `${id}-problem`, className: "lab-problem", role: "status" });
    for (const input of [this.range, this.entry])
      input.setAttribute("aria-describedby", `${id}-help ${id}-problem`);
    this.element = el(
      "div",
      { className: "lab-slider", title: help },
      el("label", { htmlFor: id }, label),
      el("span", {}, auto ? el("label", {}, this.auto, "auto") : ""),
      this.entry,
      el("small", {}, unit),
      this.range,
      el("span", { id: `${id}-help`, hidden: true }, help),
      this.problem,
    );
    this.#listenToRange();
    this.#listenToEntry();
  }

  /**
   * Takes the room's value, which is shown once the user lets go.
   * @param {Value} value
   * @param {number} [inUse] for "auto"
   */
  follow(value, inUse = 0) {
    const number = value === "auto" ? inUse : value;
    if (value === this.#actual[0] && number === this.#actual[1] && this.entry.value) return;
    this.#actual = [value, number];
    if (!this.#sending) setText(this.problem, "");
    this.#settle();
  }

  /** A finger that lands on the slider may mean to scroll, so it counts once it slides or lifts. */
  #listenToRange() {
    const { range } = this;
    /** Where such a finger landed. @type {number | null} */
    let landed = null;
    let moved = false;
    const commit = () => {
      if (moved) this.#change(this.stops[range.valueAsNumber]);
      [landed, moved] = [null, false];
    };
    range.oninput = () => {
      moved = true;
      if (landed === null) commit();
    };
    range.onpointerdown = ({ pointerType, clientX }) => {
      this.#held = true;
      landed = pointerType === "touch" ? clientX : null;
    };
    range.onpointermove = ({ clientX }) => {
      if (landed !== null && Math.abs(clientX - landed) > SLIDE_PIXELS) commit();
    };
    range.onpointerup =
      range.onpointercancel =
      range.onblur =
        (/** @type {Event} */ { type }) => {
          moved &&= type === "pointerup";
          commit();
          this.#held = false;
          this.#settle();
        };
  }

  #listenToEntry() {
    const { entry, auto } = this;
    entry.oninput = () => (this.#typing = true);
    entry.onchange = entry.onblur = () => {
      if (!this.#typing) return;
      this.#typing = false;
      if (entry.value) return this.#change(entry.valueAsNumber);
      setText(this.problem, "Type a number, such as 1.5");
      this.#settle();
    };
    auto.onchange = () => this.#change(auto.checked ? "auto" : this.#actual[1]);
  }

  /**
   * One command is in flight at a time, and then the newest value follows it.
   * @param {Value} value
   */
  async #change(value) {
    if (value !== "auto") this.#show(value);
    this.#wanted = value;
    if (this.#sending) return;
    this.#sending = true;
    while (this.#wanted !== undefined) {
      const answer = this.send(this.#wanted);
      this.#wanted = undefined;
      const reply = await answer;
      setText(this.problem, reply.type === "error" ? reply.message : "");
    }
    this.#sending = false;
    this.#settle();
  }

  #settle() {
    if (this.#held || this.#sending || this.#typing) return;
    this.auto.checked = this.#actual[0] === "auto";
    this.#show(this.#actual[1]);
  }

  /** @param {number} value */
  #show(value) {
    const { range, stops } = this;
    const above = stops.findIndex((stop) => stop >= value);
    range.valueAsNumber = above < 0 ? stops.length - 1 : above;
    this.entry.value = shorten(value);
    range.ariaValueText = `${shorten(value)} ${this.unit}`.trim();
  }
}
