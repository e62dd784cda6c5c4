import { el } from "../ui/dom.js";
import { button } from "./widgets.js";

/**
 * A row of tabs, worked by the arrow keys, and a page for each.
 * @param {Record<string, Node[]>} contents
 */
export function tabs(contents) {
  const names = Object.keys(contents);
  const pages = names.map((name) =>
    el(
      "div",
      { className: "lab-page lab-stack", role: "tabpanel", ariaLabel: name, tabIndex: 0 },
      ...contents[name],
    ),
  );
  const buttons = names.map((name, i) =>
    Object.assign(
      button(name, () => choose(i)),
      { role: "tab" },
    ),
  );
  const list = el("div", { className: "lab-tabs", role: "tablist", ariaLabel: "Lab" }, ...buttons);
  let chosen = 0;

  /** @param {number} index */
  function choose(index) {
    chosen = (index + names.length) % names.length;
    buttons.forEach((tab, i) => {
      tab.ariaSelected = `${i === chosen}`;
      tab.tabIndex = i === chosen ? 0 : -1;
      pages[i].hidden = i !== chosen;
    });
  }
  list.onkeydown = (event) => {
    const index = { ArrowLeft: chosen - 1, ArrowRight: chosen + 1, Home: 0, End: -1 }[event.key];
    if (index === undefined) return;
    event.preventDefault();
    choose(index);
    buttons[chosen].focus();
  };
  choose(0);
  return [list, ...pages];
}
