local bot = test.load("helpers/bot.lua")

test.case("the title shows the controls", function()
  saveRecord("level 1", 1500, "lowest")
  saveRecord("level 2", 4000, "lowest")
  test.step(150)
  test.golden("title")
end)

test.case("a click on a number starts that level", function()
  test.press("mouse=29,123 mouseLeft")
  test.equal({ state.scene, state.level }, { "play", 3 })
end)

test.case("passing over the numbers chooses nothing", function()
  test.hold("mouse=29,123", 5)
  test.press("mouse=64,50 mouseLeft")
  test.equal({ state.scene, state.level }, { "play", 1 })
end)

for _, button in ipairs({ "a", "start", "select", "mouseLeft", "mouseRight" }) do
  test.case(button .. " starts the game", function()
    test.press(button)
    test.equal(state.scene, "play")
    test.equal(state.search, nil)
  end)
end

test.case("a level shows the organism, lava and a hint", function()
  bot.start(3)
  bot.pushTo(100)
  test.golden("gap")
end)

test.case("the ending leads back to the title", function()
  test.play("level-12.input")
  test.step(420)
  test.golden("ending")
  test.press("a")
  test.equal(state.scene, "title")
end)
