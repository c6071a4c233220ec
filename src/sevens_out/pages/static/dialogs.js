// Dialogs, and our own keypads. A button's data-fill gives a dialog its inputs and its texts.

import { complain } from "./messages.js";

const filled = new WeakMap();
const ONE_KEY = /\s*\+\s*$|[^\d+]*\d?[^\d+]*$/; // a plus, or a digit with the spaces round it

export function openDialog(id, fill = {}, opener = null) {
  const dialog = document.getElementById(id);
  // A dialog that is opened from another is about the same thing.
  const values = { ...filled.get(opener?.closest("dialog")), ...fill };
  const each = (selector, action) => dialog.querySelectorAll(selector).forEach(action);
  each("form", (form) => form.reset());
  for (const [name, value] of Object.entries(values)) {
    each(`[name="${name}"]`, (input) => (input.type === "radio" ? (input.checked = input.value === value) : (input.value = value)));
    each(`[data-shows="${name}"]`, (text) => (text.textContent = value));
    each(`[data-if="${name}"]`, (note) => (note.hidden = !value));
    each(`[data-not="${name}"] option`, (option) => (option.hidden = option.disabled = option.value === value));
  }
  filled.set(dialog, values);
  complain("", dialog);
  dialog.showModal();
}

/** A key goes in at the caret. The empty key erases what is selected, or the key before it. */
export function pressKey(key, form) {
  const input = form.querySelector("[inputmode=none]");
  const [before, after] = [input.value.slice(0, input.selectionStart), input.value.slice(input.selectionEnd)];
  const erases = !key && input.selectionStart === input.selectionEnd;
  const start = (erases ? before.replace(ONE_KEY, "") : before + key).trimStart();
  input.value = start ? start + after : after.replace(/^\D+/, "");
  input.setSelectionRange(start.length, start.length);
  if (!after) input.scrollLeft = input.scrollWidth;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}
