// Work that may take long, or never end, runs in a worker of its own: see worker_jobs.js.
import { Link } from "../host/link.js";

/**
 * @param {Link} link whose listeners hear of the job's progress, and which can close it
 * @param {string} name
 * @param {unknown[]} values
 * @returns {Promise<any>}
 */
export async function runJobOn(link, name, ...values) {
  await link.open();
  try {
    return await link.ask(name, ...values);
  } finally {
    link.close();
  }
}

/** @type {(name: string, ...values: unknown[]) => Promise<any>} */
export const runJob = (name, ...values) => runJobOn(new Link(), name, ...values);
