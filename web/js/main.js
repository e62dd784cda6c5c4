import { App } from "./app.js";
import { Address } from "./net/address.js";
import { isFinal } from "./net/connection.js";
import { mountPage } from "./ui/page.js";
import { showBanner } from "./ui/panels/status.js";

/** The running page, for scripts and the browser's console: `(await import("./js/main.js")).app`. */
export const app = new App(takeAddress());
mountPage(app);

const { connection } = app.session;
connection.open();

// A phone that wakes or finds its network should not wait out the back-off.
const retry = () => document.hidden || isFinal(connection.status) || connection.open();
addEventListener("online", retry);
document.addEventListener("visibilitychange", retry);

// Pasting the host link over the guest link changes only the fragment, which loads no page.
addEventListener("hashchange", () => {
  const { key } = takeAddress();
  if (key) app.session.useKey(key);
});

/** Reads the address bar, and clears the key from it before anyone can see or share it. */
function takeAddress() {
  const { href, pathname, search } = location;
  history.replaceState(null, "", pathname + search);
  try {
    return new Address(href);
  } catch (error) {
    showBanner("This link is wrong", /** @type {Error} */ (error).message);
    throw error;
  }
}
