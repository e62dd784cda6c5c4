import { App } from "./app.js";
import { Address } from "./net/address.js";
import { isFinal } from "./net/connection.js";
import { mountPage } from "./ui/page.js";
import { showBanner } from "./ui/panels/status.js";

/**
 * The running page, for scripts and the browser's console: `(await import("./js/main.js")).app`.
 */
export const app = new App(takeAddress());
mountPage(app);
if (app.address.problem) showBanner("This link is wrong", app.address.problem);
else stayConnected(app.session);

/** Reads the address bar, and clears the key from it before anyone can see or share it. */
function takeAddress() {
  const address = new Address(location.href);
  history.replaceState(null, "", location.pathname + location.search);
  return address;
}

/** @param {App["session"]} session */
function stayConnected(session) {
  const { connection } = session;
  if (session.address.key) session.useKey(session.address.key);
  else connection.open();

  // A phone that wakes or finds its network should not wait out the back-off.
  const retry = () => document.hidden || isFinal(connection.status) || connection.open();
  addEventListener("online", retry);
  document.addEventListener("visibilitychange", retry);

  // Pasting the host link over the guest link changes only the fragment, which loads no page.
  addEventListener("hashchange", () => {
    const { key } = takeAddress();
    if (key) session.useKey(key);
  });
}
