// Starting Pyodide from the parts, in either worker.

import "./old-webkit.js";
import { LOCK } from "./built.js";
import { bytesOf, unpacked } from "./parts.js";
import { loadPyodide } from "./pyodide.js";

export const AT_THE_START = ["glue", "wasm", "python", "app"];
export const APP = "/app.zip";

/** Takes a promise of each part, so that work on one begins while the next is still coming. */
export async function startPython([glue, wasm, library, app], options = {}) {
  const indexURL = new URL(".", import.meta.url).href;
  const types = { headers: { "Content-Type": "application/wasm" } };
  const handed = { [`${indexURL}pyodide.asm.wasm`]: wasm, [`${indexURL}python_stdlib.zip`]: library };
  const fetchOthers = self.fetch.bind(self);
  // Pyodide asks for these two by address, and has no other way to be given them.
  self.fetch = async (url, options) =>
    url in handed ? new Response(unpacked(await handed[url]), types) : fetchOthers(url, options);
  const [{ default: createPyodideModule }, appBytes] = await Promise.all([glue.then(importPart), app.then(bytesOf)]);
  const python = await loadPyodide({ indexURL, createPyodideModule, lockFileContents: LOCK, packageBaseUrl: indexURL, env: { SEVENS_OUT_HOME: "/scratch" }, ...options });
  self.fetch = fetchOthers;
  python.FS.writeFile(APP, appBytes, { canOwn: true });
  python.pyimport("sys").path.insert(0, APP);
  return python;
}

async function importPart(part) {
  const url = URL.createObjectURL(new Blob([await bytesOf(part)], { type: "text/javascript" }));
  return import(url).finally(() => URL.revokeObjectURL(url));
}

/** The modules that were left out of the first download, some from packages that are imported already. */
export function addLibrary(python, bytes) {
  python.FS.writeFile("/library.zip", bytes, { canOwn: true });
  python.runPython(`
import sys
sys.path.append("/library.zip")
for name, module in list(sys.modules.items()):
    if isinstance(path := getattr(module, "__dict__", {}).get("__path__"), list):
        path.append(f"/library.zip/{name.replace('.', '/')}")
`);
}

/** Compiled code and typst's templates have to be real files. */
export function unpackInto(python, bytes) {
  python.unpackArchive(bytes, "zip", { extractDir: "/packages" });
  python.runPython(`
import importlib, sys
sys.path.insert(0, "/packages")
importlib.invalidate_caches()
`);
}

/** Python's bytes, copied out. */
export function copied(bytes) {
  const view = bytes.getBuffer();
  const copy = view.data.slice();
  view.release();
  return copy;
}
