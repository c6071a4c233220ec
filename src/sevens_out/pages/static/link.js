// How a page reaches the game. No other script fetches, streams or changes the address.

const A_YEAR = 365 * 24 * 60 * 60;

export const link = {
  request: (url, options) => fetch(url, options),
  /** The server may turn a browser's further windows away, to ask again `later`. */
  stream: (url) => new EventSource(`${url}${url.includes("?") ? "&" : "?"}window`),
  here: () => location.pathname + location.search,
  go: (url) => location.assign(url),
  replace: (url) => location.replace(url),
  reload: () => location.reload(),
  speak(language) {
    document.cookie = `sevens_out_language=${language}; path=/; max-age=${A_YEAR}; samesite=lax`;
    location.reload();
  },
};

/** The game's reply to JSON, or null if there was none and so nobody knows what it did. */
export async function post(url, values, patience) {
  const giveUp = new AbortController();
  const timer = patience && setTimeout(() => giveUp.abort(), patience);
  try {
    const headers = { "Content-Type": "application/json" };
    const options = { method: "POST", headers, body: JSON.stringify(values), signal: giveUp.signal };
    const response = await link.request(url, options);
    return { ...(await response.json()), status: response.status };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** Not randomUUID, which a phone on the home network lacks. */
export const newSender = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
