// This device's language: its own choice, or else the browser's.

import { PARTS } from "./built.js";
import { onDevice } from "./kept.js";
import { fetchPart } from "./parts.js";

const isOffered = (code) => code === "en" || `words_${code}` in PARTS;

export function language() {
  const wanted = [onDevice.get("language") ?? "", ...navigator.languages];
  return wanted.map((tag) => tag.toLowerCase().split("-")[0]).find(isOffered) ?? "en";
}

export const chooseLanguage = (code) => onDevice.set("language", code);

/** False if its words are not on this device, and can't be fetched. */
export const canSpeak = async (code) => code === "en" || fetchPart(`words_${code}`).then(Boolean, () => false);

/** Gives what stays from page to page the words of its twin. */
export function retell(staying, twin) {
  const [ours, theirs] = [staying, twin].map((root) => [...root.querySelectorAll("p, button")]);
  ours.forEach(({ firstChild }, place) => {
    if (firstChild?.nodeType === Node.TEXT_NODE) firstChild.nodeValue = theirs[place].firstChild.nodeValue;
  });
}
