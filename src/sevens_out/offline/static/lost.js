// For when the page's scripts don't come. The build puts this in the page itself.

/** A host may give the first page for any address, and its links lead nowhere from there. */
async function findTheSite() {
  const steps = location.pathname.split("/");
  for (let kept = steps.length; kept > 0; kept--) {
    const folder = `${steps.slice(0, kept).join("/").replace(/\/$/, "")}/`;
    const manifest = await fetch(`${location.origin}${folder}manifest.webmanifest`).then((reply) => reply.json()).catch(() => null);
    if (manifest?.name === "Sevens Out") return folder;
  }
  return null;
}

/** @param {Event} event */
async function explain({ target }) {
  if (!(target instanceof HTMLScriptElement && target.src.endsWith("/site.js"))) return;
  const isAFile = location.protocol === "file:";
  const site = isAFile ? null : await findTheSite();
  if (site && site !== new URL(".", location.href).pathname) {
    return location.replace(location.origin + site + (location.hash || `#/${location.pathname.slice(site.length)}${location.search}`));
  }
  document.querySelector("main")?.remove();
  for (const note of document.querySelectorAll("#device [data-when]")) {
    note.toggleAttribute("hidden", !note.matches(`[data-when~=${isAFile ? "aFile" : "notFetched"}]`));
  }
  document.querySelector("#reload")?.addEventListener("click", () => location.reload());
}

addEventListener("error", explain, { capture: true });
