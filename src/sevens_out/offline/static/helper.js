// A second worker, for one heavy job. It is ended afterwards, which gives its memory back.

import { PARTS } from "./built.js";
import { bytesOf, fetchPart } from "./parts.js";
import { addLibrary, APP, AT_THE_START, copied, startPython, unpackInto } from "./python.js";

const PROGRESS_EVERY = 300;

async function work({ needed, job }) {
  const arrived = (part) => (bytes, downloading) => downloading && postMessage({ fetching: bytes / PARTS[part].size });
  const fetchNeeded = async () => {
    const fetched = [];
    for (const part of needed) fetched.push(await bytesOf(await fetchPart(part, arrived(part))));
    return fetched;
  };
  const parts = AT_THE_START.map((name) => fetchPart(name));
  const [python, fetched, library] = await Promise.all([startPython(parts), fetchNeeded(), fetchPart("library").then(bytesOf), ...parts]);
  addLibrary(python, library);
  for (const bytes of [python.FS.readFile(APP), ...fetched]) unpackInto(python, bytes);
  let due = 0;
  function progress(done) {
    if (Date.now() < due) return;
    due = Date.now() + PROGRESS_EVERY;
    postMessage({ done });
  }
  return copied(python.pyimport("sevens_out.offline.jobs").work(python.toPy(job), progress));
}

onmessage = async ({ data }) => postMessage({ outcome: await work(data).catch(console.error) });
