// Keys, the mouse, touch and gamepads, as a cart sees them.
const assert = require("node:assert/strict");
const {
  DESKTOP,
  SIDEWAYS,
  UPRIGHT,
  browserTests,
  exportCart,
  exportSource,
} = require("./browser.js");

const test = browserTests();
const echo = exportCart("test/web/echo.cart");

test("keys reach the cart, and a tap between two frames is not lost", DESKTOP, async (game) => {
  const { keyboard } = (await game.open(echo)).page;
  const keys = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };
  Object.assign(keys, { z: "a", x: "b", Enter: "start", Space: "select", j: "p2.left" });
  for (const [key, button] of Object.entries(keys)) {
    await keyboard.press(key);
    await game.until(button, () => game.lines.slice(-2).join() === `held ${button},held`);
  }
  await keyboard.down("ArrowLeft");
  await game.untilLogged("held left");
  await game.page.evaluate(() => dispatchEvent(new Event("blur")));
  await game.untilLogged("held");
});

test("the browser keeps its shortcuts, and the keys that have no use", DESKTOP, async (game) => {
  const { page } = await game.open(echo);
  await page.evaluate(() => {
    window.taken = [];
    addEventListener("keydown", (event) => event.defaultPrevented && window.taken.push(event.key));
  });
  for (const key of ["Control+z", "Tab", "q", "Space", "ArrowDown"]) await page.keyboard.press(key);
  assert.deepEqual(await page.evaluate(() => window.taken), [" ", "ArrowDown"]);
});

test("both mouse buttons land on the right pixel, and drag off it", DESKTOP, async (game) => {
  const { mouse } = (await game.open(echo)).page;
  await game.moveMouse(3, 100);
  await mouse.down();
  await game.untilLogged("held mouseLeft 3,100");
  await mouse.down({ button: "right" });
  await game.untilLogged("held mouseLeft mouseRight 3,100");
  await mouse.up();
  await mouse.move(999, 1);
  await game.untilLogged("held mouseRight 127,0");
  await mouse.up({ button: "right" });
  await game.untilLogged("held");
});

for (const [name, phone] of Object.entries({ upright: UPRIGHT, sideways: SIDEWAYS }))
  test(`several fingers play at once on a phone held ${name}`, phone, async (game) => {
    await game.open(echo);
    const a = await game.place("[aria-label=A]");
    const b = await game.place("[aria-label=B]");
    await game.touch("Start", await game.place("#cross", 0.1, 0.5), a);
    await game.untilLogged("held left a");
    const diagonal = await game.place("#cross", 0.8, 0.2);
    await game.touch("Move", diagonal, b);
    await game.untilLogged("held up right b");
    await game.touch("Start", diagonal, b, await game.pixelPlace(20, 30));
    await game.untilLogged("held up right b mouseLeft 20,30");
    await game.touch("End");
    await game.untilLogged("held");

    await game.tap("#swap");
    await game.touch("Start", await game.pixelPlace(127, 0));
    await game.untilLogged("held mouseRight 127,0");
    await game.touch("Cancel");
    await game.touch("Start", await game.place("#start"), await game.place("#select"));
    await game.untilLogged("held start select");
  });

test("gamepads are players one and two, and let go when unplugged", DESKTOP, async (game) => {
  const { page } = await game.open(echo);
  const setPads = (...pads) =>
    page.evaluate((pads) => {
      navigator.getGamepads = () =>
        pads.map((pad, index) => {
          const buttons = Array.from({ length: 20 }, (_, i) => ({ pressed: i === pad?.down }));
          return pad && { index, id: "pad", mapping: "standard", axes: pad.axes, buttons };
        });
    }, pads);
  await setPads({ axes: [0.9, 0], down: 1 });
  await game.untilLogged("held right b");
  await setPads({ axes: [0.1, 0], down: 12 }, { axes: [-1, 0], down: 0 });
  await game.untilLogged("held up p2.left p2.a");
  await setPads(null, { axes: [0, 0], down: 19 });
  await game.untilLogged("held");
});

async function checkPauseAndRewind(game, { pause, startRewind, stopRewind }) {
  await game.play(30);
  const middleRow = async () => (await game.pixels()).slice(64 * 128, 65 * 128);
  const playing = await middleRow();
  await pause();
  await game.until("the menu", async () => (await middleRow()) !== playing);
  const frame = await game.frameNumber();
  await game.ticks(10);
  assert.equal(await game.frameNumber(), frame);
  await startRewind();
  await game.until("an earlier frame", async () => (await game.frameNumber()) < frame - 10);
  await stopRewind();
  await game.play(5);
  assert.equal(await middleRow(), playing);
}

