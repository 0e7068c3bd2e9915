-- A shell's flight. The game and the computer's aim both use it, so they cannot disagree.

local ground = require("ground")

local shell = { BARREL = 7 }

local GRAVITY = 0.04
local WIND_PUSH = 0.001 -- for each unit of wind
local SLOWEST, FASTEST = 0.6, 3.2 -- at powers 0 and 100
local SUBSTEPS = 4 -- so that it moves about a pixel between checks
local TANK_RADIUS = 4

---@class Shell
---@field x number
---@field y number
---@field vx number
---@field vy number

---The point at a distance along a barrel. Angles run from 0, right, through 90, up.
---@param tank Tank
---@param angle number
---@param distance number
---@return number x, number y
function shell.along(tank, angle, distance)
  local radians = math.rad(angle)
  return tank.x + math.cos(radians) * distance, tank.y - 4 - math.sin(radians) * distance
end

---@param tank Tank
---@param angle number
---@param power number
---@return Shell
function shell.new(tank, angle, power)
  local x, y = shell.along(tank, angle, shell.BARREL)
  local speed, radians = SLOWEST + (FASTEST - SLOWEST) * power / 100, math.rad(angle)
  return { x = x, y = y, vx = math.cos(radians) * speed, vy = -math.sin(radians) * speed }
end

---@param shot Shell
---@param tank Tank
---@return number
function shell.distance(shot, tank)
  return math.sqrt((shot.x - tank.x) ^ 2 + (shot.y - (tank.y - 3)) ^ 2)
end

---Moves a shell by one frame.
---@param shot Shell
---@param round Duel
---@return "hit"|"lost"|nil
function shell.fly(shot, round)
  shot.vx, shot.vy = shot.vx + round.wind * WIND_PUSH, shot.vy + GRAVITY
  for _ = 1, SUBSTEPS do
    shot.x, shot.y = shot.x + shot.vx / SUBSTEPS, shot.y + shot.vy / SUBSTEPS
    if
      round.land.cells:get(shot.x, shot.y) ~= 0
      or shell.distance(shot, round.tanks[1]) < TANK_RADIUS
      or shell.distance(shot, round.tanks[2]) < TANK_RADIUS
    then
      return "hit"
    end
  end
  return shot.y > ground.SIZE and "lost" or nil
end

return shell
