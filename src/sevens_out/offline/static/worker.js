// The game itself: Python, the saved file, and the answers to the page's requests.

import { PARTS } from "./built.js";
import { bytesOf, fetchPart, isKept, keep, kept } from "./parts.js";
import { addLibrary, APP, AT_THE_START, copied, startPython, unpackInto } from "./python.js";
import { FOLDER, mountFiles, openFiles } from "./saved-file.js";
import { keepSnapshot, keptSnapshot } from "./snapshot.js";

const TRY_AGAIN = 2000;
const IDLE = 1200; // importing NumPy takes a second, so it waits for a lull in the tapping
const pause = (time) => new Promise((resume) => setTimeout(resume, time));
const tell = (news) => postMessage({ news });

const arrived = {};
const loading = {};
const loaded = new Set();
let python, hasMoved, lastAsked;

async function fetchUntilItComes(name) {
  const total = AT_THE_START.reduce((sum, part) => sum + PARTS[part].size, 0);
  function progress(bytes, downloading) {
    arrived[name] = bytes;
    const share = Object.values(arrived).reduce((sum, each) => sum + each) / total;
    if (downloading) tell(share < 1 ? { is: "downloading", share } : { is: "starting" });
  }
  for (let failures = 1; ; failures++) {
    try {
      return await fetchPart(name, progress);
    } catch {
      tell({ is: "interrupted", failures });
      await pause(TRY_AGAIN);
    }
  }
}

const forPython = {
  version: new URL(import.meta.url).pathname.split("/").at(-2),
  address: new URL("../../", import.meta.url).href,

  reply(id, head, bytes, more) {
    const body = copied(bytes);
    postMessage({ id, head, body, more }, [body.buffer]);
  },

  async load(part, whenIdle) {
    // Nothing that can wait is fetched from here before the first roll.
    while (whenIdle && !hasMoved && !(await isKept(part))) await pause(500);
    if (part !== "library" && !(await forPython.load("library", whenIdle))) return false;
    const bytes = await (loading[part] ??= fetchPart(part).then(bytesOf)).catch(() => (loading[part] = null));
    if (!bytes) return false;
    while (whenIdle && Date.now() < lastAsked + IDLE) await pause(100);
    if (!loaded.has(part)) (part === "library" ? addLibrary : unpackInto)(python, bytes);
    loaded.add(part);
    loading[part] = Promise.resolve(true); // and its bytes can go
    return true;
  },

  has: isKept,

  part: (name) => fetchPart(name).then(bytesOf).catch(() => undefined),

  async in_helper(parts, job, progress, keepAs) {
    const copy = copied(job);
    const known = keepAs && (await kept(keepAs));
    if (known) return new Uint8Array(await known.arrayBuffer());
    const helper = new Worker(new URL("helper.js", import.meta.url), { type: "module" });
    const outcome = await new Promise((resolve) => {
      helper.onerror = () => resolve();
      helper.onmessage = ({ data }) => {
        if (data.fetching !== undefined) tell({ is: "fetchingPart", share: data.fetching });
        else if (data.done !== undefined) progress(data.done);
        else resolve(data.outcome);
      };
      helper.postMessage({ needed: parts.split(" "), job: copy });
    });
    helper.terminate();
    tell({ is: "working" });
    if (outcome && keepAs) await keep(keepAs, outcome);
    return outcome;
  },
};

async function importTheApp(parts, snapshot) {
  python = await startPython(parts, snapshot ? { _loadSnapshot: snapshot } : { _makeSnapshot: true });
  const app = python.pyimport("sevens_out.offline.bridge");
  if (snapshot) {
    python.pyimport("random").seed();
    structuredClone(snapshot, { transfer: [snapshot] }); // which frees it, though Pyodide holds on
  } else keepSnapshot(python.makeMemorySnapshot());
  return app;
}

async function start({ lifeline, afresh, hadFiles }) {
  // The page asks for this lock, and so learns when the worker has gone.
  const isWatched = await new Promise((held) => navigator.locks?.request(lifeline, () => new Promise(() => held(true))).catch(() => held(false)) ?? held(false));
  const parts = AT_THE_START.map(fetchUntilItComes);
  const [handles, snapshot] = await Promise.all([openFiles(() => tell({ is: "heldElsewhere" }), hadFiles), !afresh && keptSnapshot()]);
  const app = await importTheApp(parts, snapshot);
  python._api.on_fatal = (error) => die("stopped", error);
  mountFiles(python.FS, handles, (error) => die("notReached", error));
  const { ask, hang_up: hangUp } = app.Bridge(FOLDER, forPython, APP);
  onmessage = ({ data: { id, method, address, body, language } }) => {
    if (method) ask(id, method, address, body, language);
    else hangUp(id);
    if (method !== "POST") return;
    lastAsked = Date.now();
    hasMoved ||= address.includes("/moves");
  };
  lastAsked = Date.now(); // whoever opens a game is about to roll
  tell({ is: "ready", keeps: Boolean(handles), isWatched });
  forPython.load("library", true);
}

/** The page starts another worker. `is` is what it says if they go on dying. */
function die(is, error) {
  postMessage({ died: { is, why: String(error?.message).trim().split("\n").at(-1) } });
}

onmessage = ({ data }) =>
  start(data).catch((error) => {
    if (error.type === "NewerFormatError") tell({ is: "tooOldForData" });
    else die(error.cause === FOLDER ? "notReached" : error.type ? "unreadable" : "cannotRun", error);
  });
