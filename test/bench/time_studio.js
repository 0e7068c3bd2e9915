// Prints the studio's best time in Chromium, in milliseconds: node time_studio.js start|edit
//
// "start" is from opening the page to the game's first frame. "edit" is from a key in 8Bomb's code to
// a frame that runs the new code.
const { launch } = require("../web/browser.js");
const { LAPTOP, Studio } = require("../web/studio.js");

const ROUNDS = 7;
const REPORTER = `
local step = update
function update(state, input)
  step(state, input)
  if state.mark ~= MARK then log(MARK) end
  state.mark = MARK
end
MARK = 1`;

async function timeStarts(browser) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const page = await browser.newPage(LAPTOP);
    await page.addInitScript(() => {
      const timer = setInterval(() => {
        if (!(window.dusk8?.frame() > 0)) return;
        window.taken = performance.now();
        clearInterval(timer);
      }, 2);
    });
    await new Studio(page).open();
    times.push(await (await page.waitForFunction(() => window.taken)).jsonValue());
    await page.close();
  }
  return times;
}

async function timeEdits(browser) {
  const studio = await new Studio(await browser.newPage(LAPTOP)).open();
  const { page } = studio;
  for (const name of ["Carts", "8Bomb"]) await studio.click(name);
  for (const key of ["Alt+0", "Control+End"]) await page.keyboard.press(key);
  await page.keyboard.insertText(REPORTER);
  await studio.untilLogged("1");

  await page.evaluate(() => {
    const { log } = console;
    addEventListener("keydown", (event) => (window.pressedAt = event.timeStamp), true);
    console.log = (...values) => {
      window.taken = performance.now() - window.pressedAt;
      log(...values);
    };
  });

  const times = [];
  for (let mark = "11"; times.length < ROUNDS; mark += "1") {
    await studio.play(30);
    await page.keyboard.press("1");
    await studio.untilLogged(mark);
    times.push(await page.evaluate(() => window.taken));
  }
  return times;
}

async function main() {
  const browser = await launch({});
  try {
    const times = await { start: timeStarts, edit: timeEdits }[process.argv[2]](browser);
    console.log(Math.min(...times).toFixed(0));
  } finally {
    await browser.close();
  }
}

main();
