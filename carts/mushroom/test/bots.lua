-- A bot for each level. Each logs its moves, from which record.sh writes level-N.input.

local bot = test.load("helpers/bot.lua")

local function pushToGoal()
  return bot.pushTo(math.huge)
end

local GAPS = { { 232, 258, 112 }, { 368, 390, 114 }, { 408, 430, 116 } } -- edge, far side, ground

local function bridgeTheGaps()
  for _, gap in ipairs(GAPS) do
    if not (bot.pushTo(gap[1] - 20) and bot.bridge(table.unpack(gap))) then
      return false
    end
  end
  return pushToGoal()
end

local function leaveAPiece()
  local gate = state.stage.prop
  local switch, doorX = gate.switch, gate.door.plan.x
  if bot.leaderX() < doorX then
    bot.pushBackTo(switch.x + 24)
    bot.rest()
    bot.cut(switch.x + 22, 60, 120)
  end
  return bot.pushTo(doorX + 40, switch.x + 22) and pushToGoal()
end

local function rock()
  local seeSaw = state.stage.prop
  local function onTheHighSide()
    return seeSaw.plank.plan.x + 22 * seeSaw:nextSide()
  end
  local function isOpen()
    return seeSaw:isOpen()
  end
  return bot.stayAt(onTheHighSide, isOpen) and pushToGoal()
end

local function cutTheRope()
  local drawbridge = state.stage.prop.drawbridge
  local function isCut()
    return not drawbridge.rope
  end
  local function isDown()
    return drawbridge.plank.body.angle < 5
  end
  return bot.pushTo(258)
    and bot.scrub(354, 40, 354, 60, isCut)
    and bot.wait(isDown)
    and pushToGoal()
end

local function floatOut()
  local well = state.stage.prop
  local brim = well.plan.brim
  local function atSwitch()
    return well.plan.switch.x + 10
  end
  local function isOpen()
    return well.isOpen
  end
  local function inTheShaft()
    return brim.x + 28
  end
  local function isFull()
    return state.stage.rock:get(brim.x, brim.y) ~= 0
  end
  local function isAshore()
    return bot.leaderX() >= 350
  end
  -- A plain push would grow it into the hollow under the shore.
  local function pushFromBelow()
    local cell = bot.best(function(x, y)
      return y * 2 - x
    end)
    bot.bite(cell, -0.7, 0.7)
  end
  return bot.pushTo(150)
    and bot.pushTo(200)
    and bot.pushTo(300)
    and bot.stayAt(atSwitch, isOpen)
    and bot.stayAt(inTheShaft, isFull)
    and bot.repeatUntil(isAshore, pushFromBelow)
    and bot.pushTo(math.huge, 340)
end

local function bounce()
  for _, pad in ipairs(state.stage.prop.pads) do
    local function onPad()
      return pad.place.x
    end
    local function isAcross()
      return bot.leaderX() > pad.place.x + 40
    end
    if not bot.stayAt(onPad, isAcross) then
      return false
    end
    bot.wait(function()
      local leader = state.stage.organism:leader()
      return not leader or leader.body.grounded
    end)
  end
  return pushToGoal()
end

local function ride()
  local cart = state.stage.prop
  local function nearAnEnd()
    return cart.body.centerX + (cart.barricade:needsRunUp() and -9 or 9)
  end
  local function isThrough()
    return not cart.barricade:isStanding()
  end
  local function hasDocked()
    return cart.body.centerX > 376
  end
  return bot.stayAt(nearAnEnd, isThrough) and bot.stayAt(nearAnEnd, hasDocked) and pushToGoal()
end

local function undermine()
  local stage = state.stage
  for x = 100, 200, 25 do
    local function isClear()
      return stage.rock:count(2, x - 10, 90, 40, 20) == 0
    end
    if bot.leaderX() < x then
      bot.pushTo(x - 38)
      bot.scrub(x - 4, 102, x + 30, 102, isClear)
    end
  end
  local function hasSunk()
    return stage.prop.boulder.y > 130
  end
  return bot.pushTo(244) and bot.scrub(280, 142, 298, 142, hasSunk) and pushToGoal()
end

local function tread()
  local wheel = state.stage.prop
  local function onTheFarSide()
    return wheel.body.x + 12
  end
  local function isOpen()
    return wheel.door.length == 0
  end
  return bot.stayAt(onTheFarSide, isOpen) and pushToGoal()
end

local function smother()
  local beetle = state.stage.prop
  local function isBelow()
    return beetle.heading == -1 and beetle.body.x < beetle.plan.left + 8
  end
  local function onTheSpot()
    return clamp(beetle:weakSpot().x, beetle.body.x + 22, beetle.body.x + 54)
  end
  local function isBeaten()
    return not beetle:weakSpot()
  end
  bot.pushTo(116)
  return bot.wait(isBelow) and bot.stayAt(onTheSpot, isBeaten) and pushToGoal()
end

local PLANS = { pushToGoal, pushToGoal, bridgeTheGaps, leaveAPiece, rock, cutTheRope }
table.move({ floatOut, bounce, ride, undermine, tread, smother }, 1, 6, #PLANS + 1, PLANS)

for level, plan in ipairs(PLANS) do
  test.case("a bot solves level " .. level, function()
    bot.start(level)
    bot.solve(plan)
    assert(state.stage.wonAt, "the bot gave up")
    bot.hold("")
    for _, line in ipairs(bot.lines) do
      log("level-" .. level .. ".input: " .. line)
    end
  end)
end
