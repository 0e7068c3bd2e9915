// Lays a cart's files out in Emscripten's file system, runs a job of jobs.c, and reads the result.
import { serve, tell } from "../worker/link.js";

const CART = "cart";
const DEVICES = "/dev";

/**
 * @param {EmscriptenFiles} disk
 * @param {string} path
 * @param {Bytes} content
 */
function writeFile(disk, path, content) {
  disk.mkdirTree(`${disk.cwd()}/${path}`.replace(/\/[^/]*$/, ""));
  disk.writeFile(path, content);
}

/**
 * @param {EmscriptenFiles} disk
 * @param {string} folder
 * @returns {[string, Bytes][]} without hidden files, which are for editors on a desktop
 */
function readFolder(disk, folder) {
  const names = disk.readdir(folder).filter((name) => !name.startsWith("."));
  return names.flatMap((name) => {
    const path = `${folder}/${name}`;
    if (!disk.isDir(disk.stat(path).mode)) return [[name, disk.readFile(path)]];
    return readFolder(disk, path).map(
      ([inner, content]) => /** @type {[string, Bytes]} */ ([`${name}/${inner}`, content]),
    );
  });
}

/**
 * Tells the page of each check as its notes arrive.
 * @param {import("../worker/core.js").Core} core
 * @returns {(byte: number) => void}
 */
function createNoteReader(core) {
  /** @type {number[]} */
  const bytes = [];
  /** @type {Record<string, string | Bytes>} */
  let result = {};

  return (byte) => {
    if (byte !== 0) return void bytes.push(byte);
    const [tag, ...rest] = bytes.splice(0);
    const name = core.textAt(core.call("studio_note_name", tag));
    const text = new TextDecoder().decode(Uint8Array.from(rest));

    if (name === "name") result = {};
    if (name === "name" || name === "progress") tell("progress", text);
    const isFile = ["input", "frame", "expected"].includes(name);
    if (name) result[name] = isFile ? core.c.FS.readFile(text) : text;
    if (name === "seconds") tell("result", result);
  };
}

/** @param {import("../worker/core.js").Core} core */
export function serveJobs(core) {
  const disk = core.c.FS;
  disk.mkdirTree("/work");
  disk.chdir("/work");

  /** @type {(name: string, ...values: Argument[]) => void} */
  function run(name, ...values) {
    if (!core.call(name, ...values)) throw core.failure();
  }

  /** @param {Files} files */
  function layOut(files) {
    for (const [name, content] of files) writeFile(disk, `${CART}/${name}`, content);
  }

  serve({
    /** @param {string} title */
    create(title) {
      const folder = `./${title.replace(/\//g, "-").replace(/^\.+|\.cart$/g, "") || "game"}`;
      run("studio_command", "new", folder, "");
      return new Map(readFolder(disk, folder).filter(([name]) => !name.endsWith(".gpl")));
    },

    /**
     * @param {string} name of the .cart file, for messages
     * @param {Bytes} text
     */
    unpack(name, text) {
      writeFile(disk, name, text);
      run("studio_command", "unpack", `./${name}`, CART);
      return new Map(readFolder(disk, CART));
    },

    /** @param {Files} files */
    pack(files) {
      layOut(files);
      run("studio_pack", CART, "packed.cart");
      return disk.readFile("packed.cart");
    },

    /**
     * @param {Files} files
     * @param {Bytes} player
     */
    export(files, player) {
      layOut(files);

      // The command looks for the player beside itself.
      writeFile(disk, "web/player.html", player);
      writeFile(disk, "dusk8", new Uint8Array());
      disk.symlink("/work/dusk8", "/proc/self/exe");

      run("studio_command", "export", CART, "game.html");
      return disk.readFile("game.html");
    },

    /**
     * @param {Files} files
     * @param {number} monkeyFrames
     * @param {number} seed
     */
    test(files, monkeyFrames, seed) {
      layOut(files);
      disk.createDevice(DEVICES, "notes", null, createNoteReader(core));
      run("studio_test", CART, monkeyFrames, seed, `${DEVICES}/notes`);
    },
  });
}
