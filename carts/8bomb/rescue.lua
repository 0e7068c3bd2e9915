-- Falling ground can wall the player in, somewhere that every bomb rolls away from. So a player who
-- is stuck under a roof is sent bombs whose fuses have already burnt down, to dig a way in.
local bombs = require("bombs")
local rules = require("rules")

local rescue = {}

local PATIENCE = 900 -- frames without a new depth
local PERIOD = 180 -- between these bombs
local TERRAIN = 0 -- its layer
local SPREAD, STEP = 32, 4 -- of the columns that are tried, to either side of the player

---The column where a bomb would land closest to the player, but too far away to kill.
---@param game Game
---@return number|nil
local function aim(game)
  local body = game.player.body
  local safe = rules.CRATER_RADIUS * rules.DEADLY_SHARE + 2 * rules.BOMB_RADIUS
  local best, closest = nil, math.huge
  for offset = -SPREAD, SPREAD, STEP do
    local x = body.x + offset
    local hit = game.world:ray(x, body.y - rules.DROP_HEIGHT, x, body.y + SPREAD, TERRAIN)
    local distance = hit and math.sqrt(offset ^ 2 + (hit.y - body.y) ^ 2) or math.huge
    if distance > safe and distance < closest then
      best, closest = x, distance
    end
  end
  return best
end

---@param game Game
function rescue.update(game)
  local stuck, body = game.frame - game.scoreFrame, game.player.body
  if stuck < PATIENCE or stuck % PERIOD ~= 0 then
    return
  end
  local sky = body.y - rules.DROP_HEIGHT
  local x = game.world:ray(body.x, body.y, body.x, sky, TERRAIN) and aim(game)
  if x then
    local bomb = bombs.add(game, x, sky)
    bomb.lit, bomb.interval, bomb.countdown = true, 0, 0
  end
end

return rescue
