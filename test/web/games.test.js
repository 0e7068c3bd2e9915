// Both games, played with real events. The page records what reached the cart, so its canvas can be
// held against a native run of the same input.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { gunzipSync } = require("node:zlib");
const browser = require("./browser.js");

const { DESKTOP, SIDEWAYS, UPRIGHT, exportCart, nativePixels } = browser;
const test = browser.browserTests();
const [BOMB, MUSHROOM] = ["carts/8bomb", "carts/mushroom"];
const pages = { [BOMB]: exportCart(BOMB), [MUSHROOM]: exportCart(MUSHROOM) };
const NOTICE_FRAMES = 210;
const UNDER_THE_HINTS = 12 * 128;

// Each of `words` must have reached the cart, and must have made a difference to the picture.
async function checkCanvas(game, cart, words) {
  const { pixels, input } = await game.look();
  const shown = pixels.slice(UNDER_THE_HINTS);
  const after = (text) => nativePixels(cart, text).slice(UNDER_THE_HINTS);
  assert.equal(shown, after(input));
  for (const word of words) {
    const without = input.replace(/^check .*/gm, "").replace(new RegExp(` ${word}\\b`, "g"), "");
    assert.notEqual(shown, after(without), `${word} made no difference:\n${input}`);
  }
  assert.deepEqual(game.errors, []);
}

test("8Bomb's page is under 600 KB, with no PNG or Tiled reader", DESKTOP, async () => {
  const { size } = fs.statSync(pages[BOMB]);
  assert.ok(size < 600_000, `${size} bytes`);

  const [, packed] = fs.readFileSync(pages[BOMB], "utf8").match(/id="wasm"[^>]*>([^<]*)/);
  const core = gunzipSync(Buffer.from(packed, "base64"));
  assert.ok(core.includes("too much work"));
  for (const sign of ["IHDR", "tileset", "map.tmx"]) assert.ok(!core.includes(sign), sign);
});

test("8Bomb plays with keys", DESKTOP, async (game) => {
  const { keyboard } = (await game.open(pages[BOMB])).page;
  await keyboard.press("z");
  await keyboard.down("ArrowRight");
  await game.play(30);
  await checkCanvas(game, BOMB, ["a", "right"]);
});

test("8Bomb plays with fingers", SIDEWAYS, async (game) => {
  await game.open(pages[BOMB]);
  const fingers = [await game.place("#cross", 0.1, 0.5), await game.place("[aria-label=A]")];
  await game.touch("Start", ...fingers);
  await game.play(30);
  await checkCanvas(game, BOMB, ["a", "left"]);
});

test("Mushroom plays with both mouse buttons", DESKTOP, async (game) => {
  const { mouse } = (await game.open(pages[MUSHROOM])).page;
  await game.moveMouse(64, 40);
  for (const button of ["left", "right"]) {
    await mouse.down({ button });
    await game.play(3);
    await game.moveMouse(30, 90);
    await game.play(10);
    await checkCanvas(game, MUSHROOM, button === "left" ? [] : ["mouseLeft", "mouseRight"]);
    await mouse.up({ button });
    await game.play(3);
  }
});

test("Mushroom plays with a finger, and has both erasers", UPRIGHT, async (game) => {
  await game.open(pages[MUSHROOM]);
  await game.tap("#start");
  for (const eraser of ["mouseLeft", "mouseRight"]) {
    await game.touch("Start", await game.pixelPlace(10, 80));
    await game.play(3);
    await game.touch("Move", await game.pixelPlace(30, 90));
    await game.play(10);
    await checkCanvas(game, MUSHROOM, ["start", eraser]);
    await game.touch("End");
    await game.tap("#swap");
    if (eraser === "mouseLeft") await game.play(NOTICE_FRAMES);
  }
});
