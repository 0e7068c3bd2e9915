// What the web tests share: exporting a cart, opening the page, and reading its canvas.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { chromium, firefox } = require("playwright-core");

const DESKTOP = { viewport: { width: 1000, height: 600 } };
const FIREFOX = { ...DESKTOP, browser: "firefox" };
const PHONE = { isMobile: true, hasTouch: true, deviceScaleFactor: 2.625 };
const UPRIGHT = { ...PHONE, viewport: { width: 390, height: 664 } };
const SIDEWAYS = { ...PHONE, viewport: { width: 750, height: 342 } };
const PATIENCE = 90_000; // in milliseconds
const PALETTE = [0xf6d6bd, 0xc3a38a, 0x997577, 0x816271, 0x4e495f, 0x20394f, 0x0f2a3f, 0x08141e];

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "dusk8-web-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));
let fileCount = 0;

function dusk8(...args) {
  return execFileSync(process.env.DUSK8, args, { encoding: "utf8" });
}

const newPath = (extension) => path.join(scratch, `${++fileCount}.${extension}`);

function writeFile(extension, text) {
  const file = newPath(extension);
  fs.writeFileSync(file, text);
  return file;
}

function exportCart(cart) {
  const file = newPath("html");
  dusk8("export", cart, "-o", file);
  return file;
}

const exportSource = (source) => exportCart(writeFile("cart", source));

// A digit for each pixel: its colour's number.
function colorsOf(rgba) {
  const colorAt = (at) => PALETTE.indexOf(rgba.readUIntBE(at, 3));
  return Array.from({ length: 128 * 128 }, (_, i) => colorAt(i * 4)).join("");
}

// The last frame of a native run.
function nativePixels(cart, input) {
  const png = newPath("png");
  dusk8("run", cart, "--headless", "--input", writeFile("input", input), "--screenshot", png);
  return colorsOf(execFileSync("convert", [png, "-depth", "8", "rgba:-"]));
}

class Game {
  lines = [];
  errors = [];

  constructor(page) {
    this.page = this.frame = page;
    page.on("console", (message) => {
      const list = { log: this.lines, error: this.errors }[message.type()];
      for (const line of message.text().replace(/^%s /, "").split("\n")) list?.push(line);
    });
  }

  async open(file) {
    this.lines.length = this.errors.length = 0;
    await this.page.goto(file.startsWith("http:") ? file : pathToFileURL(file).href);
    this.frame = this.page.frames().at(-1);
    await this.frame.waitForFunction(() => window.dusk8 || !trouble.hidden);
    assert.equal(await this.frame.textContent("#trouble"), "");
    return this;
  }

  // Asks on every frame of the page, until the answer is true.
  async until(what, condition) {
    const deadline = Date.now() + PATIENCE;
    while (!(await condition())) {
      assert.ok(Date.now() < deadline, `never came: ${what}\n${this.lines.slice(-9).join("\n")}`);
      await this.ticks(1);
    }
  }

  ticks(count) {
    return this.frame.evaluate(async (count) => {
      while (count--) await new Promise(requestAnimationFrame);
    }, count);
  }

  frameNumber = () => this.frame.evaluate(() => window.dusk8.frame());
  untilLogged = (line) => this.until(`the line "${line}"`, () => this.lines.at(-1) === line);

  // The canvas belongs to the worker, but can be copied.
  async pixels() {
    const rgba = await this.frame.evaluate(() => {
      const context = new OffscreenCanvas(128, 128).getContext("2d");
      context.drawImage(document.querySelector("canvas"), 0, 0);
      return btoa(String.fromCharCode(...context.getImageData(0, 0, 128, 128).data));
    });
    return colorsOf(Buffer.from(rgba, "base64"));
  }

  // The console's. The studio's later ones come and go with their jobs.
  worker = () => this.page.workers()[0];

  // Until the worker's `resume` is called.
  async holdFrames() {
    const worker = this.worker();
    await worker.evaluate(async () => {
      const request = self.requestAnimationFrame;
      const next = await new Promise((resolve) => (self.requestAnimationFrame = resolve));
      self.resume = () => (self.requestAnimationFrame = request)(next);
    });
    return worker;
  }

  // The canvas, and the input that led to it.
  async look() {
    const worker = await this.holdFrames();
    await this.ticks(4);
    const pixels = await this.pixels();
    const input = await this.frame.evaluate(() => window.dusk8.input());
    await worker.evaluate(() => self.resume());
    return { pixels, input };
  }

