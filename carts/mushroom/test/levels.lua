local bot = test.load("helpers/bot.lua")
local levels = require("levels")

for number in ipairs(levels) do
  test.case("the recorded solution of level " .. number .. " reaches its goal", function()
    test.play("level-" .. number .. ".input")
    test.equal(state.level, number)
    assert(state.stage.wonAt, "the goal was not reached: try test/record.sh")
    test.waitUntil(function()
      return state.frame == 0
    end)
    test.equal(state.scene, number < #levels and "play" or "ending")
    test.equal(state.level, math.min(number + 1, #levels))
  end)
end

-- A beginner looks about once a second, and then makes a badly aimed stroke from the left.
test.case("clumsy strokes finish level 1 within a minute", function()
  bot.start(1)
  local stage = state.stage
  while not stage.wonAt do
    assert(test.frame() < 60 * 60, "a minute has passed")
    local tail = bot.best(function(x)
      return -x
    end, bot.leaderX() - 1)
    local x = tail.worldX - stage.cameraX - 12 + random(-5, 5)
    local y = tail.worldY - stage.cameraY + random(-8, 8)
    test.step(20)
    for along = 0, 40 do
      test.hold(("mouse=%d,%d mouseLeft"):format(math.max(x + along * 0.7, 0) // 1, y // 1))
    end
  end
end)

test.case("touching the cap of the tall mushroom is enough", function()
  bot.start(1)
  local stage = state.stage
  local front = bot.best(function(x)
    return x
  end)
  local body = stage.organism:leader().body
  body.x, body.y = body.x + stage.level.goal.x - 10 - front.worldX, body.y + 15
  test.step()
  assert(stage.wonAt)
end)

test.case("lava takes every cell, and the last checkpoint gives a new spore", function()
  bot.start(3)
  local stage = state.stage
  local checkpoint, pool = stage.level.checkpoints[2], stage.level.lava[2]
  assert(bot.pushTo(checkpoint.x + 5))
  test.equal(stage.checkpoint, 2)
  stage.organism:kill(function()
    return true
  end, 1)
  local body = stage.organism.pieces[1].body
  test.step()
  body.x, body.y = body.x + pool.left + 18 - body.centerX, body.y + pool.top - 9 - body.centerY
  test.waitUntil(function()
    return stage.organism:count() == 0
  end)
  test.waitUntil(bot.isWhole)
  test.near(bot.leaderX(), checkpoint.x, 15)
end)

for number, level in ipairs(levels) do
  test.case("holding one button does not win " .. level.name, function()
    _G.draw = nil
    bot.start(number)
    for _, words in ipairs({
      "a",
      "b",
      "right",
      "mouse=30,76 mouseLeft",
      "mouse=38,70 mouseLeft",
      "mouse=36,90 mouseLeft",
      "mouse=42,80 mouseRight",
    }) do
      test.hold(words, 600)
      assert(not state.stage.wonAt and bot.leaderX() < level.checkpoints[1].x + 100, words)
      test.press("start")
      bot.rest()
    end
  end)

  test.case("every checkpoint of " .. level.name .. " is a safe place to start again", function()
    bot.start(number)
    for checkpoint, place in ipairs(level.checkpoints) do
      state.stage.checkpoint = checkpoint
      test.press("start")
      test.step(400)
      assert(bot.isWhole())
      test.near(bot.leaderX(), place.x, 20)
    end
  end)
end

test.case("a finished level keeps its best time, and the title offers the next", function()
  test.play("level-1.input")
  local time = state.stage.wonAt
  test.equal(loadRecord("level 1"), time)
  assert(state.isBestTime and not require("progress").finish(1, time + 1))
  require("scenes.title").enter(state)
  test.equal(state.level, 2)
end)
