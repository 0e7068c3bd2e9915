// The ways in and out: drops, pickers, downloads and links.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { deflateSync } = require("node:zlib");
const { dusk8, newPath, writeFile } = require("./browser.js");
const { LAPTOP, STUDIO, Studio, saying, studioTests } = require("./studio.js");

const test = studioTests();

const hashOf = (cart) => dusk8("run", cart, "--headless", "--hash", "--frames", "90");
const linkTo = (text) =>
  `${pathToFileURL(STUDIO).href}#cart=${deflateSync(text).toString("base64url")}`;

test("a dropped folder, and a picked .cart, come out as they went in", LAPTOP, async (studio) => {
  await studio.open();
  await studio.drop("carts/examples/lamplighter");
  await studio.untilText("#title", /Lamplighter/);
  assert.ok((await studio.fileNames()).includes("test/win.input"));
  assert.equal(hashOf(await studio.downloadAs("Cart")), hashOf("carts/examples/lamplighter"));

  await studio.page.setInputFiles("#files-picker", "carts/examples/jukebox.cart");
  await studio.untilText("#title", /Jukebox/i);
  assert.equal(hashOf(await studio.downloadAs("Cart")), hashOf("carts/examples/jukebox.cart"));
});

test("a dropped PNG is the sheet, and the old one is kept", LAPTOP, async (studio) => {
  await studio.open();
  const before = await studio.files();
  const sheet = "test/inputs/sheets/indexed.png";
  await studio.drop(sheet);
  await studio.click("The sprite sheet");
  await studio.untilSaved();
  assert.deepEqual((await studio.files())["sprites.png"], fs.readFileSync(sheet));

  await studio.showFile("sprites.png (kept 1)");
  await studio.click("Restore");
  assert.deepEqual(await studio.files(), before);
});

test("a Tiled map, dropped with its tileset, is the cart's map", LAPTOP, async (studio) => {
  const tiles = newPath("png");
  fs.copyFileSync("test/inputs/sheets/indexed.png", tiles);
  const data = deflateSync(Uint32Array.of(0, 2)).toString("base64");
  const map = `<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
    <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="${path.basename(tiles)}"/></tileset>
    <layer name="ground" width="2" height="1">
      <data encoding="base64" compression="zlib">${data}</data>
    </layer>
  </map>`;

  await studio.open();
  await studio.write(`function update(state)
  if getTile(1, 0) and not state.seen then state.seen = true log("a tile") end
end`);
  await studio.drop(writeFile("tmx", map), tiles);
  await studio.click("The map");
  await studio.untilLogged("a tile");
});

test("a file that is no cart says why, and changes nothing", LAPTOP, async (studio) => {
  await studio.open();
  await studio.drop(writeFile("cart", "--[[sprites\nnonsense\n]]"));
  await studio.untilText("#notice", /\.cart:2: /);
  assert.equal(await studio.page.textContent("#title"), "Falling stars");
});

test("a screenshot and a GIF download", LAPTOP, async (studio) => {
  await (await studio.open()).play(10);
  assert.match(fs.readFileSync(await studio.downloadAs("Screenshot"), "latin1"), /^\x89PNG/);
  assert.match(fs.readFileSync(await studio.downloadAs("GIF"), "latin1"), /^GIF89a/);
});

test("a link plays in a clean profile, and replaces nobody's work", LAPTOP, async (studio) => {
  await studio.open();
  await studio.write(saying("shared"));
  const link = await studio.share();

  const profile = await studio.page.context().browser().newContext(LAPTOP);
  await (await new Studio(await profile.newPage()).open(link)).untilLogged("shared");
  await profile.close();

  await studio.write(saying("mine"));
  await studio.untilSaved();
  await studio.open(link);
  await studio.untilLogged("shared");
  await studio.write(saying("remixed"));
  await studio.untilSaved();
  assert.ok(!studio.page.url().includes("#"));

  await studio.click("Carts");
  await studio.page.locator("#own-carts .name").nth(1).click();
  await studio.untilLogged("mine");
});

test("a link that is cut off says so, and a huge one is refused", LAPTOP, async (studio) => {
  const link = linkTo(saying("whole"));
  for (const cut of [1, 2, 40]) {
    await studio.page.goto("about:blank");
    await studio.open(link.slice(0, -cut));
    await studio.untilText("#notice", /cut off/);
  }

  await studio.open(linkTo(Buffer.alloc(256 << 20, " ")));
  await studio.untilText("#notice", /too large: the limit is 8 MiB/);
});

test("a cart's text stays text everywhere", LAPTOP, async (studio) => {
  const text = `<img src=x onerror="window.broke=1"></script>&lt;`;
  const { page } = await studio.open(
    linkTo(
      `-- title: ${text}\nfunction update(s) s.n = (s.n or 0) + 1 assert(s.n < 3, [[${text}]]) end`,
    ),
  );
  await studio.untilText("#problem", /onerror/);
  await studio.click("New file");
  await studio.answer("<img src=x>.txt");
  await studio.click("Tests");
  await studio.click("Run the tests");
  await studio.untilText("#tally", /failed$/);
  await studio.click("Carts");
  await studio.click(`Delete ${text}`);

  for (const place of ["#deleted-carts", "#notice"]) await studio.untilText(place, /onerror.*&lt;/);
  assert.equal(await page.locator("img[src=x]").count(), 0);
  assert.equal(await page.evaluate(() => window.broke), undefined);
});

test("dusk8 studio replaces only a page that it wrote", LAPTOP, async () => {
  const page = newPath("html");
  for (let i = 0; i < 2; i++) dusk8("studio", "-o", page);
  fs.writeFileSync(page, "<p>mine");
  assert.throws(() => dusk8("studio", "-o", page), { status: 2 });
  assert.equal(fs.readFileSync(page, "utf8"), "<p>mine");
});
