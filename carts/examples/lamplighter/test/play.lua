local tiles = require("tiles")

test.invariant("the hero is never inside a wall", function(state)
  local hero = state.hero
  return tiles.at(hero.x + hero.width / 2, hero.y + hero.height / 2) ~= tiles.WALL
end)

local function jumpHeight(framesHeld)
  local floor, highest = state.hero.y, state.hero.y
  for frame = 1, 45 do
    test.hold(frame <= framesHeld and "a" or "")
    highest = math.min(highest, state.hero.y)
  end
  return floor - highest
end

test.case("a held jump clears three tiles, and a tap about one", function()
  test.press("start")
  test.near(jumpHeight(30), 26, 2)
  test.near(jumpHeight(2), 9, 2)
end)

test.case("a fall returns to the last lamp, but never past one that was missed", function()
  test.press("start")
  test.hold("right", 70)
  local lamps = state.level.lamps
  state.hero.x, state.hero.y = lamps[3].x, lamps[3].y
  test.step()
  test.equal(state.level.unlit, #lamps - 2)
  state.hero.y = 200
  test.step(45)
  test.equal({ state.falls, state.hero.x }, { 1, lamps[1].x + 2 })
end)

test.case("the door stays shut while a lamp is unlit", function()
  test.press("start")
  state.hero.x, state.hero.y = state.level.door.x, state.level.door.y
  test.step(60)
  test.equal({ state.level.number, state.leaving }, { 1, 0 })
end)

test.case("the recorded run wins without a fall, and its time is saved", function()
  test.play("win.input")
  test.equal({ state.screen, state.falls, loadRecord("time") }, { "end", 0, state.time })
end)

test.case("the first release's save becomes the record", { save = 4321 }, function()
  test.equal(loadRecord("time"), 4321)
end)
