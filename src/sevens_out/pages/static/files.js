// Handing a file over: as a download, or through the share sheet where that may save nothing.

import { openDialog } from "./dialogs.js";
import { one } from "./find.js";
import { sentence } from "./messages.js";

const TIME_TO_SAVE = 600_000; // a browser may ask first
const isOnApplesHomeScreen = () => "standalone" in navigator && navigator.standalone;

/**
 * @param {Response} response
 * @returns {Promise<{notice?: string, error?: string} | null>} null if it is not a file
 */
export async function saveFile(response) {
  const name = response.headers.get("Content-Disposition")?.match(/filename="(.+)"/)?.[1];
  if (!name) return null;
  const content = await response.blob();
  const file = new File([content], name, { type: content.type.split(";")[0] });
  if (!isOnApplesHomeScreen() || !navigator.canShare?.({ files: [file] })) download(file);
  else if (!(await share(file))) return { error: sentence("notShared") };
  return { notice: decodeURIComponent(response.headers.get("X-Notice") ?? "") };
}

/** @param {File} file */
function download(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), TIME_TO_SAVE);
}

/**
 * The sheet opens only from a fresh tap, and making the file has used up the last one.
 * @param {File} file
 * @returns {Promise<boolean>} false if the person thought better of it
 */
function share(file) {
  const dialog = /** @type {HTMLDialogElement} */ (one("#share-dialog"));
  openDialog(dialog.id, { name: file.name });
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(false);
    one("#share").onclick = async () => {
      const failure = await navigator.share({ files: [file] }).catch((error) => error.name);
      if (failure === "AbortError" || failure === "InvalidStateError") return; // closed, or open already
      if (failure) download(file);
      resolve(true);
      dialog.close();
    };
  });
}
