// Who is here: your name, the list of players, and a host's power over them.
/** @import { App } from "../../app.js" */
/** @import { Player, Room } from "../../types.js" */
import { counted, el, find, nameOf, setText } from "../dom.js";
import { mountDialog } from "./dialog.js";

// Past this many, the search field finds the rest.
const MOST_LISTED = 50;
const FEWEST_TO_SEARCH = 12;

/** @param {App} app */
export function mountPeople(app) {
  const name = find("#name", HTMLInputElement);
  const search = find("#find-player", HTMLInputElement);
  const list = new PlayerList(app, find("#players"));
  const dialog = mountDialog("people", (open) => {
    app.demand(dialog, open ? { everyone: true } : null);
    name.value = app.room?.you.name ?? "";
    show();
  });

  function show() {
    if (!app.room) return;
    const { you, players } = app.room;
    const count = String(players.count || "");
    find("#you").replaceChildren(nameOf(you));
    find("#greeting").replaceChildren("You are ", nameOf(you), ".");
    setText(find("#head-count"), count);
    find("#open-people").setAttribute("aria-label", `${you.name} ${count}: who is here`);
    if (!dialog.open) return;
    const watching = Math.max(players.viewers - players.count, 0);
    setText(
      find("#crowd"),
      counted(players.count, "player") + (watching ? `, and ${watching} watching` : ""),
    );
    search.hidden = players.count < FEWEST_TO_SEARCH && !search.value;
    const wanted = search.value.trim().toLowerCase();
    const found = players.list.filter((player) => player.name.toLowerCase().includes(wanted));
    list.show(found.slice(0, MOST_LISTED), app.room);
  }
  app.on("room", (_room, notice) => notice !== "scene" && show());
  search.oninput = show;

  find("#rename").onsubmit = (event) => {
    event.preventDefault();
    app.session.rename(name.value);
    dialog.close();
  };
}

/** Keeps each row that has not changed, so that a busy room does not steal focus or a click. */
class PlayerList {
  /** @type {Map<string, HTMLElement>} By all that the row shows. */
  #rows = new Map();

  /** @param {App} app @param {HTMLElement} element */
  constructor(app, element) {
    this.app = app;
    this.element = element;
  }

  /** @param {Player[]} players @param {Room} room */
  show(players, room) {
    const rows = new Map();
    for (const player of players) {
      const key = JSON.stringify([player, room.you.id, room.you.host, Boolean(room.match)]);
      rows.set(key, this.#rows.get(key) ?? this.#row(player, room));
    }
    for (const [key, row] of this.#rows) if (!rows.has(key)) row.remove();
    [...rows.values()].forEach((row, index) => {
      const there = this.element.children[index] ?? null;
      if (there !== row) this.element.insertBefore(row, there);
    });
    this.#rows = rows;
  }

  /** @param {Player} player @param {Room} room */
  #row(player, { you, match }) {
    const { id, name, host, ball, team } = player;
    const notes = [
      team !== null && match?.teams[team].symbol,
      id === you.id && "you",
      host && "host",
      ball && `ball ${ball}`,
    ];
    const note = el("span", { className: "hint" }, notes.filter(Boolean).join(" · "));
    const row = el("li", {}, el("div", {}, nameOf(player), note));
    /** @param {string} label @param {string} type @param {object} [members] */
    const button = (label, type, members) => {
      const onclick = () => this.app.command({ type, player: id, ...members });
      return el("button", { onclick, ariaLabel: `${label}: ${name}` }, label);
    };
    if (you.host && id !== you.id) {
      row.append(
        button(host ? "Make guest" : "Make host", "promote", { host: !host }),
        button("Remove", "remove"),
      );
    }
    return row;
  }
}
