-- The computer opponent. It tries shots in its head, picks the best, and then fumbles it a little.
-- It plays through a pad of buttons, as a person does.

local shell = require("shell")

local gunner = {}

local ELEVATIONS = { 45, 55, 62, 68, 74, 80 }
local POWER_STEP = 3
local LEARNING = 0.6 -- the share of its error that is left after each shot

---@class Plan
---@field tried integer How many elevations it has thought about.
---@field miss number
---@field angle number
---@field power number

---@param round Duel
---@param angle number
---@param power number
---@return number distance
local function imagine(round, angle, power)
  local shot = shell.new(round.tanks[round.turn], angle, power)
  repeat
    local ended = shell.fly(shot, round)
  until ended
  return shell.distance(shot, round.tanks[3 - round.turn])
end

---Tries one elevation, so that the work is spread over several frames.
---@param round Duel
---@param plan Plan
local function think(round, plan)
  plan.tried = plan.tried + 1
  local elevation = ELEVATIONS[plan.tried]
  local angle = round.turn == 1 and elevation or 180 - elevation
  for power = 10, 100, POWER_STEP do
    local miss = imagine(round, angle, power)
    if miss < plan.miss then
      plan.miss, plan.angle, plan.power = miss, angle, power
    end
  end
end

---The buttons that the computer holds in this frame.
---@param round Duel
---@return table<string, boolean>
function gunner.buttons(round)
  local tank = round.tanks[round.turn]
  local plan = round.plan or { tried = 0, miss = math.huge, angle = 90, power = 50 }
  round.plan = plan
  if plan.tried < #ELEVATIONS then
    think(round, plan)
    if plan.tried == #ELEVATIONS then
      plan.power = clamp(plan.power + tank.spread * random(-0.5, 0.5), 5, 99)
      tank.spread = tank.spread * LEARNING
    end
    return {}
  end
  if tank.angle ~= plan.angle then
    return { left = tank.angle < plan.angle, right = tank.angle > plan.angle }
  end
  return { aPressed = true, a = (round.power or 0) < plan.power }
end

return gunner
