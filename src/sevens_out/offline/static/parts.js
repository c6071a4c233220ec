// The site's large parts: fetched once, checked, and kept.

import { PARTS } from "./built.js";

const ROOT = new URL("../../", import.meta.url);
const SILENCE = 20_000;

/** Null where a browser keeps nothing, as in some private windows. */
const openCache = async () => self.caches?.open(`sevens-out parts ${ROOT}`).catch(() => null);

export async function kept(name) {
  return (await openCache())?.match(new URL(name, ROOT)).catch(() => null);
}

export async function keep(name, content, headers = {}) {
  await (await openCache())?.put(new URL(name, ROOT), new Response(content, { headers })).catch(() => {});
}

export const isKept = async (name) => Boolean(await kept(PARTS[name].url));

export const laterParts = () => Object.entries(PARTS).map(([name, { size, purposes }]) => ({ name, size, purposes })).filter(({ purposes }) => purposes.length);

/** The part as it is shipped, compressed. `arrived` is told how many bytes of it are here. */
export async function fetchPart(name, arrived = (_bytes, _downloading) => {}) {
  // The page and the workers may want the same one, and it is fetched once.
  const locks = (await openCache()) && navigator.locks;
  return locks ? locks.request(PARTS[name].url, () => fetchUnlessKept(name, arrived)) : fetchUnlessKept(name, arrived);
}

async function fetchUnlessKept(name, arrived) {
  const { url, size, sha256 } = PARTS[name];
  const here = await kept(url);
  if (here) {
    arrived(size, false);
    return here;
  }
  const content = await download(new URL(url, ROOT), size, arrived);
  // A page that is not served securely has no digest, and keeps nothing either.
  if (crypto.subtle && (await hashOf(content)) !== sha256) throw new Error(`${url} is damaged`);
  await keep(url, content);
  return new Response(content);
}

export const unpacked = (response) => response.body.pipeThrough(new DecompressionStream("gzip"));

export const bytesOf = async (response) => new Uint8Array(await new Response(unpacked(response)).arrayBuffer());

async function download(url, size, arrived) {
  const giveUp = new AbortController();
  let timer = setTimeout(() => giveUp.abort(), SILENCE);
  const response = await fetch(url, { signal: giveUp.signal, cache: "no-store" });
  if (!response.ok) throw new Error(`${url} is not there`);
  const content = new Uint8Array(size);
  const reader = response.body.getReader();
  let length = 0;
  for (let chunk; (chunk = (await reader.read()).value); length += chunk.length) {
    content.set(chunk, length);
    arrived(length + chunk.length, true);
    clearTimeout(timer);
    timer = setTimeout(() => giveUp.abort(), SILENCE);
  }
  clearTimeout(timer);
  if (length < size) throw new Error(`${url} was cut short`);
  return content;
}

async function hashOf(content) {
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
