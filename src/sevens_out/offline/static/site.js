// Where the site starts: the worker, what is said while it starts, updates, and installing.

import { forgetFirstPage, rememberFirstPage } from "./first-page.js";
import { inTab } from "./kept.js";
import { link } from "./link.js";
import { fetchLaterParts, stopWaiting } from "./readiness.js";
import { startRouter } from "./router.js";
import { WorkerLink } from "./worker-link.js";

const GIVE_UP_AFTER = 5; // failures to fetch a part, which a newer version may have replaced
const device = document.querySelector("#device");
const root = document.documentElement.dataset;
const TOO_LONG = 30_000;
let registration, watchdog, fetchingLater, installer;

const game = new WorkerLink((news) => {
  show(news);
  if (news.is === "otherTab" && news.wasHere) document.querySelector("main")?.remove();
  if (news.is === "ready") settleIn(news.keeps);
  if (news.is === "tooOldForData") registration?.update().catch(() => {});
  if (news.failures > GIVE_UP_AFTER) reloadIfReplaced();
});

/** Each note says with which news it is shown. */
function show({ is, share, why = "" }) {
  root.game = is;
  clearTimeout(watchdog);
  if (is === "starting") watchdog = setTimeout(show, TOO_LONG, { is: "stuck" });
  for (const note of device.querySelectorAll("[data-when]")) note.hidden = !note.dataset.when.split(" ").includes(is);
  for (const bar of device.querySelectorAll("progress")) {
    if (share === undefined) bar.removeAttribute("value");
    else bar.value = share;
  }
  for (const detail of device.querySelectorAll("[data-why]")) detail.textContent = why;
}

async function settleIn(keeps) {
  root.storage = !keeps ? "none" : (await navigator.storage.persisted?.()) ? "safe" : "erasable";
  // Only now, so that the service worker finds the parts fetched.
  if (!registration) learnTheWayIn();
  navigator.serviceWorker?.register("sw.js").then(watchForUpdates, () => {});
  fetchingLater ??= fetchLaterParts();
  rememberFirstPage();
}

async function request(url, options) {
  if (url.endsWith("/forget")) forgetFirstPage(); // at once, since it may have the name that is being erased
  const response = await game.request(url, options);
  if (url.includes("/moves")) stopWaiting();
  if (options?.method === "POST") rememberFirstPage();
  return response;
}

/** The address without its last slash is not the service worker's, but the browser may keep the host's redirect. */
function learnTheWayIn() {
  const folder = new URL(".", location).pathname.slice(0, -1);
  if (folder) fetch(folder).catch(() => {});
}

/** Once there is something to keep, since Firefox asks the player. */
async function askToKeep() {
  if (root.storage === "erasable" && (await navigator.storage.persist?.())) root.storage = "safe";
}

function watchForUpdates(found) {
  registration = found;
  const offer = () => (device.querySelector("#update").hidden = !(found.waiting && navigator.serviceWorker.controller));
  found.installing?.addEventListener("statechange", offer);
  found.addEventListener("updatefound", () => found.installing.addEventListener("statechange", offer));
  offer();
}

function update() {
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  registration.waiting?.postMessage("take over");
}

async function reloadIfReplaced() {
  const response = await fetch(import.meta.url, { cache: "no-store" }).catch(() => null);
  if (response?.status === 404 || response?.headers.get("Content-Type")?.includes("html")) location.reload();
}

function playHere() {
  // With a fresh start, since the other tab may have played on, or brought in a new version.
  if (inTab.set("take over", "yes")) location.reload();
  else game.start({ takeOver: true });
}

function offerToInstall(event) {
  event.preventDefault();
  root.installable = "";
  installer = event;
}

if (document.querySelector("#too-old").hidden && window.WebAssembly && window.DecompressionStream) {
  Object.assign(link, { request, stream: game.stream.bind(game) });
  show({ is: "starting" });
  game.start({ takeOver: inTab.get("take over") === "yes" });
  inTab.set("take over", "");
  startRouter();
  navigator.serviceWorker?.getRegistration().then((found) => found && watchForUpdates(found), () => {});
  device.querySelector("#update button").addEventListener("click", update);
  device.querySelector("#play-here").addEventListener("click", playHere);
  device.querySelector("#reload").addEventListener("click", () => location.reload());
  document.addEventListener("submit", askToKeep);
  addEventListener("beforeinstallprompt", offerToInstall);
  document.addEventListener("click", ({ target }) => target.closest("#install") && installer.prompt());
} else {
  show({ is: "cannotRun" });
}
