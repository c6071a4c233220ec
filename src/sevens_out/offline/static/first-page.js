// The first page, before Python can draw it: as it last was on this device, or else as it was built.

import { onDevice } from "./kept.js";
import { language } from "./language.js";
import { link } from "./link.js";
import { bytesOf, fetchPart } from "./parts.js";

const KEY = "first page";
let timer = 0;
let due = Infinity;

const edition = () => `<!-- ${import.meta.url} ${language()} -->`;

/** @returns {Promise<string | null>} null if the page that was loaded is the one to show */
export async function firstPage() {
  const last = onDevice.get(KEY);
  if (last?.endsWith(edition())) return last;
  if (language() === "en") return null;
  const bytes = await fetchPart(`page_${language()}`).then(bytesOf).catch(() => null);
  return bytes && new TextDecoder().decode(bytes);
}

/** @param {number} within milliseconds */
export function rememberFirstPage(within) {
  if (due <= Date.now() + within) return;
  due = Date.now() + within;
  clearTimeout(timer);
  timer = setTimeout(remember, within);
}

async function remember() {
  due = Infinity;
  const [mark, response] = [edition(), await link.request("#/")];
  const page = await response.text();
  onDevice.set(KEY, ""); // first, so that an erased name goes even if there is no room for the new page
  if (response.ok && document.documentElement.dataset.storage !== "none") onDevice.set(KEY, page + mark);
}
