-- A door that slides up into the roof. It is written into the rock, so it stops bodies and growth
-- as rock does. The switch, the wheel and the beetle each open one.

local materials = require("level.materials")

local WIDTH = 8
local SPEED = 2 -- pixels a frame, which must divide the height
local PEEK = 4 -- pixels of an open door that are still drawn
local SPRITE = 16

---@class DoorPlan
---@field x integer With `top`, the closed door's corner.
---@field top integer
---@field height integer

---@class Door
---@field plan DoorPlan
---@field length integer How much of it is down.
local Door = { WIDTH = WIDTH }
Door.__index = Door

---@param plan DoorPlan
---@param stage Stage
---@return Door
function Door.new(plan, stage)
  stage.rock:fill(materials.ROCK, plan.x, plan.top, WIDTH, plan.height)
  return setmetatable({ plan = plan, length = plan.height }, Door)
end

---Moves it a little. It never closes on the organism.
---@param stage Stage
---@param share number How far open it should be, from 0 to 1.
function Door:move(stage, share)
  local plan = self.plan
  local bottom, wanted = plan.top + self.length, plan.height * (1 - share)
  if self.length - SPEED >= wanted then
    self.length = self.length - SPEED
    stage.rock:fill(0, plan.x, bottom - SPEED, WIDTH, SPEED)
  elseif self.length + SPEED <= wanted then
    if stage.organism:countIn(plan.x - 2, bottom - 2, WIDTH + 4, SPEED + 4) == 0 then
      self.length = self.length + SPEED
      stage.rock:fill(materials.ROCK, plan.x, bottom, WIDTH, SPEED)
    end
  end
end

---Draw it before the rock, into which it slides.
function Door:draw()
  local plan = self.plan
  for y = plan.top + math.max(self.length, PEEK) - 8, plan.top - 8, -8 do
    sprite(plan.x, y, SPRITE, self.length < plan.height and 1 or 0)
  end
end

return Door
