// The small steps through a missed sum. They belong to this screen, and nothing is recorded.

import { placePieces } from "./board.js";
import { play } from "./sound.js";
import { say } from "./speech.js";

const TO_SEE_IT_RIGHT = 1100;
const MISSES_BEFORE_CHOICES = 2;

export class Steps {
  /** @type {HTMLTemplateElement[]} */
  #left = [];
  #misses = 0;
  #timer = 0;
  #place;
  #tell;

  /**
   * @param {HTMLElement} place
   * @param {{stepped: () => void, done: () => void}} tell
   * @param {AbortSignal} signal
   */
  constructor(place, tell, signal) {
    this.#place = place;
    this.#tell = tell;
    place.addEventListener("submit", (event) => {
      event.preventDefault();
      const choice = this.#isPicking ? /** @type {HTMLButtonElement} */ (event.submitter) : null;
      this.#check((choice ?? this.#box).value.trim(), choice);
    });
    place.addEventListener("click", ({ target }) => {
      if (target === place.querySelector("#pass-steps")) this.#end();
      if (target === place.querySelector("#next-step")) this.lead();
    });
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  get isOpen() {
    return this.#left.length > 0;
  }

  /** @param {string} html a template for each step */
  begin(html) {
    this.#place.innerHTML = html;
    this.#left = [...this.#place.querySelectorAll("template")];
    this.#show();
  }

  /** @param {KeyboardEvent} event */
  onKey({ key }) {
    if (key === "Escape") this.#end();
    else if (/^\d$/.test(key)) this.#box?.focus();
  }

  /** At a projector nobody types: one press shows a step's answer, and the next goes on. */
  lead() {
    if (this.#place.querySelector(".right")) this.#next();
    else this.#reveal(Number(this.#left[0].dataset.answer));
  }

  get #form() {
    return /** @type {HTMLFormElement} */ (this.#place.querySelector("form"));
  }

  get #box() {
    return /** @type {HTMLInputElement} */ (this.#place.querySelector("input"));
  }

  get #isPicking() {
    return this.#form.classList.contains("picking");
  }

  #show() {
    this.#misses = this.#timer = 0;
    this.#place.replaceChildren(this.#left[0].content);
    placePieces(this.#place);
    this.#ask();
  }

  #ask() {
    this.#tell.stepped();
    const task = this.#place.querySelector(".words")?.textContent ?? "";
    const announcer = /** @type {HTMLElement} */ (document.querySelector("#announcer"));
    announcer.textContent = task;
    say(task);
    ((!this.#isPicking && this.#box) || this.#form).focus({ preventScroll: true });
  }

  /**
   * @param {string} given
   * @param {HTMLButtonElement | null} choice the button that gave it, if any
   */
  #check(given, choice) {
    if (!given || this.#timer) return;
    if (Number(given) === Number(this.#left[0].dataset.answer)) this.#goOn(Number(given));
    else this.#miss(choice);
  }

  /** @param {HTMLButtonElement | null} choice */
  #miss(choice) {
    if (choice) choice.disabled = true;
    this.#box.value = "";
    this.#misses += 1;
    if (this.#misses >= MISSES_BEFORE_CHOICES) this.#form.classList.add("picking");
    this.#place.querySelector(".picture-place")?.animate({ translate: ["0", "-3%", "3%", "0"] }, 300);
    this.#ask();
  }

  /** @param {number} answer */
  #goOn(answer) {
    this.#reveal(answer);
    this.#timer = setTimeout(() => this.#next(), TO_SEE_IT_RIGHT);
  }

  #next() {
    this.#left.shift();
    if (this.isOpen) this.#show();
    else this.#end();
  }

  /** @param {number} answer */
  #reveal(answer) {
    const unknown = this.#place.querySelector(".equation b");
    if (unknown) unknown.textContent = String(answer);
    const whole = this.#left.length === 1 && this.#place.querySelector(".above");
    if (whole) whole.textContent = whole.textContent.replace("?", String(answer));
    this.#place.querySelector(".felt")?.classList.add("right");
    play("right");
    say(String(answer));
  }

  #end() {
    clearTimeout(this.#timer);
    this.#left = [];
    this.#place.replaceChildren();
    this.#tell.done();
  }
}
