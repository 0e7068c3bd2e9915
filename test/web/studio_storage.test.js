// No work is lost.
const assert = require("node:assert/strict");
const { LAPTOP, saying, studioTests } = require("./studio.js");

const test = studioTests();

const isAsked = () => !dispatchEvent(new Event("beforeunload", { cancelable: true }));

// While `window.trouble` is set, the database is full, or never answers.
const breakDatabase = (studio, trouble) =>
  studio.page.evaluate((trouble) => {
    window.trouble = trouble;
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...values) {
      if (window.trouble === "full") throw new DOMException("full", "QuotaExceededError");
      return window.trouble ? new Promise(() => {}) : put.apply(this, values);
    };
  }, trouble);

test(
  "a reload in mid-edit keeps the last key, even from a slow database",
  LAPTOP,
  async (studio) => {
    const { page } = await studio.open();
    await studio.write(saying("one"));
    await page.keyboard.type("-- typed");
    await page.reload();
    await studio.untilText(".cm-content", /-- typed$/);

    await breakDatabase(studio, "silent");
    await studio.write(saying("two"));
    await studio.open();
    await studio.untilLogged("two");
    assert.ok(!(await studio.fileNames()).some((name) => name.includes("kept")));
  },
);

const EDITS = [
  ["the sprite editor", ["Alt+2", "3"], "Space", "sprites.png"],
  ["the palette", ["Alt+2", "c"], "ArrowLeft", "palette.hex"],
  ["the map editor", ["Alt+3"], "Space", "map.txt"],
  ["the sound editor", ["Alt+4"], "z", "sound.txt"],
  ["the Numbers tab", ["Alt+5", "Tab"], "+", "main.lua"],
];

// The worker gets no frame from before the edit until the page has gone.
test("a reload straight after an edit loses nothing, in any editor", LAPTOP, async (studio) => {
  const { page } = await studio.open();
  await studio.write(`local SIZE = 5\n${saying("ready")}`);
  await studio.untilLogged("ready");

  for (const [editor, keys, lastKey, file] of EDITS) {
    const before = (await studio.files())[file];
    await page.keyboard.press("Alt+0");
    for (const key of keys) {
      await studio.press(key);
      await studio.play(20);
    }
    await studio.holdFrames();
    await page.keyboard.press(lastKey);

    assert.ok(await page.evaluate(isAsked), `${editor} did not make the page ask`);
    await studio.until("a page that need not ask", async () => !(await page.evaluate(isAsked)));
    await studio.open();
    assert.notDeepEqual((await studio.files())[file], before, `${editor} lost its edit`);
  }
});

test("work outlives a killed tab", LAPTOP, async (studio) => {
  const { page } = await studio.open();
  await studio.write(saying("survivor"));
  await studio.untilSaved();
  const protocol = await page.context().newCDPSession(page);
  protocol.send("Page.crash").catch(() => {});
  await page.waitForEvent("crash");

  await (await (await studio.newTab()).open()).untilLogged("survivor");
});

test("two tabs follow each other, and keep both sides of a clash", LAPTOP, async (studio) => {
  await studio.open();
  await studio.write(saying("first"));
  await studio.untilSaved();
  const other = await (await studio.newTab()).open();
  await other.write(saying("second"));
  await studio.untilLogged("second");

  await breakDatabase(studio, "full");
  await studio.write(saying("left"));
  await other.write(saying("right"));
  await other.untilSaved();
  await studio.page.evaluate(() => (window.trouble = ""));
  await studio.untilText("#notice", /Another tab/);

  await other.untilLogged("left");
  await other.showFile("main.lua (kept 1)");
  assert.equal(await other.code(), saying("right"));
});

test("full storage is reported at once, and the work can be taken away", LAPTOP, async (studio) => {
  const { page } = await studio.open();
  await breakDatabase(studio, "full");
  await studio.write(saying("rescued"));
  await page.waitForSelector("#refused");
  assert.equal(String((await studio.files())["main.lua"]), saying("rescued"));
  assert.ok(await page.evaluate(isAsked));

  await page.evaluate(() => (window.trouble = ""));
  await studio.untilSaved();
  assert.ok(await page.isHidden("#refused"));
  assert.ok(!(await page.evaluate(isAsked)));
});

test(
  "refused storage is reported before any edit, and carts last the visit",
  LAPTOP,
  async (studio) => {
    await studio.page.addInitScript(() => {
      for (const name of ["indexedDB", "localStorage", "sessionStorage"])
        Object.defineProperty(window, name, {
          get() {
            throw new DOMException("refused", "SecurityError");
          },
        });
    });
    const { page } = await studio.open();
    assert.ok(await page.isVisible("#refused"));

    await studio.write(saying("in memory"));
    for (const name of ["Carts", "Template", "Carts", "Parrot"]) await studio.click(name);
    await studio.untilText(".cm-content", /in memory/);
  },
);

test("deleting a cart or a file can be undone, after a reload too", LAPTOP, async (studio) => {
  await studio.open();
  await studio.write(saying("back"));
  await studio.showFile("sound.txt");
  const before = await studio.files();
  await studio.click("Delete");
  await studio.untilSaved();
  for (const name of ["Carts", "Delete Parrot", "Undo", "Delete Parrot"]) await studio.click(name);
  await studio.page.waitForSelector("#deleted-carts");

  await studio.open();
  for (const name of ["Carts", "Restore Parrot", "Parrot"]) await studio.click(name);
  await studio.showFile("sound.txt (kept 1)");
  await studio.click("Restore");
  assert.deepEqual(await studio.files(), before);
});
