// Joins a table's buttons, keys and link to entries.js, which decides, and shows what it says.
// The server draws everything and knows the rules: no script adds dice or tests for a 7.

import { Entries, idOf, isThrow, OVERTAKEN } from "./entries.js";
import { EntryShelf } from "./entry-shelf.js";
import { all, one } from "./find.js";
import { onDevice } from "./kept.js";
import { newSender, post } from "./link.js";
import { complain, sentence } from "./messages.js";

/**
 * @typedef {import("./entries.js").Entry} Entry
 * @typedef {import("./entries.js").Shown & {current: string | null}} Shown
 */

const FIRST_PATIENCE = 2500; // and twice as long each time, in case the link is merely slow
const MOST_PATIENCE = 20_000;
const PAUSE = 400;
const BUTTONS = "#controls button, #steps form button, #outbox button, dialog button";
const BOXES = /** @type {const} */ (["total", "answer"]);

export class Controls {
  /** @type {Map<string, {form: HTMLFormElement, resolve: (reply: object) => void}>} by entry */
  #forms = new Map();
  #sending = false;
  #slow = false;
  #timer = 0;
  #redrawn = new MutationObserver(() => this.draw());
  #table;
  #shown;
  #hear;
  #signal;
  #shelf;
  #entries;

  /**
   * @param {HTMLElement} table
   * @param {Shown} shown
   * @param {(reply: object, move: string) => void} hear
   * @param {AbortSignal} signal
   */
  constructor(table, shown, hear, signal) {
    this.#table = table;
    this.#shown = shown;
    this.#hear = hear;
    this.#signal = signal;
    this.#shelf = new EntryShelf(table.dataset.url ?? "");
    this.#entries = new Entries({ shelf: this.#shelf, sender: newSender(), now: Date.now, shown });
    table.classList.toggle("takes-totals", onDevice.get("pad") === "totals");

    this.#redrawn.observe(table, { subtree: true, childList: true, attributeFilter: ["open", "class"] });
    table.addEventListener("click", (event) => this.#onTap(event), { capture: true });
    table.addEventListener("input", ({ target }) => {
      for (const move of BOXES) if (target instanceof HTMLInputElement && target.id === move) this.#entries.type(move, target.value);
      this.draw();
    });
    const wake = () => document.hidden || this.go();
    addEventListener("storage", wake, { signal });
    document.addEventListener("visibilitychange", wake, { signal });
    addEventListener("beforeunload", (event) => this.#entries.waiting.length && !this.#shelf.lasts && event.preventDefault(), { signal });
    signal.addEventListener("abort", () => {
      clearTimeout(this.#timer);
      this.#redrawn.disconnect();
    });
  }

  /** The move that this device has on its way. */
  get ownMove() {
    return this.#entries.waiting.find((entry) => entry.sent)?.values.move;
  }

  /**
   * @param {Shown} shown
   * @param {number} rest
   */
  show(shown, rest) {
    this.#shown = shown;
    this.#entries.show(shown, rest);
    this.go();
  }

  /** Controls are about to change though the game has not, as at each small step. */
  surprise() {
    this.#entries.surprise();
  }

  /** At a projector, one key does whatever comes next. */
  lead() {
    const button = this.#table.querySelector("#show-me, #roll");
    if (button instanceof HTMLElement) this.#press(button);
  }

  /** @param {"total" | "answer"} move */
  enter(move) {
    this.#entries.enter(move);
    this.go();
  }

  /**
   * Resolves once it is saved or refused. A refusal is its dialog's to show, if that is open.
   * @param {import("./entries.js").Move} move
   * @param {HTMLFormElement} form
   */
  submit(move, form) {
    const entry = this.#entries.press(move, { label: one("button.main", form).textContent.trim() });
    return new Promise((resolve) => {
      if (entry) this.#forms.set(idOf(entry), { form, resolve });
      this.go();
    });
  }

  /** @param {KeyboardEvent} event */
  onKey({ key, repeat, target }) {
    const inABox = target instanceof HTMLElement && target.matches("input:not([type=checkbox]), select");
    const box = this.#table.querySelector("#answer, .takes-totals #total");
    if (key === "Escape" || (key === "Backspace" && !box)) this.#entries.clear();
    else if (/^[?？؟]$/.test(key) && this.#table.querySelector("#show-me")) this.#press(one("#show-me"));
    else if (inABox) return;
    else if (box instanceof HTMLElement) {
      if (/^([\d+]|Backspace)$/.test(key)) box.focus();
    } else if (/^[1-6]$/.test(key) && !repeat && this.#table.querySelector("[data-rolls]")) this.#entries.typeDie(key);
    this.go();
  }

  /** Sends whatever can be sent, one at a time. */
  async go() {
    if (this.#sending) return this.#entries.look() && this.draw();
    this.#sending = true;
    for (let entry, patience = FIRST_PATIENCE; (entry = this.#entries.next()); ) {
      this.draw();
      const reply = await post(this.#table.dataset.moves, entry.values, patience);
      if (this.#signal.aborted) return;
      this.#slow = !reply;
      patience = reply ? FIRST_PATIENCE : Math.min(2 * patience, MOST_PATIENCE);
      if (reply) {
        this.#hear(reply, entry.values.move);
        this.#entries.heard(entry, reply);
      } else await new Promise((resume) => setTimeout(resume, PAUSE));
    }
    this.#sending = this.#slow = false;
    this.draw();
  }

  draw() {
    if (this.#signal.aborted) return;
    this.#answerForms();
    this.#drawWaiting();
    this.#drawTyped();
    const buttons = /** @type {HTMLButtonElement[]} */ (all(BUTTONS, this.#table));
    const top = all("dialog[open]", this.#table).at(-1) ?? this.#table;
    this.#entries.inReach(buttons.filter((button) => top.contains(button) && button.getClientRects().length));
    // Before they are marked, or a rest that ended in between would be marked for ever.
    const rest = this.#entries.nextRestEnds;
    // Not `disabled`, which would lose the keyboard's focus.
    for (const button of buttons) write(button, "ariaDisabled", String(!top.contains(button) || !this.#entries.takesATap(button, moveOf(button))));
    clearTimeout(this.#timer);
    if (rest < Infinity) this.#timer = setTimeout(() => this.draw(), rest);
    this.#redrawn.takeRecords();
  }

  /** @param {MouseEvent} event */
  #onTap(event) {
    const target = /** @type {Element} */ (event.target);
    const button = target.closest("#felt .felt:not(.asking) .thrown") ? document.getElementById("roll") : target.closest("button");
    if (!button) return;
    const isEnterInABox = event.detail === 0 && document.activeElement instanceof HTMLInputElement;
    if (button.ariaDisabled === "true" && !isEnterInABox) {
      event.preventDefault();
      event.stopPropagation();
    } else this.#press(button);
  }

  /** @param {HTMLElement} button */
  #press(button) {
    const entries = this.#entries;
    const { move, rolls, fill = "{}" } = button.dataset;
    const asked = entries.held?.why === "refused" ? entries.held.entry : (entries.doubted ?? entries.held?.entry);
    const label = (button.ariaLabel ?? button.textContent).trim();
    if (rolls) entries.press({ move: "dice", rolls }, { control: button });
    else if (move) entries.press({ move, ...JSON.parse(fill) }, { control: button, label });
    else if (button.id === "other-pad") {
      entries.clear();
      onDevice.set("pad", this.#table.classList.toggle("takes-totals") ? "totals" : "rolls");
    } else if (button.id === "outbox-insist" && asked) entries.insist(asked);
    else if (button.id === "outbox-drop" && asked) entries.drop(...(asked.doubted ? [asked] : entries.waiting.filter(isThrow)));
    else if (button.id === "outbox-close") entries.drop(...entries.waiting.filter(isNotice));
    else return;
    this.go();
  }

  #answerForms() {
    for (const [id, { form, resolve }] of this.#forms) {
      const entry = this.#entries.waiting.find((each) => idOf(each) === id);
      if (entry && !entry.refusal) continue;
      const isOpen = form.closest("dialog")?.open;
      if (entry && isOpen) this.#entries.drop(entry);
      this.#forms.delete(id);
      resolve(entry ? { error: isOpen ? entry.refusal : "" } : {});
    }
  }

  #drawWaiting() {
    const { waiting, held, doubted } = this.#entries;
    const refused = held?.why === "refused" ? held.entry : null;
    const notices = waiting.filter(isNotice);
    const others = waiting.filter((entry) => !isNotice(entry) && !(refused && isThrow(entry)));
    const going = held?.why === "sum" && others.every(isThrow) ? "afterTheSum" : this.#slow ? "stillTrying" : "onItsWay";
    const words = [
      ...notices.map((entry) => notSaved([entry])),
      refused && notSaved(waiting.filter(isThrow)),
      others.length && sentence(going, { entries: namesOf(others) }),
      doubted && !refused && sentence("sameAgain", { entry: namesOf([doubted]) }),
    ].filter(Boolean);

    const bar = one("#outbox", this.#table);
    const { yours, asking, current } = this.#shown;
    write(one("#outbox-insist", bar), "hidden", refused ? !yours || asking : !doubted);
    write(one("#outbox-drop", bar), "hidden", !(held || doubted));
    write(one("#outbox-close", bar), "hidden", !notices.length);
    // The dice may have passed meanwhile, so the button says who would get it.
    write(one("#outbox-insist", bar), "textContent", refused ? sentence("enterFor", { name: current }) : sentence("yesAgain"));
    write(one("#outbox-drop", bar), "textContent", sentence(doubted && !refused ? "noOnce" : "leaveOut"));
    write(one("p", bar), "textContent", words.join(" "));
    // A screen reader hears of trouble, and not of every entry.
    one("p", bar).ariaLive = held || doubted || notices.length || this.#slow ? "assertive" : "off";
    bar.classList.toggle("refused", Boolean(refused || notices.length));
    bar.classList.toggle("aside", asking);
    for (const { form } of this.#forms.values()) if (this.#slow) complain(words.join(" "), form, true);
  }

  #drawTyped() {
    for (const move of BOXES) {
      const box = document.getElementById(move);
      const text = this.#entries.typed(move);
      if (!(box instanceof HTMLInputElement) || box.value === text) continue;
      box.value = text;
      box.setSelectionRange(0, text.length); // it was refused, and typing should replace it
    }
    const die = this.#entries.typed("dice");
    for (const key of all("[data-rolls]", this.#table)) key.classList.toggle("ruled-out", !key.dataset.rolls?.includes(die));
  }
}

/** @param {HTMLButtonElement} button */
function moveOf({ dataset, type, form }) {
  const ofItsForm = type === "submit" || "key" in dataset ? form?.dataset.move : "";
  return dataset.move ?? dataset.with ?? (dataset.rolls ? "dice" : (ofItsForm ?? ""));
}

/** @param {Entry} entry refused with no throw lost, so that it is enough to say so */
const isNotice = (entry) => Boolean(entry.refusal) && !isThrow(entry);

/** @param {Entry[]} entries */
function notSaved(entries) {
  const { refusal } = entries[0];
  return sentence("notSaved", { entries: namesOf(entries), reason: refusal === OVERTAKEN ? sentence("overtaken") : refusal });
}

/** @param {Entry[]} entries */
function namesOf(entries) {
  const names = entries.map(({ label, values }) => {
    const [first, second] = String(values.rolls).split(" ");
    if (values.move === "dice") return sentence("entryDice", { first, second });
    const key = { total: "entryTotal", typed: "entryTotal", answer: "entryAnswer", fix: "entryFix" }[values.move];
    return key ? sentence(key, values) : label;
  });
  return names.join(sentence("between"));
}

/**
 * Only if it differs, or the page would be restyled and a screen reader would say it again.
 * @template {keyof HTMLElement} Property
 * @param {HTMLElement} place
 * @param {Property} property
 * @param {HTMLElement[Property]} value
 */
function write(place, property, value) {
  if (place[property] !== value) place[property] = value;
}
