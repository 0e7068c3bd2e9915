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
 * @param {MouseEvent} event
 * @param {Element} target
 * @returns {[number, number]}
 */
export function placeIn(event, target) {
  const box = target.getBoundingClientRect();
  return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
}

/**
 * @param {BlobPart} bytes
 * @param {GenericTransformStream} transform
 * @returns {ReadableStream<Uint8Array<ArrayBuffer>>}
 */
export function streamThrough(bytes, transform) {
  return new Blob([bytes]).stream().pipeThrough(transform);
}

/**
 * @param {string} text
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function fromBase64(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  return bytes;
}

/**
 * @param {string} id of an element that holds base64
 * @param {CompressionFormat} format
 * @returns {Promise<ArrayBuffer>}
 */
export function unpack(id, format) {
  const bytes = fromBase64(element(id).textContent);
  return new Response(streamThrough(bytes, new DecompressionStream(format))).arrayBuffer();
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const SECONDS_TO_START = 60;
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), SECONDS_TO_START * 1000);
}
