// The hashes that make test-determinism pins, in both browsers.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const {
  DESKTOP,
  FIREFOX,
  browserTests,
  dusk8,
  exportCart,
  newPath,
  writeFile,
} = require("./browser.js");

const test = browserTests();
const read = (file) => fs.readFileSync(file, "utf8");

// As in tools/build/check_hashes.sh.
function cartOf(path) {
  return /^carts\/.*\/test\//.test(path)
    ? path.split("/test/")[0]
    : path.replace(/\.[^/]*$/, ".cart");
}

function packed(cart) {
  const file = newPath("cart");
  dusk8("pack", cart, "-o", file);
  return read(file);
}

const pinned = read("test/determinism/hashes.txt").trim().split("\n");
const runs = pinned.map((line) => {
  const [path, hash] = line.split(" ");
  return {
    path,
    hash,
    cart: packed(cartOf(path)),
    input: path.endsWith(".input") ? read(path) : "",
  };
});

for (const [name, device] of Object.entries({ Chromium: DESKTOP, Firefox: FIREFOX }))
  test(`${name} gives every pinned hash`, device, async (game) => {
    const { page } = await game.open(exportCart("test/web/echo.cart"));
    const found = [];
    for (const run of runs) {
      const hash = await page.evaluate(
        ({ input, cart }) => window.dusk8.hash(input, { cart }),
        run,
      );
      found.push(`${run.path} ${hash}`);
    }
    assert.deepEqual(found, pinned);
  });

test("an input with no frames gives what the command prints", DESKTOP, async (game) => {
  const { page } = await game.open(exportCart("carts/8bomb"));
  for (const text of ["", "seed 7\n"]) {
    const hash = await page.evaluate((text) => window.dusk8.hash(text), text);
    const input = writeFile("input", text);
    assert.equal(
      `${hash}\n`,
      dusk8("run", "carts/8bomb", "--headless", "--hash", "--input", input),
    );
  }
});
