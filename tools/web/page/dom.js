/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * Where a pointer is, from 0 to 1 across and down an element.
 * @param {PointerEvent} event
 * @param {Element} target
 * @returns {[number, number]}
 */
export function placeIn(event, target) {
  const box = target.getBoundingClientRect();
  return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
}
