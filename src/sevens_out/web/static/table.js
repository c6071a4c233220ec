// A game's page: following the server, and sending moves.

import { openDialog, wireControls } from "./controls.js";
import { morph } from "./morph.js";
import { play } from "./sound.js";
import { complain, post } from "./talk.js";

// A double tap can carry a fresh revision, so controls rest for a moment after each change.
const REST = { roll: 400, handOver: 1200, finish: 2500 };
const RETRY = 1000;
const SILENCE = 13_000; // two heartbeats missed

const table = document.querySelector("#table");
const path = `/games/${table.dataset.game}`;
const drawn = {};
let revision = Number(table.dataset.revision);
let stream, streamTimer, restTimer;
let offline = false;
let resting = false;
let sending = false;

async function move(values) {
  if (sending) return {};
  sending = true;
  markControls();
  // A dialog may bring the revision that it was opened on.
  const shown = Number(values.revision ?? revision);
  const reply = await post(`${path}/moves${location.search}`, { ...values, revision: shown });
  sending = false;
  if (reply.update) show(reply.update);
  markControls();
  return reply;
}

/** Real dice: one face from each row makes a roll. */
async function pickDie(button) {
  for (const face of button.parentNode.children) face.ariaPressed = String(face === button);
  const picked = [...table.querySelectorAll(".pad [aria-pressed=true]")];
  if (picked.length < 2) return;
  const reply = await move({ move: "dice", rolls: picked.map((face) => face.dataset.face).join(" ") });
  for (const face of picked) face.ariaPressed = "false";
  complain(reply.error ?? "");
}

/** True once per tab for a device with no seat, so that a watcher isn't asked again. */
function isNewGuest() {
  if (!("unseated" in table.dataset) || sessionStorage.getItem(path)) return false;
  sessionStorage.setItem(path, "asked");
  return true;
}

function show(update) {
  if (update.revision < revision) return;
  if (update.rematch && String(update.rematch) !== table.dataset.rematch) {
    location.assign(`/games/${update.rematch}`);
  }
  redraw(update.parts);
  if (update.revision > revision) {
    revision = table.dataset.revision = update.revision;
    document.querySelector("#warning")?.remove();
    document.querySelector("#announcer").textContent = update.say;
    play(update.sound);
    rest(update.sound === "win" ? REST.finish : update.handOver ? REST.handOver : REST.roll);
  }
  markControls();
}

function redraw(parts) {
  const focused = document.activeElement;
  const home = focused.closest("#controls");
  for (const [id, html] of Object.entries(parts)) {
    if (drawn[id] !== html) morph(document.getElementById(id), (drawn[id] = html));
  }
  if (!focused.isConnected) {
    const first = home?.querySelector("[data-first], #roll, [data-face]");
    const same = first?.matches("[data-first]") ? null : document.getElementById(focused.id);
    (same ?? first ?? home)?.focus({ preventScroll: true });
  }
  followRolls();
}

function followRolls() {
  for (const rolls of table.querySelectorAll("[data-follow]")) rolls.scrollLeft = rolls.scrollWidth;
}

function rest(time) {
  resting = true;
  clearTimeout(restTimer);
  restTimer = setTimeout(() => {
    resting = false;
    markControls();
  }, time);
}

// aria-disabled, because a disabled button would lose the keyboard's focus.
function markControls() {
  for (const control of table.querySelectorAll("[data-guarded]")) {
    const waiting = control.closest("[data-waiting]") !== null;
    control.ariaDisabled = String(offline || resting || sending || waiting);
  }
}

function setOffline(isOffline) {
  if (offline === isOffline) return;
  offline = isOffline;
  table.classList.toggle("is-offline", offline);
  document.querySelector("#offline").textContent = offline ? "Offline. Reconnecting… Your game is safe." : "";
  markControls();
}

function disconnect() {
  stream?.close();
  clearTimeout(streamTimer);
}

// A browser allows six connections to a host, so a hidden tab gives its stream up.
function connect() {
  disconnect();
  if (document.hidden) return;
  stream = new EventSource(`${path}/events${location.search}`);
  stream.onmessage = ({ data }) => {
    expectMore();
    setOffline(false);
    show(JSON.parse(data));
  };
  stream.addEventListener("heartbeat", expectMore);
  stream.onerror = () => {
    // CLOSED, not CONNECTING, means that the server answered and said no.
    if (stream.readyState === EventSource.CLOSED) reloadIfShutOut();
    lost();
  };
  expectMore();
}

// A locked phone or a lost Wi-Fi can end a stream without any error.
function expectMore() {
  clearTimeout(streamTimer);
  streamTimer = setTimeout(lost, SILENCE);
}

function lost() {
  disconnect();
  setOffline(true);
  streamTimer = setTimeout(connect, RETRY);
}

async function reloadIfShutOut() {
  const response = await fetch(path, { method: "HEAD" }).catch(() => null);
  if ([403, 404].includes(response?.status)) location.reload();
}

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault(); // a held key is one press
  if (event.key === "?") document.querySelector("#show-me")?.click();
  if (event.target.closest("dialog, input, select") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (/^\d$/.test(event.key)) document.querySelector("#answer")?.focus();
  if (/^[1-6]$/.test(event.key) && !event.repeat) {
    const row = table.querySelector(".pad :first-child > [aria-pressed=true]") ? "second" : "first";
    document.getElementById(`${row}-${event.key}`)?.click();
  }
});
document.addEventListener("visibilitychange", connect);
addEventListener("pageshow", (event) => event.persisted && connect());
addEventListener("pagehide", disconnect);
addEventListener("online", connect);
addEventListener("offline", lost);

wireControls({ move, pickDie, revision: () => revision });
markControls();
followRolls();
connect();
if (isNewGuest()) openDialog("players-dialog");
