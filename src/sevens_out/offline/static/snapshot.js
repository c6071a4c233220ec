// Python's memory once the app is imported, kept so that the next opening needn't import it again.
// It is taken before the saved file is opened, so it holds nothing of anybody's.

import { keep, kept } from "./parts.js";

const NAME = "snapshot";
// It is laid out for one version of the site, and for what one browser can do.
const MADE_BY = encodeURI(`${import.meta.url} ${navigator.userAgent}`);

/** @returns {Promise<ArrayBuffer | null>} */
export async function keptSnapshot() {
  const found = await kept(NAME);
  return found?.headers.get("Made-By") === MADE_BY ? found.arrayBuffer().catch(() => null) : null;
}

/** @param {Uint8Array} snapshot */
export const keepSnapshot = (snapshot) => keep(NAME, snapshot, { "Made-By": MADE_BY });
