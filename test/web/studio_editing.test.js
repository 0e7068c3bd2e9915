// The code editor, the running game, tests and the manual.
const assert = require("node:assert/strict");
const { LAPTOP, saying, studioTests } = require("./studio.js");

const test = studioTests();

// Which one comes depends on how soon the computer reaches the work limit.
const RUNAWAY_NOTICE = "#stuck:visible, #problem:has-text('too much work')";

test("an edit reaches the running game, and an error is marked", LAPTOP, async (studio) => {
  const { page } = await studio.open();
  await studio.write(saying("one"));
  await studio.untilLogged("one");

  await studio.write(saying("two").replace("state.word =", "state.word = ="));
  await studio.untilText("#problem", /^main\.lua:4: /);
  assert.match(await page.textContent(".cm-line:has(.cm-lintRange-error)"), /word = =/);

  await studio.write(saying("three"));
  await studio.untilLogged("three");
  await page.waitForSelector(".cm-lintRange-error, #problem:visible", { state: "detached" });
});

for (const [kind, loop] of Object.entries({ plain: "", slow: "pcall(error) " }))
  test(`a ${kind} endless loop freezes nothing, and an edit ends it`, LAPTOP, async (studio) => {
    const { page } = await studio.open();
    await studio.write(`function update()\n\nend`);
    await page.keyboard.press("ArrowUp");
    await page.keyboard.type(`while true do ${loop}end `);
    await page.waitForSelector(RUNAWAY_NOTICE);

    await studio.write(saying("free"));
    await studio.untilLogged("free");
    await studio.play(5);
  });

test("a cart that is stuck in its first frame says so", LAPTOP, async (studio) => {
  const { page } = await studio.open();
  await studio.write("function update() while true do pcall(error) end end");
  await studio.untilSaved();
  await page.reload();
  await page.waitForSelector(RUNAWAY_NOTICE);

  await studio.write(saying("free"));
  await studio.untilLogged("free");
  await page.waitForSelector("#stuck", { state: "hidden" });
});

test("a cart whose assets do not load starts once they are mended", LAPTOP, async (studio) => {
  const { page } = await studio.open();
  await studio.write(saying("mended"));
  await studio.showFile("sound.txt");
  await studio.write("\nnonsense");
  await studio.untilSaved();
  await page.reload();
  await studio.untilText("#problem", /^sound\.txt:2: /);

  await page.click("#problem");
  await studio.write("#");
  await studio.untilRunning();
});

test("a number is dragged, as one step to undo, or nudged by keys", LAPTOP, async (studio) => {
  const { page } = await studio.open();
  await studio.write(`local SPEED = 1.5
function update(state)
  if state.speed ~= SPEED then log(SPEED) end
  state.speed = SPEED
end`);
  const { x, y } = await studio.place(".cm-line .number");
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 20, y);
  await studio.untilLogged("1.8");
  await page.mouse.move(x - 104, y, { steps: 5 });
  await page.mouse.up();
  await studio.untilLogged("-0.2");

  await page.keyboard.press("Control+z");
  await studio.untilLogged("1.5");
  for (const key of ["Control+Home", "End", "Control+ArrowUp"]) await page.keyboard.press(key);
  await studio.untilLogged("1.6");
});

