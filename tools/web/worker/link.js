// The worker's end of the line to the page, whose end is host/link.js.

/** @type {Record<string, (...values: any[]) => unknown>} */
const services = {};

/**
 * Lets the page call these by name.
 * @param {typeof services} more
 */
export function serve(more) {
  Object.assign(services, more);
}

/**
 * @param {string} name
 * @param {unknown[]} values
 */
export function tell(name, ...values) {
  postMessage({ name, values });
}

addEventListener("message", async ({ data: { name, values, question } }) => {
  try {
    const answer = await services[name](...values);
    if (question) tell("answer", question, answer);
  } catch (error) {
    tell(question ? "refusal" : "crash", question ?? error, error);
  }
});
