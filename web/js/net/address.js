// What the page's own address says: which server, which room, and which form of the page.

export const MAIN_ROOM = "main";

export class Address {
  /** @param {string} href */
  constructor(href) {
    this.page = new URL(href);
    const query = this.page.searchParams;
    this.room = query.get("room") || MAIN_ROOM;
    const view = query.get("view");
    /** @type {"player" | "stage" | "controller"} */
    this.view = view === "stage" || view === "controller" ? view : "player";
    this.transparent = this.view === "stage" && query.has("transparent");
    this.key = new URLSearchParams(this.page.hash.slice(1)).get("key");
    const server = query.get("server");
    /** The folder that holds the socket, ending in a slash. */
    this.server = server ? serverFolder(server) : new URL(".", this.page).href;
  }

  /** @param {Record<string, string>} query */
  socket(query) {
    return this.#onServer("ws", query).replace(/^http/, "ws");
  }

  qrCode() {
    return this.#onServer("qr.svg", {});
  }

  /**
   * A link to this page, with no key, in another form or room.
   * @param {Record<string, string>} [query]
   */
  link(query = {}) {
    const server = this.page.searchParams.get("server");
    const members = new URLSearchParams({ ...(server && { server }), room: this.room, ...query });
    if (members.get("room") === MAIN_ROOM) members.delete("room");
    const link = new URL(this.page.pathname, this.page);
    link.search = members.toString();
    return link.href;
  }

  /** @param {string} path @param {Record<string, string>} query */
  #onServer(path, query) {
    return `${this.server}${path}?${new URLSearchParams({ room: this.room, ...query })}`;
  }
}

/** @param {string} text */
function serverFolder(text) {
  if (!/^(http|ws)s?:\/\/[^/]/.test(text)) {
    throw new Error(`?server= is "${text}"; it must be a link such as https://example.org/`);
  }
  const { origin, pathname } = new URL(text.replace(/^ws/, "http"));
  return origin + pathname.replace(/\/?$/, "/");
}
