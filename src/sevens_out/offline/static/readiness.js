// Being ready for no network: fetching the later parts, and showing the grown-ups what is lacking.

import { all, one } from "./find.js";
import { complain, sentence } from "./messages.js";
import { fetchPart, isKept, laterParts } from "./parts.js";

/** @typedef {{name: string, size: number, purposes: string[]}} Part */

// In milliseconds. Until the first roll, the network is left alone while anybody is busy.
const QUIET = { tap: 4000, typing: 20_000 };
const TRY_AGAIN = { first: 3000, most: 60_000 };

/** @type {Part[]} */
const PARTS = laterParts();
const isForPrinting = (/** @type {Part} */ { purposes }) => purposes.join() === "printing";

let busyUntil = 0;
let canWait = true;
let cannotKeep = false; // the device is full, or this window keeps nothing

const busyFor = (/** @type {number} */ time) => () => (busyUntil = Math.max(busyUntil, Date.now() + time));
addEventListener("input", busyFor(QUIET.typing));
addEventListener("pointerdown", busyFor(QUIET.tap));
addEventListener("submit", () => (busyUntil = Date.now() + QUIET.tap), { capture: true });

/** The first roll has been made, or a grown-up is waiting for the parts. */
export const stopWaiting = () => (canWait = false);

/** All but printing. It goes on until they have come. */
export async function fetchLaterParts() {
  busyFor(QUIET.tap)();
  for (let wait = TRY_AGAIN.first, failed = true; failed; wait = Math.min(2 * wait, TRY_AGAIN.most)) {
    failed = false;
    for (const { name } of (await missingParts()).filter((part) => !isForPrinting(part))) {
      while (canWait && Date.now() < busyUntil) await pause(200);
      if (!(await fetchPart(name).catch(() => null))) failed = true;
      else if (!(await isKept(name))) {
        cannotKeep = true;
        return drawReadiness();
      }
      drawReadiness();
    }
    if (failed) await pause(wait);
  }
}

export function wireReadiness() {
  if (!document.querySelector("#readiness")) return;
  stopWaiting();
  one("#fetch-printing").addEventListener("click", fetchPrinting);
  navigator.serviceWorker?.ready.then(drawReadiness);
  drawReadiness();
}

async function drawReadiness() {
  const card = document.querySelector("#readiness");
  if (!card) return;
  const missing = await missingParts();
  const lacking = new Set(missing.flatMap((part) => part.purposes));
  if (!(await navigator.serviceWorker?.getRegistration().catch(() => null))?.active) lacking.add("playing");
  const items = all("[data-purpose]", card);
  for (const item of items) item.hidden = !lacking.has(item.dataset.purpose ?? "");
  const states = [items.every((item) => item.hidden) ? "ready" : "lacking", missing.some(isForPrinting) ? "no-printing" : "printing", cannotKeep && "cannot-keep"];
  for (const note of all("[data-if]", card)) note.hidden = !states.includes(note.dataset.if ?? "");
  one("[data-size]", card).textContent = String(Math.ceil(sizeOf(missing.filter(isForPrinting)) / 1e6));
}

async function fetchPrinting() {
  const [button, bar] = [one("#fetch-printing"), /** @type {HTMLProgressElement} */ (one("#readiness progress"))];
  [button.hidden, bar.hidden] = [true, false];
  const wanted = (await missingParts()).filter(isForPrinting);
  try {
    for (const [place, { name }] of wanted.entries()) {
      await fetchPart(name, (bytes) => (bar.value = (sizeOf(wanted.slice(0, place)) + bytes) / sizeOf(wanted)));
      cannotKeep = !(await isKept(name));
      if (cannotKeep) break;
    }
  } catch {
    complain(sentence("downloadStopped"));
  }
  [button.hidden, bar.hidden] = [false, true];
  drawReadiness();
}

async function missingParts() {
  const kept = await Promise.all(PARTS.map(({ name }) => isKept(name)));
  return PARTS.filter((_, place) => !kept[place]);
}

/** @param {Part[]} parts */
const sizeOf = (parts) => parts.reduce((sum, { size }) => sum + size, 0);

/** @param {number} time or less, if the network comes back */
function pause(time) {
  const signal = AbortSignal.timeout(time);
  return new Promise((resume) => {
    addEventListener("online", resume, { signal });
    setTimeout(resume, time);
  });
}
