// Settings, records and saves across tabs and reloads.
const assert = require("node:assert/strict");
const { DESKTOP, browserTests, exportCart, exportSource } = require("./browser.js");

const test = browserTests();
const echo = exportCart("test/web/echo.cart");

// `a` adds one to the score, and `b` ten.
const scorer = exportSource(`-- title: scorer
  -- id: scorer
  function init(state)
    state.score, state.saved = 0, loadData()
    log("saved " .. tostring(state.saved))
  end
  function update(state, input)
    if input.aPressed or input.bPressed then
      state.score = state.score + (input.aPressed and 1 or 10)
      saveRecord("best", state.score)
      saveData(state.score)
    end
    local line = ("score %d, best %s"):format(state.score, loadRecord("best"))
    if line ~= state.line then log(line) end
    state.line = line
  end`);

const untilStored = (game, name, pattern) =>
  game.until(`${pattern} in ${name}`, async () => pattern.test(await game.stored(name)));

// The tab then writes on what it read before, as if the other's write had come in the same frame.
const deafen = (game) =>
  game.page.addInitScript(() => {
    for (const type of ["storage", "visibilitychange"])
      addEventListener(type, (event) => event.stopImmediatePropagation(), true);
  });

for (const [name, prepare] of Object.entries({ hears: () => {}, "has not heard": deafen })) {
  test(`a tab that ${name} of another's settings writes only its own`, DESKTOP, async (game) => {
    const stale = await game.newTab();
    await prepare(stale);
    await stale.open(scorer);
    await (await game.open(echo)).startRebindingA();
    await game.press("q");
    await untilStored(stale, "settings.txt", /^key a Q$/m);

    await stale.press("Escape", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowLeft");
    await untilStored(stale, "settings.txt", /^volume 7$/m);
    assert.match(await stale.stored("settings.txt"), /^key a Q$/m);
  });

  test(`a tab that ${name} of another's record and save loses neither`, DESKTOP, async (game) => {
    const stale = await game.newTab();
    await prepare(stale);
    await stale.open(scorer);
    await (await game.open(scorer)).press("x", "x");
    await untilStored(stale, "saves/scorer.records", /20/);

    await stale.press("z");
    await stale.untilLogged("score 1, best 20");
    await untilStored(stale, "saves/scorer.kept", /window 20/);
    assert.match(await stale.stored("saves/scorer.save"), /^1$/m);
    await (await game.open(scorer)).untilLogged("score 0, best 20");
  });
}

test("a change of volume outlasts a reload straight after it", DESKTOP, async (game) => {
  await game.open(echo);
  await game.press("Escape", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowLeft", "ArrowLeft");
  await game.open(echo);
  assert.match(await game.stored("settings.txt"), /^volume 6$/m);
});

test("a record stands through a rewind, and the save can be had back", DESKTOP, async (game) => {
  const { keyboard } = (await game.open(scorer)).page;
  await game.play(20);
  await game.press("x");
  await game.untilLogged("score 10, best 10");
  await keyboard.down("r");
  await game.until("the start", async () => (await game.frameNumber()) < 10);
  await keyboard.up("r");
  await game.play(2);
  await game.press("z");
  await game.untilLogged("score 1, best 10");

  await game.press("Escape", "ArrowDown", "ArrowDown", "Enter");
  await game.consoleTicks(30);
  await game.press("Enter");
  await game.until("the old save", () => game.lines.includes("saved 10"));
});

test("what full storage refused is written once there is room", DESKTOP, async (game) => {
  const { page } = await game.open(scorer);
  await page.evaluate(() => {
    window.setItem = Storage.prototype.setItem;
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await game.press("x");
  await game.until("a warning", () => game.errors.length > 0);

  await page.evaluate(() => void (Storage.prototype.setItem = window.setItem));
  await game.press("Escape");
  await untilStored(game, "saves/scorer.records", /10/);
});

test("8Bomb's record stands through a rewind, another tab and a restart", DESKTOP, async (game) => {
  const page = exportCart("carts/8bomb");
  const bestOf = async (tab) => Number((await tab.stored("saves/8bomb.records"))?.match(/\d+\s*$/));
  const other = await (await game.newTab()).open(page);
  await other.press("Escape");

  await (await game.open(page)).press("z");
  await game.until("a record", async () => (await game.press("z"), (await bestOf(game)) > 0));
  await game.page.keyboard.down("r");
  await game.until("the start", async () => (await game.frameNumber()) < 30);
  const best = await bestOf(game);
  await game.page.keyboard.up("r");
  await game.play(20);

  await other.press("Escape", "z");
  await other.play(20);
  for (const tab of [other, game]) {
    await tab.press("Escape", "ArrowDown", "Enter");
    const input = await tab.page.evaluate(() => window.dusk8.input());
    assert.match(input, new RegExp(`^known .*record="best",${best}\\b`, "m"));
  }
});
