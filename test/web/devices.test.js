// Devices that a test cannot have, simulated: odd gamepads, an iPhone's audio session, a screen lock.
const assert = require("node:assert/strict");
const { DESKTOP, browserTests, exportCart } = require("./browser.js");

const test = browserTests();
const echo = exportCart("test/web/echo.cart");

// Returns a function that holds those buttons, and moves those axes from where they rest.
function plug(game, { id, mapping = "", buttonCount, rest }) {
  return async (down = [], moved = {}) => {
    const buttons = Array.from({ length: buttonCount }, (_, i) => ({ pressed: down.includes(i) }));
    const pad = { index: 0, id, mapping, buttons, axes: Object.assign([...rest], moved) };
    await game.page.evaluate((pad) => (navigator.getGamepads = () => [pad]), pad);
    await game.consoleTicks(6);
  };
}

const WITH_A_HAT = { id: "USB Gamepad (Vendor: 0079)", buttonCount: 12 };
WITH_A_HAT.rest = [0, 0, 0, 0, 0, 0, 0, 0, 0, 9 / 7];

test("a pad with a hat and no standard mapping plays", DESKTOP, async (game) => {
  const hold = plug(await game.open(echo), WITH_A_HAT);
  await hold();
  await hold([0], { 9: -5 / 7 });
  await game.untilLogged("held up right a");
  await hold([9], { 9: 5 / 7 });
  await game.untilLogged("held left start");
});

test("so does one with its cross on axes, whose triggers rest at an end", DESKTOP, async (game) => {
  const rest = [0, 0, -1, 0, 0, -1, 0, 0];
  const hold = plug(await game.open(echo), { id: "045e-028e-X-Box pad", buttonCount: 11, rest });
  await hold();
  await hold([7], { 7: 1 });
  await game.untilLogged("held down start");
  await hold([6], { 6: -1 });
  await game.untilLogged("held left select");
});

test("a Nintendo pad goes by place, with or without a mapping", DESKTOP, async (game) => {
  const pad = { id: "057e-2009-Pro Controller", buttonCount: 17, rest: [0, 0, 0, 0, 0, 0] };
  for (const [mapping, plus] of Object.entries({ standard: 9, "": 10 })) {
    const hold = plug(await game.open(echo), { ...pad, mapping });
    await hold([0, plus]); // the lowest button, which says B
    await game.untilLogged("held a start");
    await hold([1]);
    await game.untilLogged("held b");
  }
});

test("the controls menu rebinds a pad with no mapping, for good", DESKTOP, async (game) => {
  let hold = plug(await game.open(echo), WITH_A_HAT);
  await hold();
  await game.startRebindingA();
  await hold([7]);
  await hold();

  hold = plug(await game.open(echo), WITH_A_HAT);
  await hold([7]);
  await game.untilLogged("held a");
  await hold();
  await game.page.keyboard.down("z");
  await game.untilLogged("held a");
});

test("an iPhone's audio session is for playback before sound starts", DESKTOP, async (game) => {
  await game.page.addInitScript(() => {
    navigator.audioSession = { type: "auto" };
    window.AudioContext = class extends AudioContext {
      type = (window.typeAtStart = navigator.audioSession.type);
    };
  });
  await (await game.open(echo)).press("z");
  assert.equal(await game.page.evaluate(() => window.typeAtStart), "playback");
});

test("the screen is kept awake only during play", DESKTOP, async (game) => {
  await game.page.addInitScript(() => {
    window.locks = 0;
    const request = async () => (window.locks++, { release: () => window.locks-- });
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
  });
  const { page } = await game.open(echo);
  const untilLocks = (count) => page.waitForFunction((count) => window.locks === count, count);
  await untilLocks(1);
  await game.press("Escape");
  await untilLocks(0);
  await game.press("Escape");
  await untilLocks(1);
});