test("names complete and explain themselves, and text is found", LAPTOP, async (studio) => {
  const { page } = await studio.open();
  for (const [typed, offer] of [
    ["circF", /^circFill/],
    ["input.aP", /^aPressed/],
    ["cells:floo", /^flood/],
  ])
    await studio.until(typed, async () => {
      await studio.write(`x = ${typed}`);
      await page.keyboard.press("Control+Space");
      await studio.ticks(30);
      return offer.test(await page.locator("[role=option]").allTextContents());
    });

  await studio.write("circFill(1, math.min(2, 3), ");
  await studio.untilText(".cm-panel.entry", /^circFill\(x: number/);

  await page.keyboard.press("Control+f");
  await page.keyboard.type("min\n");
  assert.equal(await page.textContent(".cm-searchMatch-selected"), "min");
});

test("after a whole word, Enter and the arrows stay the editor's", LAPTOP, async (studio) => {
  const { page } = await studio.open();
  const lines = ["local speed = 1", "if ready then", "x = speed", "else", "y = math.pi", "end"];
  await studio.write("-- first\n");
  for (const line of lines) {
    await page.keyboard.type(line);
    await studio.ticks(30); // time for a list to open
    await page.keyboard.press(line === "end" ? "ArrowUp" : "Enter");
  }

  await page.keyboard.press("End");
  await page.keyboard.type(" -- up");
  const typed = (await studio.code()).split("\n").map((line) => line.trim());
  assert.deepEqual(typed, ["-- first", ...lines.with(-2, "y = math.pi -- up")]);
});

test("a stroke in the sprite editor lands in the cart's file", LAPTOP, async (studio) => {
  const { page } = await studio.open();
  const before = await studio.files();
  await page.keyboard.press("Alt+0");
  await studio.press("Alt+2", "0", "Space");
  await studio.untilSaved();
  assert.notDeepEqual((await studio.files())["sprites.png"], before["sprites.png"]);
});

test("a file that an editor has made goes again with an undo", LAPTOP, async (studio) => {
  await studio.open();
  const hasMap = async () => (await studio.fileNames()).includes("map.txt");
  await studio.press("Alt+3", "Space");
  await studio.until("map.txt", hasMap);
  await studio.press("Control+z");
  await studio.until("no map.txt", async () => !(await hasMap()));
});

test("the monkey's find opens on the timeline, and at its line", LAPTOP, async (studio) => {
  const { page } = await studio.open();
  await studio.showFile("test/game.lua");
  await studio.click("Delete");
  await studio.write(`function update(state, input)
  state.presses = (state.presses or 0) + (input.aPressed and 1 or 0)
  assert(state.presses < 3, "<b>three</b>")
end`);
  await studio.click("Tests");
  await studio.click("Send the monkey");
  await studio.untilText("#tally", /^0 passed, 1 failed$/);
  assert.match(await page.textContent("#results pre"), /main\.lua:3: <b>three<\/b>/);

  await studio.click("Show on the timeline");
  await studio.untilText("#problem", /^main\.lua:3: <b>three<\/b>$/);
  assert.ok((await studio.frameNumber()) >= 5);
  await page.locator("#results .place").first().click();
  assert.match(await page.textContent(".cm-activeLine"), /assert/);
});

// The VM watches its instructions in a way of its own under WebAssembly.
test("asking who changed a value, or drew a pixel, opens its line", LAPTOP, async (studio) => {
  await studio.open();
  await studio.write(`function update(state)
  state.count = (state.count or 0) + 1
  if state.count % 10 == 0 then log("counting") end
end
function draw()
  clear()
  setPixel(64, 64, 2)
  setPixel(65, 64, 3)
end`);
  await studio.untilLogged("counting");

  await studio.press("Alt+1", "p", "Control+d", "Enter", "Control+o", "Enter");
  await studio.untilText(".cm-activeLine", /setPixel\(64, 64/);
  await studio.press("Alt+1", "Control+b", "Control+h", "Enter", "Control+o", "Enter");
  await studio.untilText(".cm-activeLine", /state\.count = /);
});

test("a built-in cart's own tests pass, and can be stopped", LAPTOP, async (studio) => {
  await studio.open();
  await studio.click("Carts");
  await studio.click("Lamplighter");
  await studio.click("Tests");
  await studio.click("Run the tests");
  await studio.untilText("#tally", /passed, 0 failed$/);
  assert.match(await studio.page.textContent("#results"), /passed replay /);

  await studio.click("Send the monkey");
  await studio.click("Stop");
  await studio.untilText("#tally", /stopped$/);
});

test(
  "the manual's links stay inside, and the tutorial's code can be used",
  LAPTOP,
  async (studio) => {
    const { page } = await studio.open();
    await studio.click("Start the tutorial");
    await studio.click("Use as ground.lua");
    assert.match(await studio.code(), /^local ground = \{\}/);

    await page.locator("#manual-page a", { hasText: "physics world" }).click();
    assert.equal(await page.inputValue("#manual-pages"), "physics");
  },
);
