// Keeps the site for playing with no network. The build puts BUILD, its list of files, above this.
//
// A version installs only if every file arrives and is the one listed. It then waits until the
// page asks for it, which a page never does during a game.

const { scope } = registration;
const SHELLS = `sevens-out shell ${scope} `;
const SHELL = SHELLS + BUILD.version;
const PARTS = `sevens-out parts ${scope}`; // shared with parts.js, and between versions

const isPart = (name) => name.startsWith("parts/");

async function install() {
  const [shell, parts] = await Promise.all([caches.open(SHELL), caches.open(PARTS)]);
  const had = (await parts.keys()).map(({ url }) => url.slice(scope.length));
  function isWanted(name) {
    const purposes = BUILD.purposes[name] ?? [];
    // What worked with no network before an update still has to after it.
    if (!purposes.length || had.some((old) => old.startsWith(name.replace(/-\w+\.bin$/, "-")))) return true;
    // On a first visit the page fetches the rest, when that is in nobody's way.
    return Boolean(registration.active) && purposes.join() !== "printing";
  }
  const missing = Object.keys(BUILD.files).filter((name) => isWanted(name) && !had.includes(name));
  await Promise.all(missing.map(async (name) => (isPart(name) ? parts : shell).put(name, await fetchListed(name))));
}

async function fetchListed(name) {
  const response = await fetch(name, { cache: "no-cache" });
  const content = await response.arrayBuffer();
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  const hex = Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (hex !== BUILD.files[name]) throw new Error(`${name} is not this version's`);
  const type = name === BUILD.firstPage ? "text/html" : response.headers.get("Content-Type");
  return new Response(content, { headers: { "Content-Type": type } });
}

async function clearOlder() {
  for (const name of await caches.keys()) if (name.startsWith(SHELLS) && name !== SHELL) await caches.delete(name);
  const parts = await caches.open(PARTS);
  for (const { url } of await parts.keys()) {
    const name = url.slice(scope.length);
    if (isPart(name) && !(name in BUILD.files)) await parts.delete(url);
  }
  await clients.claim();
}

async function answer(request, name) {
  const kept = await (await caches.open(SHELL)).match(["", "index.html"].includes(name) ? BUILD.firstPage : name);
  if (kept || request.mode !== "navigate") return kept ?? fetch(request);
  // An address typed without its #, unless the host has something else there.
  const fetched = await fetch(request).catch(() => null);
  return fetched && fetched.status !== 404 ? fetched : Response.redirect(`${scope}#/${name}${new URL(request.url).search}`);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(clearOlder()));
addEventListener("message", () => skipWaiting());
addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  const name = address.slice(scope.length);
  if (address.startsWith(scope) && !isPart(name)) event.respondWith(answer(event.request, name));
});
