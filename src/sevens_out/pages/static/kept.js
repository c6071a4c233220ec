// What a device remembers, as text. Where storage is blocked, it lasts only as long as the page.

function shelf(name) {
  const memory = new Map();
  return {
    get(key) {
      try {
        return memory.get(key) ?? window[name].getItem(key);
      } catch {
        return null;
      }
    },
    startingWith(prefix) {
      let keys = [...memory.keys()];
      try {
        keys = [...new Set([...keys, ...Object.keys(window[name])])];
      } catch {}
      return keys.filter((key) => key.startsWith(prefix)).map(this.get).filter(Boolean);
    },
    /** False if it won't outlast the page. */
    set(key, text) {
      try {
        if (text) window[name].setItem(key, text);
        else window[name].removeItem(key);
        memory.delete(key);
        return true;
      } catch {
        memory.set(key, text);
        return false;
      }
    },
  };
}

export const onDevice = shelf("localStorage");
export const inTab = shelf("sessionStorage");
