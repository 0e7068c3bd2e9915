// The tutorial, from the first key to an exported page that plays. Only the keyboard is used.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { Game, dusk8, writeFile } = require("./browser.js");
const { LAPTOP, STUDIO, serveStudio, studioTests } = require("./studio.js");

const test = studioTests();

const tutorial = fs.readFileSync("docs/tutorial.md", "utf8");
const steps = [...tutorial.matchAll(/^```lua file=(\S+)\n([^]*?)^```/gm)];

async function tabTo(studio, label, key = "Tab") {
  const focused = () => studio.page.evaluate(() => document.activeElement.textContent);
  for (let presses = 0; (await focused()) !== label; presses++) {
    assert.ok(presses < 12, `${key} never reaches ${label}`);
    await studio.page.keyboard.press(key);
  }
}

async function openFile(studio, name) {
  const { page } = studio;
  if ((await studio.fileNames()).includes(name)) {
    while ((await page.textContent("[aria-selected=true]")) !== name)
      await page.keyboard.press("Alt+PageDown");
    return;
  }

  for (const key of ["Alt+0", "Escape", "Shift+Tab"]) await page.keyboard.press(key);
  await tabTo(studio, "New file", "Shift+Tab");
  await page.keyboard.press("Enter");
  await studio.answer(name);
  await studio.untilText("[aria-selected=true]", new RegExp(name));
}

async function followTutorial(studio) {
  const { page } = studio;
  await page.keyboard.press("Alt+8");
  await page.waitForSelector("#carts[open]");
  await page.keyboard.press("Enter");
  await studio.answer("craters");
  await studio.untilText("#title", /^craters$/);

  assert.ok(steps.length >= 6);
  for (const [, name, text] of steps) {
    await openFile(studio, name);
    await studio.write(text);
  }

  for (const key of ["Alt+6", "Enter"]) await page.keyboard.press(key);
  await studio.untilText("#tally", /^\d+ passed/);
  assert.equal(await page.textContent("#tally"), "5 passed, 0 failed");

  await page.keyboard.press("Alt+1");
  await page.keyboard.down("ArrowRight");
  await studio.until("the hero to be steered", async () => {
    await page.keyboard.press("ArrowRight");
    return / right/.test(await page.evaluate(() => window.dusk8.input()));
  });
  assert.ok(await page.isHidden("#problem"));
}

async function download(studio, label) {
  await studio.page.keyboard.press("Alt+9");
  await tabTo(studio, label);
  return studio.download(() => studio.page.keyboard.press("Enter"));
}

test("in Chromium, it ends in a page and a cart that give one hash", LAPTOP, async (studio) => {
  await followTutorial(await studio.open());
  const cart = await download(studio, "Cart");
  const game = await new Game(await studio.page.context().newPage()).open(
    await download(studio, "Game page"),
  );
  assert.equal(await game.page.title(), "craters");

  await game.page.keyboard.down("ArrowLeft");
  await game.play(40);
  const input = await game.page.evaluate(() => window.dusk8.input());
  const hash = await game.page.evaluate((input) => window.dusk8.hash(input), input);
  assert.match(input, / left/);
  assert.equal(
    `${hash}\n`,
    dusk8("run", cart, "--headless", "--hash", "--input", writeFile("input", input)),
  );
});

test(
  "in Firefox, from a host, it lasts through a reload",
  { ...LAPTOP, browser: "firefox" },
  async (studio) => {
    const address = await serveStudio();
    await followTutorial(await studio.open(address));
    await studio.untilSaved();
    await studio.open(address);
    assert.match(await studio.code(), /require\("stars"\)/);
  },
);

test("the page is under 2 MB, and has its libraries' notices", LAPTOP, async () => {
  const page = fs.readFileSync(STUDIO, "latin1");
  assert.ok(page.length < 2_000_000, `${page.length} bytes`);
  for (const name of ["@codemirror/view", "fflate", "idb", "libexpat", "Lua"])
    assert.match(page, new RegExp(`^${name}\\n[^]{0,200}Copyright`, "m"));
  assert.doesNotMatch(fs.readFileSync("tools/web/package-lock.json", "utf8"), /"resolved"/);
});
