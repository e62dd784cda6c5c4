// Plays notes through Web Audio: oscillator -> envelope -> HRTF panner -> limiter -> volume.
import { MAX_VOICES, NOTE_SECONDS, Voices } from "./notes.js";

/** Each timbre's peak level, chosen so that they sound about as loud as each other. */
export const TIMBRES = { sine: 0.4, triangle: 0.4, square: 0.16, sawtooth: 0.2 };

const ATTACK_SECONDS = 0.004;
const HEADROOM = 8; // more than all the voices together can reach
const CEILING = 0.95;

/** tanh passes one note as it is, and rounds off a chord short of full scale. */
function limiterCurve() {
  const half = 2048;
  const level = (/** @type {number} */ i) => CEILING * Math.tanh((i / half - 1) * HEADROOM);
  return Float32Array.from({ length: 2 * half + 1 }, (_, i) => level(i));
}

export class Synth {
  #voices = new Voices();
  #panners;

  /** @param {BaseAudioContext} context */
  constructor(context) {
    this.context = context;
    const output = new GainNode(context);
    this.volume = output.gain;
    const mix = new GainNode(context, { gain: 1 / HEADROOM });
    const limiter = new WaveShaperNode(context, { curve: limiterCurve() });
    mix.connect(limiter).connect(output).connect(context.destination);
    // HRTF panners are costly to make, so each voice keeps its own.
    this.#panners = Array.from({ length: MAX_VOICES }, () => {
      const panner = new PannerNode(context, { panningModel: "HRTF", rolloffFactor: 0 });
      panner.positionZ.value = -0.6; // the world hangs just ahead of the listener
      panner.connect(mix);
      return panner;
    });
  }

  /**
   * @param {import("../types.js").Note} note
   * @param {keyof TIMBRES} timbre
   * @param {number} [when] s on the context's clock
   */
  play(note, timbre, when = this.context.currentTime) {
    const panner = this.#panners[this.#voices.claim(note, when)];
    if (!panner) return;
    panner.positionX.setValueAtTime(note.x, when);
    panner.positionY.setValueAtTime(note.y, when);

    const peak = TIMBRES[timbre] * note.loudness;
    const envelope = new GainNode(this.context, { gain: 0 });
    envelope.gain
      .setValueAtTime(0, when)
      .linearRampToValueAtTime(peak, when + ATTACK_SECONDS)
      .exponentialRampToValueAtTime(peak / 1000, when + NOTE_SECONDS);

    const frequency = 440 * 2 ** ((note.key - 69) / 12);
    const oscillator = new OscillatorNode(this.context, { type: timbre, frequency });
    oscillator.connect(envelope).connect(panner);
    oscillator.onended = () => envelope.disconnect();
    oscillator.start(when);
    oscillator.stop(when + NOTE_SECONDS);
  }
}
