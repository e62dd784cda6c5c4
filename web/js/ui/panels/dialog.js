import { find } from "../dom.js";

/**
 * Wires the dialog `#name` to its button, `#open-name`.
 * @param {string} name @param {(open: boolean) => void} [onToggle]
 */
export function mountDialog(name, onToggle) {
  const dialog = find(`#${name}`, HTMLDialogElement);
  find(`#open-${name}`).onclick = () => {
    dialog.showModal();
    onToggle?.(true);
  };
  dialog.onclose = () => onToggle?.(dialog.open);
  dialog.onclick = ({ target }) => {
    if (/** @type {Element} */ (target).closest("[data-close]")) dialog.close();
  };
  // A press on the backdrop is reported as one on the dialog, outside its box.
  dialog.onpointerdown = ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
  };
  return dialog;
}
