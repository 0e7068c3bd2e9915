-- Each level's machinery, and that it cannot be done without.

local bot = test.load("helpers/bot.lua")
local levels = require("levels")
local rubbing = test.load("helpers/rubbing.lua")

local RUBBING_FRAMES = 45 * 60

local function rubBlindly(number, way)
  _G.draw = nil
  bot.start(number)
  while test.frame() < RUBBING_FRAMES and not state.stage.wonAt do
    rubbing[way]()
  end
  return state.stage.wonAt
end

for _, way in ipairs({ "scribble", "swipe", "chase" }) do
  test.case("a blind " .. way .. " is enough for the first level", { seed = 1 }, function()
    assert(rubBlindly(1, way))
  end)

  for number, level in ipairs(levels) do
    if level.prop then
      test.case("a blind " .. way .. " does not win " .. level.name, { seed = 1 }, function()
        assert(not rubBlindly(number, way))
      end)
    end
  end
end

test.case("the door is up only while the switch is held", function()
  bot.start(4)
  local gate = state.stage.prop
  local door = gate.door
  test.equal(door.length, door.plan.height)
  assert(bot.pushBackTo(gate.switch.x + 16))
  test.step(60)
  test.equal(door.length, 0)
  assert(not bot.pushTo(door.plan.x + 20), "it got through in one piece")
  test.equal(door.length, door.plan.height)
end)

test.case("the see-saw lights one lamp each time that it is outweighed", function()
  bot.start(5)
  local seeSaw = state.stage.prop
  local pinX, body = seeSaw.plank.plan.x, seeSaw.plank.body

  -- Left alone, the organism may grow or slide back over the pin.
  local function sitAt(offset, frames)
    local last = test.frame() + frames
    assert(bot.stayAt(function()
      return pinX + offset
    end, function()
      return test.frame() >= last
    end))
  end

  assert(bot.pushTo(pinX - 15))
  sitAt(-15, 60)
  assert(body.angle < -8 and seeSaw.lit == 0)
  assert(bot.pushTo(pinX + 15)) -- farther out, it can wedge itself against the rock
  sitAt(15, 200)
  assert(body.angle > 8 and seeSaw.lit == 1)
  assert(bot.pushBackTo(pinX - 20))
  sitAt(-20, 200)
  assert(body.angle < -8 and seeSaw.lit == 2)
end)

test.case("the drawbridge stays up until its rope is cut, and a restart raises it", function()
  bot.start(6)
  state.stage.checkpoint = 2
  test.press("start")
  test.step(300)
  local drawbridge = state.stage.prop.drawbridge
  assert(drawbridge.plank.body.angle > 55)
  assert(bot.scrub(338, 30, 338, 60, function()
    return not drawbridge.rope
  end))
  test.hold("", 200)
  test.near(drawbridge.plank.body.angle, 0, 4)
  test.press("start")
  assert(state.stage.prop.drawbridge.rope)
end)

test.case("a cart that stays at the barricade breaks only one beam", function()
  bot.start(9)
  local cart = state.stage.prop
  local function nearTheFront()
    return cart.body.centerX + 9
  end
  assert(not bot.stayAt(nearTheFront, function()
    return cart.barricade.broken > 1
  end))
  test.equal(cart.barricade.broken, 1)
  assert(cart.barricade:needsRunUp())
end)

test.case("nobody is called stuck while the well fills", function()
  bot.start(7)
  test.step(60)
  assert(state.stage.progressedAt < state.stage.frame - 30)
  state.stage.prop.isOpen = true
  test.step(60)
  test.equal(state.stage.progressedAt, state.stage.frame)
end)
