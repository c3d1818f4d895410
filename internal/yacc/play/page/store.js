// @ts-check
// The browser's storage, which may be full or switched off.

const prefix = "letyacc/";

/** Returns what an action gives, or null if it throws. @template T @param {() => T} action */
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

export function storedKeys() {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

/** @param {string} key */
export function recall(key) {
  return attempt(() => localStorage.getItem(prefix + key));
}

/** Stores a value, or with null forgets one. Returns whether that worked. @param {string} key @param {string | null} value */
export function remember(key, value) {
  return attempt(() => (value === null ? localStorage.removeItem(prefix + key) : localStorage.setItem(prefix + key, value))) !== null;
}

/** Returns null for no record, or a damaged one. @param {string | null} json @returns {unknown} */
export function parseRecord(json) {
  return attempt(() => JSON.parse(json ?? "null"));
}
