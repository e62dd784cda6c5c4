// Presets, lessons and scene files.
/** @import { App } from "../../app.js" */
/** @import { Lab } from "../types.js" */
import { el, setText } from "../../ui/dom.js";
import { checkJsonObject } from "../files/json.js";
import { errorAt, FileError, readTextFile, saveFile } from "../files/text-file.js";
import { button, fileButton, hostOnly, outcome } from "../widgets.js";

const MAX_SCENE_MEGABYTES = 16; // within what the server takes from a host in one message

/** What to watch in the room's preset, and what theory predicts. @param {App} app */
export function presetNote(app, lessonsOnly = false) {
  const [title, watch, predicts] = [el("strong"), el("p"), el("p", { className: "lab-theory" })];
  const element = el("div", { className: "lab-note" }, title, watch, predicts);
  function update() {
    const preset = app.room?.presets.find(({ name }) => name === app.room?.preset);
    element.hidden = !preset || (lessonsOnly && !preset.lesson);
    setText(title, preset?.title ?? "");
    setText(watch, lessonsOnly ? "" : (preset?.watch ?? ""));
    setText(predicts, preset?.predicts ?? "");
  }
  app.on("room", update);
  update();
  return element;
}

/**
 * The server gets the file's own text, so it judges just what the user wrote.
 * @param {App} app
 * @param {File} chosen
 */
async function openScene(app, chosen) {
  const file = await readTextFile(chosen, MAX_SCENE_MEGABYTES);
  checkJsonObject(file);
  const answer = await app.ask({ type: "load" }, { scene: file.text });
  if (answer.type === "ok") return `Opened ${file.name}.`;
  const quoted = answer.message.match(/"[^"]+"/)?.[0];
  const offset = quoted ? file.text.indexOf(quoted) : -1;
  throw offset < 0
    ? new FileError(`${file.name}: ${answer.message}`)
    : errorAt(file, offset, answer.message);
}

/** @param {App} app */
async function saveScene(app) {
  const name = `${app.room?.preset ?? "scene"}.json`;
  const stop = app.on("message", ({ type, scene }) => {
    if (type === "exported") saveFile(name, [JSON.stringify(scene, null, 2), "\n"]);
  });
  const answer = await app.ask({ type: "export" });
  stop();
  if (answer.type === "error") throw new Error(answer.message);
  return `Saved ${name}.`;
}

/** @param {Lab} lab */
export function scenesSection({ app, player }) {
  const note = presetNote(app);
  const presets = app.room?.presets ?? [];
  const buttons = presets.map(({ name, title }) =>
    button(title, async () => {
      player.goLive();
      await app.command({ type: "load", preset: name });
      note.scrollIntoView({ block: "nearest" });
    }),
  );
  const [worlds, lessons] = [false, true].map((lesson) =>
    el(
      "div",
      { className: "lab-choices" },
      ...buttons.filter((_, i) => presets[i].lesson === lesson),
    ),
  );
  const { element: result, report } = outcome();
  const open = fileButton("Open scene…", ".json", (file) => {
    player.goLive();
    report("Opening…", () => openScene(app, file));
  });
  const save = button("Save scene", () => report("Saving…", () => saveScene(app)));
  const controls = hostOnly(app, el("h3", {}, "Worlds"), worlds, el("h3", {}, "Lessons"), lessons);

  function update() {
    presets.forEach(({ name, lesson }, i) => {
      const current = name === app.room?.preset;
      buttons[i].ariaPressed = `${current}`;
      const group = lesson ? lessons : worlds;
      if (current && group.nextSibling !== note) group.after(note);
    });
    open.disabled = controls.disabled;
  }
  app.on("room", update);
  app.on("status", update);
  update();
  return [
    controls,
    el("h3", {}, "Files"),
    el("div", { className: "lab-choices" }, open, save),
    result,
  ];
}