test("keys pause and rewind", DESKTOP, async (game) => {
  const { keyboard } = (await game.open(echo)).page;
  await checkPauseAndRewind(game, {
    pause: () => keyboard.press("Escape"),
    startRewind: () => keyboard.down("r"),
    stopRewind: () => keyboard.up("r"),
  });
});

test("hiding the page pauses, and a finger picks from the menu", UPRIGHT, async (game) => {
  const { page } = await game.open(echo);
  await game.play(5);
  await page.evaluate(() => dispatchEvent(new Event("pagehide")));
  const frame = await game.frameNumber();
  await game.ticks(10);
  assert.equal(await game.frameNumber(), frame);
  await game.touch("Start", await game.pixelPlace(64, 45));
  await game.touch("End");
  await game.play(5);
  assert.deepEqual(game.lines, ["presses 0", "held"], "the tap stays out of the game");
});

test("fingers pause and rewind", UPRIGHT, async (game) => {
  await game.open(echo);
  await checkPauseAndRewind(game, {
    pause: () => game.tap("[aria-label=Pause]"),
    startRewind: async () => game.touch("Start", await game.place("[aria-label=Rewind]")),
    stopRewind: () => game.touch("End"),
  });
});

for (const modifier of ["Control", "Alt"])
  test(`${modifier} can be a button, and other keys work under it`, DESKTOP, async (game) => {
    const { keyboard } = (await game.open(echo)).page;
    await game.startRebindingA();
    await game.press(modifier, "Escape", "Escape");
    await keyboard.down(modifier);
    await keyboard.down("ArrowLeft");
    await game.untilLogged("held left a");
  });

test("arrows on another layer of the layout are arrows", DESKTOP, async (game) => {
  const { page } = await game.open(echo);
  const neo = { key: "ArrowLeft", code: "KeyJ" };
  await page.evaluate((key) => dispatchEvent(new KeyboardEvent("keydown", key)), neo);
  await game.untilLogged("held left");
});

test("the margin is not the picture, and an arm is one direction", SIDEWAYS, async (game) => {
  await game.open(echo);
  const margin = await game.place("#stage", 0.01, 0.5);
  await game.touch("Start", margin, await game.place("#cross", 0.68, 0.38));
  await game.untilLogged("held right");
  await game.play(3);
  assert.deepEqual(game.lines, ["presses 0", "held", "held right"]);
});

test("a touch moves the mouse a frame before it presses", UPRIGHT, async (game) => {
  await game.open(
    exportSource(`function update(state, input)
      if input.mouseLeftPressed then log(state.x .. " to " .. input.mouseX) end
      state.x = input.mouseX
    end`),
  );
  for (const x of [10, 100]) {
    await game.touch("Start", await game.pixelPlace(x, 64));
    await game.touch("End");
    await game.untilLogged(`${x} to ${x}`);
  }
});

test("a mouse finds pause and rewind beside the picture", DESKTOP, async (game) => {
  const { page } = await game.open(echo);
  assert.match(await page.innerText("#tools"), /rewind R\s+pause Esc\s+help F1/);
  await checkPauseAndRewind(game, {
    pause: () => page.click("[aria-label=Pause]"),
    startRewind: () => page.hover("[aria-label=Rewind]").then(() => page.mouse.down()),
    stopRewind: () => page.mouse.up(),
  });
});

for (const [way, phone] of Object.entries({ upright: UPRIGHT, sideways: SIDEWAYS }))
  test(`help fits a phone held ${way}, names no keys, and closes at a tap`, phone, async (game) => {
    const { page } = await game.open(echo);
    await game.tap("#open-help");
    const help = await page.waitForSelector("#help[open]");
    assert.match(await help.innerText(), /Rewind\s+Hold it/);
    assert.equal(await page.locator("#help kbd:visible").count(), 0);
    assert.ok(await help.evaluate((dialog) => dialog.scrollHeight <= dialog.clientHeight));

    await game.tap("#start");
    await page.waitForSelector("#help", { state: "hidden" });
  });

test("hiding the page pauses a rewind too", DESKTOP, async (game) => {
  const { page } = await game.open(echo);
  await game.play(90);
  await page.keyboard.down("r");
  await game.consoleTicks(3);
  await page.evaluate(() => ["pagehide", "blur"].map((type) => dispatchEvent(new Event(type))));
  await game.consoleTicks(10);
  const frame = await game.frameNumber();
  await game.consoleTicks(10);
  assert.equal(await game.frameNumber(), frame);
});

test("a tap chooses from a menu, even as the right button", UPRIGHT, async (game) => {
  await game.open(echo);
  await game.tap("#swap");
  await game.tap("[aria-label=Pause]");
  await game.consoleTicks(5);
  await game.touch("Start", await game.pixelPlace(64, 53));
  await game.touch("End");
  await game.until("a restart", () => game.lines.filter((line) => line === "presses 0").length > 1);
});
