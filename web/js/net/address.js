// What the page's own address says: which server, which room, and which form of the page.

export const MAIN_ROOM = "main";

/** @param {string} link */
export const isLoopback = (link) =>
  /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(link).hostname);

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
    /** Why there is no connecting with this address, or "". */
    this.problem = problemWith(this.server, this.page);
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
  try {
    const { origin, pathname } = new URL(text.replace(/^ws/, "http"));
    return origin + pathname.replace(/\/?$/, "/");
  } catch {
    return "";
  }
}

/** @param {string} server @param {URL} page */
function problemWith(server, page) {
  if (!server.startsWith("http")) return "?server= must be a link, such as https://example.org/";
  const barred = page.protocol === "https:" && server.startsWith("http:") && !isLoopback(server);
  return barred ? "A page on https can only reach a server on https" : "";
}
