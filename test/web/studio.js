// What the studio's tests share: its page, and the things that an author does in it.
const fs = require("node:fs");
const { once } = require("node:events");
const http = require("node:http");
const { pathToFileURL } = require("node:url");
const { unzipSync } = require("fflate");
const { Game, browserTests, dusk8, newPath } = require("./browser.js");

const LAPTOP = { viewport: { width: 1280, height: 720 } };
const STUDIO = newPath("html");
dusk8("studio", "-o", STUDIO);

class Studio extends Game {
  async open(address = pathToFileURL(STUDIO).href) {
    this.lines.length = 0;
    await this.page.goto(address);
    await this.untilRunning();
    return this;
  }

  untilRunning = () => this.page.waitForFunction(() => window.dusk8?.frame() > 0);
  untilSaved = () => this.untilText("#saved", /saved in/);
  code = () =>
    this.page
      .locator(".cm-line")
      .allTextContents()
      .then((lines) => lines.join("\n"));
  click = (name) => this.page.getByRole("button", { name, exact: true }).click();
  showFile = (name) => this.page.getByRole("tab", { name, exact: true }).click();
  fileNames = () => this.page.getByRole("tab").allTextContents();

  untilText(selector, pattern) {
    const matches = async () => pattern.test(await this.page.textContent(selector));
    return this.until(`${pattern} in ${selector}`, matches);
  }

  // In place of the open file's text, as one paste.
  async write(text) {
    await this.page.keyboard.press("Alt+0");
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.insertText(text);
  }

  async answer(text) {
    await this.page.waitForSelector(".question");
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.type(`${text}\n`);
    await this.page.waitForSelector(".question", { state: "detached" });
  }

  async downloadAs(kind) {
    await this.click("Download");
    return this.download(() => this.click(kind));
  }

  async files() {
    const files = unzipSync(fs.readFileSync(await this.downloadAs("Folder")));
    return Object.fromEntries(
      Object.entries(files).map(([name, file]) => [name, Buffer.from(file)]),
    );
  }

  // As the browser drops real files and folders.
  async drop(...files) {
    const protocol = await this.page.context().newCDPSession(this.page);
    const data = {
      items: [],
      files: files.map((file) => fs.realpathSync(file)),
      dragOperationsMask: 1,
    };
    for (const type of ["dragEnter", "dragOver", "drop"])
      await protocol.send("Input.dispatchDragEvent", { type, x: 200, y: 300, data });
  }

  async share() {
    await this.click("Share");
    await this.page.waitForSelector("#sharing[open]");
    const link = await this.page.inputValue("#link");
    await this.page.keyboard.press("Escape");
    return link;
  }
}

// The address of a static host that has the studio.
async function serveStudio() {
  const server = http.createServer((request, response) => {
    response.setHeader("Content-Type", "text/html");
    response.end(fs.readFileSync(STUDIO));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}/`;
}

// A cart that logs `word` on every frame on which it has changed.
const saying = (word) => `-- title: Parrot
function update(state)
  if state.word ~= "${word}" then log("${word}") end
  state.word = "${word}"
end
`;

const studioTests = () => browserTests(Studio);

module.exports = { LAPTOP, STUDIO, Studio, saying, serveStudio, studioTests };
