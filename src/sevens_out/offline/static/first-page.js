// The first page, before Python can draw it: as it last was on this device, or else as it was built.

import { onDevice } from "./kept.js";
import { language } from "./language.js";
import { link } from "./link.js";
import { bytesOf, fetchPart } from "./parts.js";

const KEY = "first page";
const A_LULL = 1000;
let timer = 0;

const madeBy = () => `<!-- ${import.meta.url} ${language()} -->`;

/** @returns {Promise<string | null>} null if the page that was loaded is the one to show */
export async function firstPage() {
  const last = onDevice.get(KEY);
  if (last?.endsWith(madeBy())) return last;
  if (language() === "en") return null;
  const bytes = await fetchPart(`page_${language()}`).then(bytesOf).catch(() => null);
  return bytes && new TextDecoder().decode(bytes);
}

export function rememberFirstPage() {
  clearTimeout(timer);
  timer = setTimeout(remember, A_LULL);
}

export const forgetFirstPage = () => onDevice.set(KEY, "");

async function remember() {
  const [mark, response] = [madeBy(), await link.request("#/")];
  const page = await response.text();
  forgetFirstPage(); // in case there is no room for the new one
  if (response.ok && document.documentElement.dataset.storage !== "none") onDevice.set(KEY, page + mark);
}
