// The ways out for a cart: files to download, and a link.
import { zipSync } from "fflate";
import { download, element } from "../host/dom.js";
import { playerPage } from "./carried.js";
import { currentFiles } from "./files.js";
import { runJob } from "./jobs.js";
import { linkTo } from "./sharing.js";
import { dialog, notify, onClick } from "./ui.js";

const SAFE_LINK_LENGTH = 2000; // the least that common chat programs let through

/** @param {import("./work.js").Work} work */
async function share(work) {
  const link = await linkTo(await runJob("pack", currentFiles(work.files)));
  const line = /** @type {HTMLInputElement} */ (element("link"));
  line.value = link;
  element("link-length").textContent = link.length.toLocaleString("en");
  element("link-is-long").hidden = link.length <= SAFE_LINK_LENGTH;
  element("link-is-local").hidden = location.protocol !== "file:";

  dialog("sharing").showModal();
  line.select();
}

/**
 * @param {() => import("./work.js").Work} work the one that is open
 * @param {import("../host/host.js").Host} host
 */
export function offerDownloads(work, host) {
  /** @param {string} action */
  function capture(action) {
    if (!host.status) throw new Error("There is no picture until the cart runs.");
    host.call("studio_capture", action);
  }

  /** @type {Record<string, (title: string, files: Files) => unknown>} */
  const downloads = {
    async page(title, files) {
      const player = await playerPage();
      download(`${title}.html`, await runJob("export", files, player));
    },
    cart: async (title, files) => download(`${title}.cart`, await runJob("pack", files)),
    folder: (title, files) =>
      download(`${title}.zip`, /** @type {Bytes} */ (zipSync(Object.fromEntries(files)))),
    screenshot: () => capture("screenshot"),
    gif: () => capture("gif"),
  };

  for (const [kind, start] of Object.entries(downloads))
    onClick(`download-${kind}`, () => {
      dialog("downloads").close();
      return start(work().title, currentFiles(work().files));
    });
  onClick("open-downloads", () => dialog("downloads").showModal());
  onClick("rescue", () => downloads.folder(work().title, work().files));

  onClick("share", () => share(work()));
  onClick("copy-link", async () => {
    const line = /** @type {HTMLInputElement} */ (element("link"));
    line.select();
    if (!navigator.clipboard) throw new Error("Press Ctrl+C to copy the link.");
    await navigator.clipboard.writeText(line.value);
    notify("The link is copied.");
  });
}
