// Usage: node resources.js STUDIO.wasm PLAYER.wasm PLAYER.html
//
// Prints what the studio's page carries besides its scripts: both cores, the game's page, the manual
// as HTML, and the built-in carts with their tests. It is a zip without compression, since zstd on the
// whole finds all that the two cores have in common.
const fs = require("node:fs");
const path = require("node:path");
const { zipSync } = require("fflate");
const { Marked } = require("marked");

const PICTURE_SIZE_LIMIT = 16_000;
const FIRST_PAGES = ["studio-in-a-browser", "tutorial", "cheat-sheet", "api"];
// These are about dusk8's own source.
const LEFT_OUT = ["architecture", "benchmarks", "building", "changelog", "performance"];

/** @type {[RegExp, string][]} what to press where the manual gives a command */
const IN_THE_PAGE = [
  [/^dusk8 new /m, "Carts, then New cart."],
  [/^dusk8 dev /m, "The game is always running, and every edit is saved."],
  [/^dusk8 test (?!.*--)/m, "Tests, then Run the tests."],
  [/^dusk8 test .*--monkey/m, "Send the monkey."],
  [/^dusk8 run .*--record/m, "F8 in the game downloads the run so far."],
  [/^dusk8 (pack|export) /m, "Download, or Share."],
];

/** @param {string} folder */
const list = (folder) => fs.readdirSync(folder).sort();

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** @returns {Map<string, string>} the carts' files or folders, by name */
function findCarts() {
  const carts = new Map([["template", "tools/template"]]);
  for (const folder of ["carts", "carts/examples"])
    for (const name of list(folder))
      if (name.endsWith(".cart") || fs.existsSync(`${folder}/${name}/main.lua`))
        carts.set(path.parse(name).name, `${folder}/${name}`);
  return carts;
}

/**
 * @param {string} source a folder, or a .cart file, which is also a folder's main.lua
 * @returns {string[][]} each file's name in the cart, and its path
 */
function cartFiles(source) {
  if (source.endsWith(".cart")) {
    const test = source.replace(/cart$/, "test.lua");
    return [["main.lua", source], ...(fs.existsSync(test) ? [["test/game.lua", test]] : [])];
  }

  const names = fs.readdirSync(source, { recursive: true, encoding: "utf8" }).sort();
  return names
    .map((name) => [name, `${source}/${name}`])
    .filter(([name, file]) => !/(^|\/)\./.test(name) && fs.statSync(file).isFile());
}

/**
 * Links stay inside the page, but for those to the web. Pictures are inlined, but for GIFs.
 * @param {string[]} pages
 * @param {Map<string, string>} carts
 * @returns {import("marked").RendererObject}
 */
function createRenderer(pages, carts) {
  return {
    heading({ depth, tokens, text }) {
      const anchor = text
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replace(/ /g, "-");
      return `<h${depth} data-anchor="${anchor}">${this.parser.parseInline(tokens)}</h${depth}>`;
    },

    code({ text, lang }) {
      const file = lang?.match(/file=(\S+)/)?.[1];
      const block = `<pre${file ? ` data-file="${escaped(file)}"` : ""}>${escaped(text)}\n</pre>`;
      const ways = IN_THE_PAGE.filter(([command]) => lang === "sh" && command.test(text));
      const note = ways.map(([, way]) => way).join(" ");
      return note ? `${block}<aside>In this page: ${note}</aside>` : block;
    },

    link({ href, tokens }) {
      const text = this.parser.parseInline(tokens);
      const [target, heading = ""] = href.split("#");
      const page = target.replace(/\.md$/, "");
      const cart = [...carts].find(([, source]) => target.replace(/\/$/, "") === `../${source}`);

      if (/^https?:/.test(href)) return `<a href="${escaped(href)}" target="_blank">${text}</a>`;
      if (cart) return `<a href="" data-cart="${cart[0]}">${text}</a>`;
      if (page && !pages.includes(page)) return text;
      return `<a href="" data-page="${page}" data-heading="${escaped(heading)}">${text}</a>`;
    },

    image({ href, text }) {
      if (!href.endsWith(".png") || fs.statSync(`docs/${href}`).size > PICTURE_SIZE_LIMIT)
        return "";
      const data = fs.readFileSync(`docs/${href}`, "base64");
      return `<img src="data:image/png;base64,${data}" alt="${escaped(text)}">`;
    },

    html: ({ text }) =>
      /^<(img|!--|\/?p\b)/.test(text) ? "" : /^<br/.test(text) ? text : escaped(text),
  };
}

/**
 * @param {Map<string, string>} carts
 * @returns {ManualPage[]}
 */
function readManual(carts) {
  const found = list("docs").flatMap((file) => file.match(/^(.*)\.md$/)?.[1] ?? []);
  const names = [...new Set([...FIRST_PAGES, ...found])].filter((name) => !LEFT_OUT.includes(name));
  const markdown = new Marked({ renderer: createRenderer(names, carts) });

  return names.map((name) => {
    const text = fs.readFileSync(`docs/${name}.md`, "utf8");
    const title = text.match(/^# (.*)/m)?.[1] ?? name;
    return { name, title, html: markdown.parse(text, { async: false }) };
  });
}

const [studioCore, playerCore, playerPage] = process.argv
  .slice(2)
  .map((file) => fs.readFileSync(file));
const carts = findCarts();
/** @type {Record<string, Uint8Array>} */
const files = {
  "studio.wasm": studioCore,
  "player.wasm": playerCore,
  "player.html": Buffer.from(String(playerPage).replace(/(id="wasm"[^>]*>)[^<]*/, "$1{{wasm}}")),
  "manual.json": Buffer.from(JSON.stringify(readManual(carts))),
};
for (const [cart, source] of carts)
  for (const [name, file] of cartFiles(source))
    files[`carts/${cart}/${name}`] = fs.readFileSync(file);

// A fixed time, so that the same sources give the same page.
process.stdout.write(zipSync(files, { level: 0, mtime: new Date(2000, 0) }));
