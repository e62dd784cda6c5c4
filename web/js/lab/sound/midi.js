// Sends notes to a Web MIDI port, on channel 1.
import { NOTE_SECONDS, Voices } from "./notes.js";

const NOTE_ON = 0x90;
const NOTE_OFF = 0x80;

/** Why this page cannot use MIDI, or "" if it can. */
export function whyNoMidi() {
  if (!isSecureContext) return "MIDI is off: browsers allow it only over https:// or on localhost.";
  if (!navigator.requestMIDIAccess) return "MIDI is off: this browser does not have Web MIDI.";
  return "";
}

export class MidiOut {
  /** @type {MIDIOutput | undefined} */
  port;
  #voices = new Voices();

  /** @param {import("../types.js").Note} note */
  play(note) {
    const now = performance.now();
    if (this.port?.state !== "connected" || this.#voices.claim(note, now / 1000) < 0) return;
    this.port.send([NOTE_ON, note.key, Math.ceil(127 * note.loudness)]);
    // Queued with its time, so that no note hangs if the page's timers stop.
    this.port.send([NOTE_OFF, note.key, 0], now + 1000 * NOTE_SECONDS);
  }
}
