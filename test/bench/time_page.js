// Prints each cart's mean time for a frame in Chromium, in microseconds: node time_page.js CART...
//
// A run also compiles the cart and hashes its frames, so the times of a run of one frame and of an
// empty cart are taken off.
const fs = require("node:fs");
const { Game, exportSource, launch } = require("../web/browser.js");

const FRAMES = 100;
const ROUNDS = 9;
const EMPTY = "function update() end";

async function milliseconds(page, cart, frames) {
  const input = `${frames}\n`;
  let best = Infinity;
  for (let round = 0; round < ROUNDS; round++) {
    const taken = await page.evaluate(
      async ({ input, cart }) => {
        const start = performance.now();
        await window.dusk8.hash(input, { cart });
        return performance.now() - start;
      },
      { input, cart },
    );
    best = Math.min(best, taken);
  }
  return best;
}

async function frameTime(page, cart) {
  const played = (await milliseconds(page, cart, 1 + FRAMES)) - (await milliseconds(page, cart, 1));
  return (played / FRAMES) * 1000;
}

async function main() {
  const browser = await launch({});
  try {
    const { page } = await new Game(await browser.newPage()).open(exportSource(EMPTY));
    const carts = process.argv.slice(2).map((path) => fs.readFileSync(path, "utf8"));

    // The browser compiles its faster code once the VM has been busy for a while.
    for (const cart of carts) await milliseconds(page, cart, 10);
    const empty = await frameTime(page, EMPTY);
    for (const cart of carts) console.log(((await frameTime(page, cart)) - empty).toFixed(1));
  } finally {
    await browser.close();
  }
}

main();
