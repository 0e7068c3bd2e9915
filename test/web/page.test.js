// The page around the console: its size, sound, fullscreen, storage, and the cart's text.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const browser = require("./browser.js");

const { DESKTOP, SIDEWAYS, UPRIGHT, exportCart, exportSource, writeFile } = browser;
const test = browser.browserTests();
const echo = exportCart("test/web/echo.cart");

const SCREENS = {
  "an odd window": { viewport: { width: 777, height: 555 }, deviceScaleFactor: 1.25 },
  "an upright phone": UPRIGHT,
  "a sideways phone": SIDEWAYS,
  "a square frame on a tablet": { ...UPRIGHT, viewport: { width: 512, height: 512 } },
};

for (const [name, device] of Object.entries(SCREENS))
  test(`in ${name}, pixels are sharp and equal, and nothing is covered`, device, async (game) => {
    const { page } = await game.open(echo);
    await game.play(1);
    const { y } = await game.place("canvas");
    const clip = { x: 0, y, width: device.viewport.width, height: 1 };
    const input = await page.screenshot({ clip });
    const row = execFileSync("convert", ["png:-", "-crop", "x1+0+0", "-depth", "8", "rgb:-"], {
      input,
    });
    // The cart draws stripes of colours 0 and 4, and these are their reds.
    const reds = Array.from(row.filter((_, i) => i % 3 === 0));
    const stripes = reds.map((red) => ({ 0xf6: "#", 0x4e: "." })[red] ?? " ").join("");
    const scale = stripes.match(/#+/)[0].length;
    assert.ok(scale >= 5);
    assert.ok(stripes.includes(("#".repeat(scale) + ".".repeat(scale)).repeat(64)), stripes);

    const boxes = [];
    for (const part of await page.locator("canvas, #cross:visible, button:visible").all())
      boxes.push(await part.boundingBox());
    assert.equal(boxes.length, device.hasTouch ? 11 : 5);
    for (const a of boxes) {
      assert.ok(a.x >= 0 && a.x + a.width <= device.viewport.width);
      assert.ok(a.y >= 0 && a.y + a.height <= device.viewport.height);
      const overlaps = (b) =>
        a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
      assert.deepEqual(boxes.filter(overlaps), [a]);
    }
  });

test("sound starts on the first gesture, and its frames join up", DESKTOP, async (game) => {
  await game.page.addInitScript(() => {
    window.queued = [];
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (time) {
      const peak = Math.max(...this.buffer.getChannelData(0));
      window.queued.push({ time, end: time + this.buffer.duration, peak });
      start.call(this, time);
    };
  });
  const { page } = await game.open(exportCart("carts/8bomb"));
  await game.play(10);
  assert.deepEqual(await page.evaluate(() => window.queued), []);
  await page.keyboard.press("ArrowLeft");
  await page.waitForFunction(() => window.queued.filter(({ peak }) => peak > 0.01).length > 40);
  const queued = await page.evaluate(() => window.queued);
  const gaps = queued.slice(1).map(({ time }, i) => Math.round((time - queued[i].end) * 44100));
  assert.ok(queued.every(({ peak }) => peak <= 1));
  // A busy machine may leave a gap, but frames never overlap.
  assert.ok(gaps.every((gap) => gap >= 0) && gaps.some((gap) => gap === 0), `gaps: ${gaps}`);
});

test("a key, a click and the browser all change fullscreen", DESKTOP, async (game) => {
  const { page } = await game.open(echo);
  const until = (on) => page.waitForFunction((on) => !!document.fullscreenElement === on, on);
  await page.keyboard.press("F11");
  await until(true);
  await page.evaluate(() => document.exitFullscreen());
  await game.play(5);
  await page.keyboard.press("Alt+Enter");
  await until(true);
  await page.click("#fullscreen");
  await until(false);
});

test("a finger turns fullscreen on", SIDEWAYS, async (game) => {
  await game.open(echo);
  await game.tap("#fullscreen");
  await game.page.waitForFunction(() => document.fullscreenElement);
});

async function pressA(game) {
  await game.page.keyboard.down("z");
  await game.untilLogged("held a");
  await game.page.keyboard.up("z");
  await game.untilLogged("held");
}

test("a save lasts across a reload, and into a new version", DESKTOP, async (game) => {
  await game.open(echo);
  for (let i = 0; i < 3; i++) await pressA(game);
  await game.open(echo);
  await game.untilLogged("held");
  assert.equal(game.lines[0], "presses 3");

  const source = fs.readFileSync("test/web/echo.cart", "utf8");
  await game.open(exportSource(`-- title: echo\n${source}\nlog("new")`));
  await game.untilLogged("held");
  assert.deepEqual(game.lines, ["new", "presses 3", "held"]);

  await game.open(exportSource(`-- title: A stranger\n${source}`));
  await game.ticks(5);
  assert.deepEqual(game.lines, [], "the player is asked before another game gets the save");
});

test("a damaged save is set aside", DESKTOP, async (game) => {
  const { page } = await game.open(echo);
  await page.evaluate(() => localStorage.setItem("dusk8/saves/echo.save", "{é"));
  await game.open(echo);
  await game.untilLogged("held");
  assert.equal(await page.evaluate(() => localStorage["dusk8/saves/echo.save.damaged-1"]), "{é");
});

test("it plays in a frame that is refused storage and gamepads", DESKTOP, async (game) => {
  const site = `<body style="height: 300vh"><iframe src="/game" width="512" height="512"
    sandbox="allow-scripts" allow="gamepad 'none'; screen-wake-lock *"></iframe>`;
  const server = http.createServer((request, response) => {
    response.setHeader("Content-Type", "text/html");
    response.end(request.url === "/game" ? fs.readFileSync(echo) : site);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const { page } = await game.open(`http://127.0.0.1:${server.address().port}/`);
  await game.frame.click("canvas");
  await page.keyboard.press("Space");
  await pressA(game);
  await pressA(game);
  assert.deepEqual(game.errors, ["this browser is not keeping saves or settings"]);
  assert.equal(await page.evaluate(() => scrollY), 0);
  server.close();
});

test("a title, an author, a log line and an error stay text", DESKTOP, async (game) => {
  const text = `</title></script><script>window.broke = 1</script>"'><!-- &lt; {{cart}} %c \\n é`;
  const source = `-- title: ${text}\n-- author: ${text}
    log([[${text}]] .. "\\27[2J") error([[${text}]], 0)`;
  const { page } = await game.open(exportSource(source));
  await game.untilErrorScreen();
  assert.equal(await page.title(), text);
  assert.equal(await page.getAttribute("meta[name=author]", "content"), text);
  assert.equal(await page.getAttribute("canvas", "aria-label"), text);
  assert.deepEqual(game.lines, [`${text}\\x1b[2J`]);
  assert.ok(game.errors[0].endsWith(text), game.errors[0]);
  assert.equal(await page.evaluate(() => window.broke), undefined);
});

test("a page that cannot start says so", DESKTOP, async (game) => {
  const cut = fs.readFileSync(echo, "utf8").replace(/(id="cart"[^>]*>.{40})[^<]*/, "$1");
  await assert.rejects(game.open(writeFile("html", cut)), /This game could not start/);
});

test("the manual's frame fits a phone, and asks a mouse for a click", DESKTOP, async (game) => {
  const [frame] = fs.readFileSync("docs/web.md", "utf8").match(/<iframe[^]*?<\/iframe>/);
  const site = writeFile("html", frame.replace("8bomb.html", path.basename(echo)));
  const { page } = await game.open(site);
  await game.frame.waitForSelector("#invitation");
  await game.frame.click("canvas");
  await game.frame.waitForSelector("#invitation", { state: "hidden" });

  await page.setViewportSize({ width: 360, height: 640 });
  const box = await page.locator("iframe").boundingBox();
  assert.ok(box.x + box.width <= 360, `${box.width} wide`);
});

test("remix downloads the cart", DESKTOP, async (game) => {
  const { page } = await game.open(exportCart("carts/8bomb"));
  await page.keyboard.press("F1");
  const cart = await game.download(() => page.click("#remix"));
  const hash = (cart) => browser.dusk8("run", cart, "--headless", "--hash", "--frames", "60");
  assert.equal(hash(cart), hash("carts/8bomb"));
});

test(
  "the pause menu's fullscreen works at the first tap, or is not there",
  UPRIGHT,
  async (game) => {
    await game.open(echo);
    await game.tap("[aria-label=Pause]");
    await game.consoleTicks(5);
    await game.touch("Start", await game.pixelPlace(64, 78));
    await game.touch("End");
    await game.page.waitForFunction(() => document.fullscreenElement);

    await game.page.addInitScript(() => Object.defineProperty(document, "fullscreenEnabled", {}));
    await game.open(echo);
    assert.ok(await game.page.isHidden("#fullscreen"));
    await game.press("Escape", "ArrowUp", "ArrowLeft");
    assert.match(await game.stored("settings.txt"), /^volume 7$/m, "volume is the last item");
  },
);

test("a cart's own palette is on the canvas", DESKTOP, async (game) => {
  const folder = browser.newPath("folder");
  fs.mkdirSync(folder);
  fs.writeFileSync(`${folder}/own.hex`, "ff0000\n00ff80\n");
  fs.writeFileSync(`${folder}/main.lua`, "-- palette: own.hex\nfunction draw() clear(1) end");
  await (await game.open(exportCart(folder))).play(10);

  const clip = { ...(await game.place("canvas")), width: 1, height: 1 };
  const input = await game.page.screenshot({ clip });
  assert.equal(
    execFileSync("convert", ["png:-", "-depth", "8", "rgb:-"], { input }).toString("hex"),
    "00ff80",
  );
});
