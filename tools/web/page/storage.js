// A page in another site's frame may be refused storage, and then even naming it throws.

const PREFIX = "dusk8/";

/**
 * @param {string} name
 * @returns {string | null}
 */
export function readItem(name) {
  try {
    return localStorage.getItem(PREFIX + name);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string | null} text null removes the item
 * @returns {boolean} whether the browser allowed it
 */
export function writeItem(name, text) {
  try {
    if (text === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, text);
    return true;
  } catch {
    return false;
  }
}
