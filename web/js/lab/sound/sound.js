// Turns the impacts that this viewer sees into notes, for the speakers and for MIDI.
/** @import { App } from "../../app.js" */
/** @import { Impact, Picture } from "../../types.js" */
/** @import { TIMBRES } from "./synth.js" */
import { MidiOut } from "./midi.js";
import { noteFor, SCALES } from "./notes.js";
import { Synth } from "./synth.js";

const STALE_TICKS = 15; // an impact this far behind the picture was not seen

export class Sound {
  on = false;
  /** @type {keyof TIMBRES} */
  timbre = "sine";
  scale = SCALES.Pentatonic;
  midi = new MidiOut();
  #volume = 0.8;
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {Synth | undefined} */
  #synth;

  /** @param {App} app */
  constructor(app) {
    app.on("picture", (picture, { impacts }) => this.#play(impacts, picture));
    // A locked phone suspends the context, and only a touch or a key may resume it.
    for (const type of ["pointerup", "touchend", "keydown"]) {
      addEventListener(type, () => this.on && this.#context?.resume(), { capture: true });
    }
  }

  /** @param {boolean} on */
  turn(on) {
    this.on = on;
    if (on && !this.#context) {
      this.#context = new AudioContext();
      this.#synth = new Synth(this.#context);
      this.setVolume(this.#volume);
    }
    this.#context?.[on ? "resume" : "suspend"]();
  }

  /** @param {number} volume From 0 to 1, as the ear judges it. */
  setVolume(volume) {
    this.#volume = volume;
    if (this.#synth) this.#synth.volume.value = volume * volume;
  }

  /** @param {Impact[]} impacts @param {Picture} picture */
  #play(impacts, picture) {
    // A suspended context's clock stands still, so its notes would all sound as it resumed.
    const synth = this.on && this.#context?.state === "running" ? this.#synth : undefined;
    if (!synth && !this.midi.port) return;
    for (const impact of [...impacts].sort((a, b) => b.speed - a.speed)) {
      const note = picture.tick - impact.tick < STALE_TICKS && noteFor(impact, picture, this.scale);
      if (!note) continue;
      synth?.play(note, this.timbre);
      this.midi.play(note);
    }
  }
}

/** @type {Sound | undefined} */
let shared;

/** The page's one Sound: the stage has a button for it, and no panel. @param {App} app */
export const soundOf = (app) => (shared ??= new Sound(app));
