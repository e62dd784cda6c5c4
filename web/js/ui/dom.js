// Small helpers for elements. Text goes in as text, never as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {(Node | string)[]} children
 */
export function el(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (element);
}

/**
 * An element that index.html is known to hold.
 * @template {Element} [Kind=HTMLElement]
 * @param {string} selector
 * @param {new () => Kind} [kind] Its class, where the caller needs more than an HTMLElement.
 * @returns {Kind}
 */
export function find(selector, kind) {
  const element = document.querySelector(selector);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`the page has no ${selector}`);
  return /** @type {Kind} */ (element);
}

/** @param {string} selector */
export const findAll = (selector) =>
  /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/**
 * Leaves equal text alone, so that a screen reader does not say it again.
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @template {HTMLElement} Kind @param {Kind} element @param {string} color */
export function tint(element, color) {
  element.style.setProperty("--color", color);
  return element;
}

/**
 * A name in its player's colour; `bdi` keeps a right-to-left one from reordering the line.
 * @param {{name: string, color: string}} player
 */
export const nameOf = ({ name, color }) => tint(el("bdi", { className: "name" }, name), color);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * For screen readers alone.
 * @param {string} text
 */
export const announce = (text) => setText(find("#announcer"), text);

/**
 * The clipboard API needs a secure context, which a LAN address is not; copying a selection
 * works everywhere.
 * @param {string} text @param {HTMLElement} button The one pressed, which may be in a modal dialog.
 */
export function copyText(text, button) {
  const field = el("input", { value: text, className: "unseen", readOnly: true });
  button.after(field);
  field.focus();
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  button.focus();
  return copied;
}

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
