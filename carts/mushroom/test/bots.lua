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
  local gate = state.stage.level.gate
  if bot.leaderX() < gate.x then
    bot.pushTo(gate.switchX + 24)
    bot.rest()
    bot.cut(gate.switchX + 18, 70, gate.switchY)
  end
  return bot.pushTo(gate.x + 40, gate.switchX + 20) and pushToGoal()
end

for level, plan in ipairs({ pushToGoal, pushToGoal, bridgeTheGaps, leaveAPiece, pushToGoal }) do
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
