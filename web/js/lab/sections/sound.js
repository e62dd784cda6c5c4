/** @import { Lab } from "../types.js" */
/** @import { MidiOut } from "../sound/midi.js" */
import { el } from "../../ui/dom.js";
import { whyNoMidi } from "../sound/midi.js";
import { SCALES } from "../sound/notes.js";
import { soundOf } from "../sound/sound.js";
import { TIMBRES } from "../sound/synth.js";
import { choice, hint, toggle } from "../widgets.js";

/** @param {MidiOut} midi */
function midiControls(midi) {
  /** @type {MIDIAccess | undefined} */
  let access;
  const status = hint(whyNoMidi());
  status.role = "status";
  const ports = choice("MIDI port", [], connect);
  const power = toggle("MIDI out", "Send the notes out on channel 1", async () => {
    try {
      access ??= await navigator.requestMIDIAccess();
      access.onstatechange = connect;
      connect();
    } catch (error) {
      power.input.checked = false;
      status.textContent = `MIDI is off: ${/** @type {Error} */ (error).message}`;
    }
  });

  /** Lists the ports that are there now, and keeps to the chosen one if it is among them. */
  function connect() {
    /** @type {MIDIOutput[]} */
    const outputs = power.input.checked ? [...(access?.outputs.values() ?? [])] : [];
    midi.port = outputs.find(({ id }) => id === ports.select.value) ?? outputs[0];
    ports.select.replaceChildren(
      ...outputs.map(
        (port) => new Option(port.name ?? port.id, port.id, false, port === midi.port),
      ),
    );
    ports.element.hidden = !midi.port;
    status.textContent = power.input.checked && !midi.port ? "No MIDI port is connected." : "";
  }
  power.input.disabled = whyNoMidi() !== "";
  ports.element.hidden = true;
  return [power.element, ports.element, status];
}

/** @param {Lab} lab */
export function soundSection({ app }) {
  const sound = soundOf(app);
  const power = toggle("Sound", "Each impact plays a note, from where it happens", (on) =>
    sound.turn(on),
  );
  power.input.checked = sound.on;
  const volume = el("input", { type: "range", min: "0", max: "100", value: "80" });
  volume.oninput = () => sound.setVolume(volume.valueAsNumber / 100);
  return [
    power.element,
    el("label", { className: "lab-toggle" }, el("span", {}, "Volume"), volume),
    choice(
      "Timbre",
      Object.keys(TIMBRES),
      (name) => (sound.timbre = /** @type {keyof TIMBRES} */ (name)),
    ).element,
    choice("Scale", Object.keys(SCALES), (name) => (sound.scale = SCALES[name])).element,
    ...midiControls(sound.midi),
  ];
}