  // Waits until the console has run that many ticks, whether or not the game is playing.
  consoleTicks(count) {
    return this.worker().evaluate(async (count) => {
      while (count--) await new Promise(requestAnimationFrame);
    }, count);
  }

  // Another tab of the same profile.
  async newTab() {
    return new this.constructor(await this.page.context().newPage());
  }

  async play(frames) {
    const last = (await this.frameNumber()) + frames;
    await this.frame.waitForFunction((last) => window.dusk8.frame() >= last, last);
  }

  // The error screen has a bar of colour 3 along its top, and darkness under it.
  async untilErrorScreen() {
    await this.until("the error screen", async () => {
      assert.equal(await this.frame.textContent("#trouble"), "");
      return /^3{128}.{1536}[67]{128}/.test(await this.pixels());
    });
  }

  // Presses each key, and lets the console see it come up again.
  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.consoleTicks(4);
    }
  }

  // Goes through the pause menu to where it waits for the new key of `a`.
  startRebindingA() {
    const down = (count) => Array(count).fill("ArrowDown");
    return this.press("Escape", ...down(2), "Enter", ...down(4), "Enter");
  }

  // Returns the path of the file that `start` makes the page download.
  async download(start) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), start()]);
    const file = newPath(path.extname(download.suggestedFilename()).slice(1));
    await download.saveAs(file);
    return file;
  }

  stored = (name) => this.frame.evaluate((name) => localStorage.getItem(`dusk8/${name}`), name);

  // A place on the page, given as shares of an element's width and height.
  async place(selector, x = 0.5, y = 0.5) {
    const box = await this.frame.locator(selector).boundingBox();
    return { x: box.x + box.width * x, y: box.y + box.height * y };
  }

  pixelPlace = (x, y) => this.place("canvas", (x + 0.5) / 128, (y + 0.5) / 128);

  async moveMouse(x, y) {
    const place = await this.pixelPlace(x, y);
    await this.page.mouse.move(place.x, place.y);
  }

  // Each place is a finger. "Start" and "Move" list all that are down, and "End" those that lift.
  async touch(phase, ...places) {
    this.protocol ??= await this.page.context().newCDPSession(this.page);
    const touchPoints = places.map((place, id) => ({ id, ...place }));
    await this.protocol.send("Input.dispatchTouchEvent", { type: `touch${phase}`, touchPoints });
  }

  async tap(selector) {
    await this.touch("Start", await this.place(selector));
    await this.touch("End");
  }
}

function findCommand(command) {
  return execFileSync("sh", ["-c", 'command -v "$0"', command], { encoding: "utf8" }).trim();
}

// Neither browser may use the network.
function launch({ browser, deviceScaleFactor = 1 }) {
  if (browser === "firefox")
    return firefox.launch({
      channel: "moz-firefox",
      executablePath: findCommand(process.env.FIREFOX ?? "firefox-esr"),
      firefoxUserPrefs: {
        "network.dns.disabled": true,
        "network.captive-portal-service.enabled": false,
        "network.connectivity-service.enabled": false,
      },
    });

  // Emulation alone lays a page out in whole CSS pixels, which a real dense screen does not.
  const args = ["--disable-gpu", `--force-device-scale-factor=${deviceScaleFactor}`];
  args.push("--disable-background-networking", "--disable-component-update", "--disable-quic");
  return chromium.launch({ executablePath: findCommand(process.env.CHROMIUM ?? "chromium"), args });
}

// Returns a `test` whose body gets a Game in a fresh profile. A script error in a page, or a
// request for anything but the page, fails it.
function browserTests(Page = Game) {
  const browsers = {};
  after(() => Promise.all(Object.values(browsers).map((browser) => browser.close())));
  return (name, { browser, ...device }, body) =>
    test(name, async () => {
      const kind = browser ?? device.deviceScaleFactor;
      browsers[kind] ??= await launch({ browser, ...device });
      const context = await browsers[kind].newContext(device);
      context.setDefaultTimeout(PATIENCE);

      const faults = [];
      context.on("weberror", (error) => faults.push(error.error().stack));
      context.on("request", (request) => {
        const isOwn = request.isNavigationRequest() || /^(blob|data):/.test(request.url());
        if (!isOwn) faults.push(request.url());
      });
      await body(new Page(await context.newPage())).finally(() => context.close());
      assert.deepEqual(faults, []);
    });
}

module.exports = {
  ...{ DESKTOP, FIREFOX, UPRIGHT, SIDEWAYS, Game },
  ...{ browserTests, dusk8, exportCart, exportSource, launch, nativePixels, newPath, writeFile },
};
