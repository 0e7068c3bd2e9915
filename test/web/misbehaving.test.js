// No cart kills the page. Each in test/misbehaving/ marks where it must stop with "--! cause".
//
// A runaway takes seconds to reach the real limit on work, so most get a lower one here, and no
// page of their own, unless REAL_LIMIT is set.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { DESKTOP, browserTests, exportCart, exportSource } = require("./browser.js");

const LOW_WORK_LIMIT = 40_000_000;
const WITH_A_PAGE = /deep-source|endless-(recursion|metamethods|strings)|loop-in-coroutine/;
const test = browserTests();

const carts = fs.readdirSync("test/misbehaving").map((name) => {
  const path = `test/misbehaving/${name}`;
  const source = fs.readFileSync(path, "utf8");
  const mark = source.match(/--! (.*)/);
  const line = `:${source.slice(0, mark.index).split("\n").length}: `;
  const check = (message, file = "main.lua") =>
    assert.ok(message.startsWith(file + line) && message.includes(mark[1]), `${name}: ${message}`);
  return { name, path, source, check, isRunaway: mark[1] === "too much work" };
});

function failureOf(game, cart, workLimit) {
  const run = async (options) => {
    try {
      return `no failure: ${await window.dusk8.hash("1", options)}`;
    } catch (error) {
      return error.message;
    }
  };
  return game.page.evaluate(run, { cart, workLimit });
}

test("each misbehaving cart is stopped, and the page plays on", DESKTOP, async (game) => {
  await game.open(exportCart("test/web/echo.cart"));
  for (const { source, check, isRunaway } of carts)
    check(await failureOf(game, source, isRunaway ? LOW_WORK_LIMIT : 0));
  await game.page.keyboard.down("x");
  await game.untilLogged("held b");
});

for (const { name, path, check } of carts)
  if (process.env.REAL_LIMIT || WITH_A_PAGE.test(path))
    test(`${path} gets the error screen`, DESKTOP, async (game) => {
      game.page.setDefaultTimeout(0);
      await game.open(exportCart(path));
      await game.untilErrorScreen();
      check(game.errors[0], name);
    });

// Each recurses through one of the C functions with the largest frames, as far as Lua lets it.
const NESTINGS = [
  `("x"):gsub(".", nest)`,
  `("%s"):format(setmetatable({}, { __tostring = nest }))`,
  `table.sort({ 1, 2, 3 }, nest)`,
  `table.concat(setmetatable({}, { __index = nest }), "", 1, 1)`,
  `assert(load(nest))`,
  `assert(coroutine.resume(coroutine.create(nest)))`,
  `assert(xpcall(nest, function(e) pcall(string.match, ("a"):rep(300), ("a?"):rep(300)) return e end))`,
];

test("the stack holds the deepest nesting of C calls", DESKTOP, async (game) => {
  await game.open(exportCart("test/web/echo.cart"));
  for (const call of NESTINGS)
    assert.match(await failureOf(game, `function nest() ${call} end nest()`, 0), /stack overflow/);
  await game.play(2);
});

test("rewinding leaves the error screen, and restarting does too", DESKTOP, async (game) => {
  const source = `log("start") function update(state, input) assert(not input.b, "boom") end`;
  const { keyboard } = (await game.open(exportSource(source))).page;
  await game.play(10);
  await keyboard.press("x");
  await game.untilErrorScreen();
  await keyboard.press("r");
  await game.play(10);
  await keyboard.press("x");
  await game.untilErrorScreen();
  await game.until("a restart", async () => {
    await keyboard.press("z");
    return game.lines.length === 2;
  });
  await game.play(10);
});

test("the page goes on answering while a cart runs away", DESKTOP, async (game) => {
  const source = `function update(state, input) while input.b do pcall(error) end end`;
  const { page } = await game.open(exportSource(source));
  await page.keyboard.down("x");
  await game.until("the cart to be stuck", async () => {
    const frame = await game.frameNumber();
    await game.ticks(30);
    return frame === (await game.frameNumber());
  });
  await page.click("#open-help");
  await page.waitForSelector("#help[open]");
  assert.deepEqual(game.errors, [], "the cart has not yet been stopped");
});
