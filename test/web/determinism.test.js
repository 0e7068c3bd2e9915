// The runs that make test-determinism pins give the same hash in the browser as natively.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { DESKTOP, browserTests, dusk8, exportCart, writeFile } = require("./browser.js");

const test = browserTests();
const list = (folder) => fs.readdirSync(folder).map((name) => `${folder}/${name}`);
const runs = new Map();
const idle = writeFile("input", "600\n");
for (const cart of list("test/determinism")) if (cart.endsWith(".cart")) runs.set(cart, [idle]);
for (const cart of ["carts/8bomb", "carts/mushroom"])
  runs.set(
    cart,
    list(`${cart}/test`).filter((file) => file.endsWith(".input")),
  );

for (const [cart, inputs] of runs)
  test(`${cart} gives the native hash`, DESKTOP, async (game) => {
    assert.notEqual(inputs.length, 0);
    const { page } = await game.open(exportCart(cart));
    for (const input of inputs) {
      const native = dusk8("run", cart, "--headless", "--hash", "--input", input);
      const text = fs.readFileSync(input, "utf8");
      const hash = await page.evaluate((text) => window.dusk8.hash(text), text);
      assert.equal(hash, native.trim().split("\n").at(-1), input);
    }
  });
