// Which impacts are heard, and as which notes.
/** @import { Impact, Picture } from "../../types.js" */
/** @import { Note } from "../types.js" */

/** Semitones above the root. @type {Record<string, number[]>} */
export const SCALES = {
  Pentatonic: [0, 2, 4, 7, 9],
  "Harmonic minor": [0, 2, 3, 5, 7, 8, 11],
  "Major chord": [0, 4, 7],
  Chromatic: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11],
};

export const MAX_VOICES = 12;
export const NOTE_SECONDS = 0.45;

const ROOT_KEY = 57; // the A below middle C
const OCTAVES = 2;
const QUIETEST = 0.3; // m/s; the nudges within a pile are slower
const LOUDEST = 12; // m/s

/**
 * The walls are a xylophone that rises counter-clockwise from vertex 0. An impact between balls
 * sounds an octave above the wall behind it.
 * @param {Impact} impact @param {Picture} picture @param {number[]} scale
 * @returns {Note | null}
 */
export function noteFor({ x, y, speed, wall }, { scene, wallAngle }, scale) {
  if (speed < QUIETEST) return null;
  const turns = (Math.atan2(y, x) - wallAngle) / (2 * Math.PI);
  const step = Math.floor((turns - Math.floor(turns)) * OCTAVES * scale.length);
  const octave = Math.floor(step / scale.length) + (wall < 0 ? 1 : 0);
  return {
    key: ROOT_KEY + 12 * octave + scale[step % scale.length],
    loudness: Math.min(1, Math.sqrt(speed / LOUDEST)),
    x: x / scene.radius,
    y: y / scene.radius,
  };
}

/** Hands out voices. The fewer are free, the louder a note must be, so a hard hit finds one. */
export class Voices {
  #freeAt = new Float64Array(MAX_VOICES);

  /** @param {Note} note @param {number} now s @returns {number} the voice, or -1 for none */
  claim(note, now) {
    const busy = this.#freeAt.filter((time) => time > now).length;
    if (note.loudness < (0.7 * busy) / MAX_VOICES) return -1;
    const voice = this.#freeAt.findIndex((time) => time <= now);
    if (voice >= 0) this.#freeAt[voice] = now + NOTE_SECONDS;
    return voice;
  }
}
