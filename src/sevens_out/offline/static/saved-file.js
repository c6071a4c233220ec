// The SQLite file and its journal, on the browser's own file system.
//
// SQLite's fsync never arrives here, so its order is kept another way: writing to one of the two
// files first flushes the other, and deleting the journal, which is what commits, is flushed at once.

export const FOLDER = "/saved";
const NAMES = ["sevens-out.sqlite3", "sevens-out.sqlite3-journal"];
const [ENOSPC, EIO] = [51, 29];
const HELD_ELSEWHERE = ["NoModificationAllowedError", "InvalidStateError"];
const TRIES = 10; // since an error may be passing
// Chromium has been seen never to answer while memory is being collected, so these are held on to.
const inUse = [];

/** Null if this browser keeps no files. Waits, telling `waiting`, while another tab has them. */
export async function openFiles(waiting, hadFiles) {
  for (let tries = 1; ; tries++) {
    const handles = [];
    try {
      const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle("sevens-out", { create: true });
      inUse.push(folder);
      for (const name of NAMES) {
        inUse.push(await folder.getFileHandle(name, { create: true }));
        handles.push(await inUse.at(-1).createSyncAccessHandle());
      }
      if (typeof handles[0].getSize() !== "number") throw new Error("an early form, which answers later");
      return handles;
    } catch (error) {
      for (const handle of handles) handle.close();
      if (!HELD_ELSEWHERE.includes(error.name) && tries >= TRIES) {
        // To go on with no files would look as if the games were lost.
        if (hadFiles) throw new Error(error.message, { cause: FOLDER });
        return null;
      }
      if (tries === 30) waiting();
      await new Promise((resume) => setTimeout(resume, 100));
    }
  }
}

/** `lost` is told if the browser closes the handles, after which they are of no more use. */
export function mountFiles(FS, handles, lost) {
  const folder = FS.mkdir(FOLDER);
  if (!handles) return;
  let unflushed = null;

  function flush() {
    unflushed?.flush();
    unflushed = null;
  }

  function using(use) {
    try {
      return use();
    } catch (error) {
      if (error.name === "QuotaExceededError") throw new FS.ErrnoError(ENOSPC);
      lost(error);
      throw new FS.ErrnoError(EIO);
    }
  }

  function changing(handle, change) {
    return using(() => {
      if (unflushed !== handle) flush();
      unflushed = handle;
      return change();
    });
  }

  function attach(node, handle) {
    const { node_ops: inMemory, stream_ops: streams } = node;
    node.node_ops = {
      getattr: () => ({ ...inMemory.getattr(node), size: using(() => handle.getSize()) }),
      setattr: (_, { size }) => size !== undefined && changing(handle, () => handle.truncate(size)),
    };
    node.stream_ops = {
      llseek: (stream, offset, whence) => (whence === 2 ? using(() => handle.getSize()) + offset : streams.llseek(stream, offset, whence)),
      read: (_, memory, start, length, at) => using(() => handle.read(memory.subarray(start, start + length), { at })),
      write: (_, memory, start, length, at) =>
        changing(handle, () => {
          const written = handle.write(memory.subarray(start, start + length), { at });
          if (written !== length) throw new DOMException("", "QuotaExceededError");
          return written;
        }),
    };
  }

  const inMemory = folder.node_ops;
  const handleOf = (name) => handles[NAMES.indexOf(name)];
  folder.node_ops = {
    ...inMemory,
    mknod(parent, name, ...rest) {
      const node = inMemory.mknod(parent, name, ...rest);
      if (handleOf(name)) attach(node, handleOf(name));
      return node;
    },
    unlink(parent, name) {
      const handle = handleOf(name);
      if (handle) changing(handle, () => (handle.truncate(0), flush()));
      inMemory.unlink(parent, name);
    },
  };
  for (const name of NAMES) if (using(() => handleOf(name).getSize())) FS.create(`${FOLDER}/${name}`);
}
