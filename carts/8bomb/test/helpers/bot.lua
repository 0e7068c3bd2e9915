-- A player for tests and recordings: it heads for the lowest place that no bomb is about to hit.
local ground = require("ground")
local materials = require("materials")

local bot = {}

local function across(from, to)
  return (to - from + 64) % 128 - 64
end

local function framesLeft(bomb)
  return bomb.lit and bomb.countdown + 3 * bomb.interval or 500
end

-- Where a ball that is let go at x, y comes down.
local function floorAt(game, x, y)
  local top = y - 30
  while ground.isSolid(game.ground, x, y) and y > top do
    y = y - 2
  end
  while not ground.isSolid(game.ground, x, y) and y < top + 130 do
    y = y + 2
  end
  return y - 4, y <= top
end

local function danger(game, x, y)
  local total = ground.at(game.ground, x, y + 2) == materials.LAVA and 500 or 0
  for _, bomb in ipairs(game.bombs) do
    local dx, dy = across(x, bomb.body.x), bomb.body.y - y
    local closeness = math.max(0, 36 - math.sqrt(dx * dx + dy * dy))
    total = total + closeness * math.max(0, 260 - framesLeft(bomb)) / 10
  end
  return total
end

local function chooseGoal(game)
  local body = game.player.body
  local goal, least = body.x, math.huge
  for side = -1, 1, 2 do
    local y = body.y
    for step = 0, 15 do
      local x, isWall = body.x + side * step * 4
      y, isWall = floorAt(game, x, y)
      if isWall then
        break
      end
      local cost = danger(game, x, y) - y + step * 0.3
      if cost < least then
        goal, least = x, cost
      end
    end
  end
  return goal
end

local goal

-- The buttons to hold on the next frame.
function bot.choose(game)
  local body = game.player.body
  if not goal or game.frame % 12 == 0 then
    goal = chooseGoal(game)
  end
  if game.player.heat > 0 then
    return (across(body.x, goal) < 0 and "left" or "right") .. (game.frame % 2 == 0 and " a" or "")
  end
  for _, bomb in ipairs(game.bombs) do
    local dx, dy = across(body.x, bomb.body.x), bomb.body.y - body.y
    local canJump = body.grounded or body.submerged > 0
    if canJump and framesLeft(bomb) < 27 and dx * dx + dy * dy < 24 * 24 then
      return dx < 0 and "right a" or "left a"
    end
  end
  local way = across(body.x + body.vx * 8, goal)
  if math.abs(way) < 4 then
    return ""
  end
  local side = way < 0 and -1 or 1
  local isStuck = body.grounded and body.vx * side < 0.35 and game.frame % 10 == 0
  isStuck = isStuck and danger(game, body.x, body.y) < 250 -- or it would land on the blast
  local ahead = game.world:ray(body.x, body.y + 2, body.x + side * 10, body.y + 2)
  return (side < 0 and "left" or "right") .. (isStuck and ahead and " a" or "")
end

-- The same for a player who rolls up to the oldest bomb and stays there.
function bot.chooseRecklessly(game)
  local way = game.bombs[1] and across(game.player.body.x, game.bombs[1].body.x) or 0
  return way < -11 and "left" or way > 11 and "right" or ""
end

return bot
