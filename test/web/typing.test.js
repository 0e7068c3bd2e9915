// A cart with the keyboard, the wheel, and what prompts call the buttons.
const assert = require("node:assert/strict");
const { DESKTOP, UPRIGHT, browserTests, exportSource } = require("./browser.js");

const test = browserTests();

const typewriter = exportSource(`-- keyboard: yes
  function update(state, input)
    local held = {}
    for key, down in pairs(input.keys) do held[#held + 1] = down and key or nil end
    table.sort(held)
    state.text = (state.text or "") .. input.text .. (input.keysPressed.backspace and "<" or "")
    state.wheel = (state.wheel or 0) + input.wheel
    local line = ("%s|%s|%d|%s"):format(state.text, table.concat(held, " "), state.wheel, input.a)
    if line ~= state.line then log(line) end
    state.line = line
  end`);

test("keys go by place, text is as typed, and letters press no buttons", DESKTOP, async (game) => {
  const { keyboard, mouse } = (await game.open(typewriter)).page;
  await game.play(3);
  await keyboard.type("z#R");
  await keyboard.insertText("é");
  await game.untilLogged("z#Ré||0|false");
  for (const key of ["Control", "BracketLeft", "Tab"]) await keyboard.down(key);
  await game.untilLogged("z#Ré|bracketleft ctrl tab|0|false");
  for (const key of ["Control", "BracketLeft", "Tab"]) await keyboard.up(key);

  await game.moveMouse(64, 64);
  for (const distance of [120, 100, -30, -30, -30, -30]) await mouse.wheel(0, distance);
  await game.untilLogged("z#Ré||1|false");
  assert.match(await game.page.innerText("#tools"), /rewind F4/);
});

test("a phone's keyboard comes when asked for, and can delete", UPRIGHT, async (game) => {
  const { page } = await game.open(typewriter);
  await game.play(3);
  assert.equal(await page.evaluate(() => document.activeElement.id), "");
  await game.tap("#open-keyboard");
  await page.waitForFunction(() => document.activeElement.id === "keys");
  await page.keyboard.insertText("hi");
  await game.untilLogged("hi||0|false");
  await page.evaluate(() => document.execCommand("delete"));
  await game.untilLogged("hi<||0|false");
});

test("prompts name what is in the player's hands", { ...DESKTOP, hasTouch: true }, async (game) => {
  const { page } = await game.open(
    exportSource(`function update(state)
      if buttonName("a") ~= state.name then log(buttonName("a")) end
      state.name = buttonName("a")
    end`),
  );
  await game.press("ArrowLeft");
  await game.untilLogged("Z");
  await game.tap("canvas");
  await game.untilLogged("A");

  await page.evaluate(() => {
    const id = "Pro Controller (STANDARD GAMEPAD Vendor: 057e Product: 2009)";
    const pad = { index: 0, id, mapping: "standard", axes: [], buttons: [{ pressed: true }] };
    navigator.getGamepads = () => [pad];
  });
  await game.untilLogged("B");
});

test("a game without rewind shows no button for it", DESKTOP, async (game) => {
  const { page } = await game.open(exportSource("-- rewind: no\nfunction draw() end"));
  await game.play(2);
  assert.doesNotMatch(await page.innerText("#tools"), /rewind/);
});
