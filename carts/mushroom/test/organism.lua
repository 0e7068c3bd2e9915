local Organism = require("organism")
local bot = test.load("helpers/bot.lua")

local function count()
  return state.stage.organism:count()
end

-- The words that put the mouse at an offset from the leading piece's centre.
local function mouseAt(dx, dy)
  local stage = state.stage
  local body = stage.organism:leader().body
  local x, y = body.centerX - stage.cameraX + dx, body.centerY - stage.cameraY + dy
  return ("mouse=%d,%d"):format(x // 1, y // 1)
end

local function cutInTwo()
  test.hold(mouseAt(-5, -40) .. " mouseRight")
  test.hold(mouseAt(-5, 30) .. " mouseRight")
end

test.case("the number of cells returns to the total within about a second", function()
  bot.start(1)
  test.hold(mouseAt(0, 0) .. " mouseLeft")
  assert(count() < Organism.TOTAL - 30)
  test.waitUntil(bot.isWhole, 70)
  test.step(60)
  test.equal(count(), Organism.TOTAL)
end)

test.case("the last cell cannot be erased", function()
  bot.start(1)
  local fewest = math.huge
  for _ = 1, 600 do
    local cell = bot.best(function()
      return 0
    end)
    local x, y = cell.worldX - state.stage.cameraX, cell.worldY - state.stage.cameraY
    test.hold(("mouse=%d,%d mouseLeft"):format(x // 1, y // 1))
    fewest = math.min(fewest, count())
  end
  test.equal(fewest, 1)
  test.waitUntil(bot.isWhole, 120)
end)

test.case("nothing grows on a piece that is in the air", function()
  test.hold("start")
  local spore = state.stage.organism.pieces[1].body
  repeat
    test.equal(count(), 1)
    test.step()
  until spore:touching()
  assert(test.frame() > 10)
  test.waitUntil(bot.isWhole, 80)
end)

test.case("the small eraser takes less than the big one, by mouse and by pad", function()
  local taken = {}
  bot.start(1)
  for _, button in ipairs({ "mouseLeft", "a", "mouseRight", "b" }) do
    test.press("start")
    bot.rest()
    local before = state.stage.erased
    test.hold(mouseAt(0, 0) .. " " .. button)
    taken[button] = state.stage.erased - before
  end
  assert(taken.mouseLeft > 30 and taken.a > 30)
  assert(taken.mouseRight > 0 and taken.mouseRight < 10 and taken.b > 0 and taken.b < 10)
end)

test.case("the arrows move the eraser, and push the organism", function()
  bot.start(1)
  local x, leaderX = state.eraser.x, bot.leaderX()
  test.hold("right a", 40)
  assert(state.eraser.x > x + 20)
  test.hold("a", 120)
  assert(bot.leaderX() > leaderX + 10)
end)

test.case("a quick stroke cuts it in two, and both pieces live on", function()
  bot.start(1)
  cutInTwo()
  assert(#state.stage.organism.pieces >= 2)
  test.step(120)
  assert(#state.stage.organism.pieces >= 2)
  test.equal(count(), Organism.TOTAL)
end)

test.case("select slows the search, and a piece detaches when its own ends", function()
  bot.start(1)
  test.press("select")
  cutInTwo()
  local organism = state.stage.organism
  test.equal(#organism.pieces, 1)
  test.step(45)
  test.golden("search")
  test.waitUntil(function()
    return not organism:isSearching()
  end)
  assert(#organism.pieces >= 2)
  test.waitUntil(bot.isWhole, 90)
end)

test.case("the meter shows that nibbling costs less than whole fills", function()
  bot.start(1)
  test.press("select")
  for _ = 1, 300 do
    bot.push()
  end
  assert(state.search.visited > 0 and state.search.visited < state.search.whole / 2)
end)
